"""Treatments."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.game.actions import steps, treatments
from bot.game.actions.treatments import Attempt
from bot.game.context import Caller
from bot.game.messages import Answer
from bot.rules.advice.steps import Step
from bot.rules.model.types import Activity, BloodType, Location
from bot.runtime.options import LocationName, group, names, options
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, act, respond
from bot.views import buttons, replies


async def _treat(
    interaction: Interaction, kind: str, attempt: Attempt, location: Location | None = None, wound: int | None = None
) -> None:
    await act(interaction, lambda ctx: treatments.treat(ctx, kind, attempt, location, wound))


class Treatments(commands.Cog):
    @app_commands.command(description="Give first aid: stop the bleeding at one location")
    @options(improvise="Do without supplies: at half skill in Morrow, and one step harder in Twilight")
    async def firstaid(
        self,
        interaction: Interaction,
        patient: str | None = None,
        location: LocationName | None = None,
        medic: str | None = None,
        modifier: int = 0,
        roll: int | None = None,
        improvise: bool = False,
    ) -> None:
        await _treat(interaction, "firstaid", Attempt(patient, medic, modifier, roll, improvise), location)

    @app_commands.command(description="Morrow: treat one wound with Medicine, which takes 15 minutes")
    @options()
    async def medicine(
        self,
        interaction: Interaction,
        patient: str | None = None,
        location: LocationName | None = None,
        wound: int | None = None,
        medic: str | None = None,
        modifier: int = 0,
        roll: int | None = None,
    ) -> None:
        await _treat(interaction, "medicine", Attempt(patient, medic, modifier, roll), location, wound)

    @app_commands.command(description="Morrow: use the Med Kit on one wound, at once")
    @options()
    async def medkit(
        self,
        interaction: Interaction,
        patient: str | None = None,
        location: LocationName | None = None,
        wound: int | None = None,
        medic: str | None = None,
        modifier: int = 0,
        roll: int | None = None,
    ) -> None:
        await _treat(interaction, "medkit", Attempt(patient, medic, modifier, roll), location, wound)

    @app_commands.command(description="Morrow: stabilise someone who is dying of blood loss")
    @options(patient="Who is dying")
    async def stabilize(
        self,
        interaction: Interaction,
        patient: str,
        medic: str | None = None,
        modifier: int = 0,
        roll: int | None = None,
    ) -> None:
        await _treat(interaction, "stabilize", Attempt(patient, medic, modifier, roll))

    @app_commands.command(description="Twilight: operate")
    @options(patient="Who is operated on", procedure="The most urgent that fits if left out")
    async def surgery(
        self,
        interaction: Interaction,
        patient: str,
        procedure: Literal["minor", "amputate", "restore", "mortal", "revive"] | None = None,
        location: LocationName | None = None,
        medic: str | None = None,
        modifier: int = 0,
        roll: int | None = None,
    ) -> None:
        await _treat(interaction, procedure or "surgery", Attempt(patient, medic, modifier, roll), location)

    @app_commands.command(description="Start a drip, change its bag, or stop it")
    @options(
        {"donor": names("donors")},
        patient="Who gets the drip",
        fluid="blood is stored whole blood; direct is from a donor; stop ends the drip",
        units="How many; 1 if left out",
        blood_type="The type of the stored blood; one in stock that suits if left out",
        donor="Who gives blood, for a direct transfusion",
    )
    async def ivdrip(
        self,
        interaction: Interaction,
        patient: str,
        fluid: Literal["saline", "plasma", "blood", "direct", "stop"],
        units: int = 1,
        blood_type: BloodType | None = None,
        donor: str | None = None,
        medic: str | None = None,
        modifier: int = 0,
        roll: int | None = None,
    ) -> None:
        attempt = Attempt(patient, medic, modifier, roll)
        await act(interaction, lambda ctx: treatments.drip(ctx, attempt, fluid, units, blood_type, donor))

    @app_commands.command(description="Twilight: lift a patient's penalties for 4 hours")
    @options()
    async def painkiller(self, interaction: Interaction, patient: str | None = None, medic: str | None = None) -> None:
        await _treat(interaction, "painkiller", Attempt(patient, medic))

    @app_commands.command(description="Twilight: say how hard a character on painkillers is working")
    @options(
        {"character": group("controlled")},
        level="moving costs 1 point every 10 minutes; heavy work, 1 every 6 rounds",
        character="A name or a group; your own character if left out",
    )
    async def activity(self, interaction: Interaction, level: Activity, character: str | None = None) -> None:
        await act(interaction, lambda ctx: treatments.activity(ctx, level, character))

    @app_commands.command(description="Give up the treatment that you have under way")
    @options(medic="Who gives up; your own character if left out")
    async def abandon(self, interaction: Interaction, medic: str | None = None) -> None:
        await act(interaction, lambda ctx: treatments.abandon(ctx, medic))


@pressed("step", buttons.step_of)
async def _step(interaction: Interaction, step: Step) -> None:
    service = interaction.client.service

    async def work(caller: Caller) -> Answer:
        found = await service.look(caller, lambda ctx: steps.medic_for(ctx, step))
        if isinstance(found, steps.WorseOdds):
            return replies.worse_odds(found)
        return await service.act(caller, lambda ctx: steps.take(ctx, found))

    await respond(interaction, work)
