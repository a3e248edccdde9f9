"""Where the answer is not a treatment: what would make the difference, found by supposing that it were there."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.rules.advice import mending, steps
from bot.rules.advice import team as teams
from bot.rules.advice.case import Case, Option
from bot.rules.advice.drill import Drill, Fate, Orders
from bot.rules.advice.steps import Lack, Step
from bot.rules.advice.team import Team
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character, Sheet
from bot.rules.treatment import supplies

_IDEAL = Character("f" * 8, "medic", "open", Sheet(20, 20, agl=20, edu=20, first_aid=100, medicine=100, surgery=100))


def _item(key: str) -> Lack:
    return Lack("item", "blood" if key in supplies.BLOOD else key)


def _out_of_stock(case: Case) -> list[str]:
    root = case.root
    listed = [step for step in root.now.treatments if step.location in root.now.live] + root.bags(1, donors=False)
    options = [option for option in map(root.option, listed) if option and not any(r.stock for r in option.rolls)]
    return list(dict.fromkeys(option.supply.item for option in options if option.supply))


def alone(team: Team, c: Character, *, on_duty: bool = False) -> Fate:
    """Roughly how a patient fares under the drill if no other needs anything."""
    everyone = frozenset(team.work)
    hands = team.hands([c], everyone)
    case = Case(team, c, everyone, on_duty=on_duty)
    fate = Drill(case, hands, Orders(), roughly=True).run(None)
    units = 2 if c.bleed_rates else limits.BATCH
    return fate if fate.life else Drill(case, hands, Orders(units=units, donors=True), roughly=True).run(None)


def for_a_rescue(team: Team, c: Character) -> list[Lack]:
    """For a patient whom nothing at hand was found to save."""
    ctx = team.ctx
    game = ctx.game

    def fate(patient: Character = c, more: Character | None = None, item: str = "") -> Fate:
        stock = game.supplies | ({item: limits.STOCK // 2} if item else {})
        helpers = [patient if each is c else each for each in team.helpers if not more or each.id != more.id]
        supposed = RulesContext(replace(game, supplies=stock), ctx.rules, ctx.dice, luck=ctx.luck)
        others = Team(supposed, [more, *helpers] if more else helpers, team.countdowns, team.patients)
        return alone(others, patient)

    def suppositions() -> Iterator[tuple[Lack, Fate]]:
        for item in _out_of_stock(Case(team, c, on_duty=False)):
            yield _item(item), fate(item=item)
        if not game.in_hospital(c):
            yield Lack("hospital"), fate(replace(c, facility="hospital"))
        for donor in teams.donors(ctx, team.helpers, c, willing=False)[:1] if game.settings.count_supplies else []:
            yield Lack("donor"), fate(more=replace(donor, donor=True))
        helped = fate(more=_IDEAL)
        yield Lack("medic", steps.label(ctx.rules, helped.last) if helped.last else ""), helped

    found = [lack for lack, supposed in suppositions() if supposed.life]
    last_resort = ctx.rules.last_resort(c)
    return [*found, Lack("last_resort", last_resort)] if last_resort else found


def for_mending(helpful: list[Option]) -> list[Lack]:
    """For a patient who will live: the items for want of which something is left undone."""
    useful = [each for each in helpful if not each.procedure.only_comforts and not each.step.donor]
    useful = [each for each in useful if not each.step.fluid or mending.gain(each).burden]
    served = {(each.step.location, each.step.fluid is None) for each in useful if each.within_reach}
    wanting = [each for each in useful if (each.step.location, each.step.fluid is None) not in served]
    return list(dict.fromkeys(_item(each.supply.item) for each in wanting if each.supply))


def revivals(ctx: RulesContext, c: Character, medics: list[Character]) -> list[Step]:
    """For the dead, the likeliest first."""
    found = []
    for step in [] if c.health.treatments else steps.treatments(ctx, c):
        for medic in medics:
            with suppress(Refusal):
                found.append(steps.prepare(ctx, step._replace(medic=medic.id))[0])
    return sorted(found, key=lambda step: -(step.chance or 0))


def for_a_revival(ctx: RulesContext, c: Character) -> list[Lack]:
    if not ctx.game.in_hospital(c):
        return [Lack("hospital")]
    return [Lack("medic", steps.label(ctx.rules, step)) for step in steps.treatments(ctx, c)]
