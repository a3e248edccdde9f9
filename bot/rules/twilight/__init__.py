"""The Twilight: 2000 house rules, T1–T10."""

from bot.rules.ruleset import Procedure, RuleSet
from bot.rules.state import Character, Location, Sheet, Wound
from bot.rules.twilight import bleeding, body, consciousness, fluids, status, surgery, treatment

_PROCEDURES: tuple[type[Procedure], ...] = (
    treatment.Dressing,
    treatment.Painkiller,
    surgery.Minor,
    surgery.Amputate,
    surgery.Restore,
    surgery.Mortal,
    surgery.Revive,
    fluids.PlaceLine,
)


def _struck(c: Character, location: Location, _wound: Wound) -> None:
    """Deadlines here follow the wounds, so only an amputation or a death is left to undo."""
    part = c.parts[location]
    if part.amputated and body.level_of(c, sum(wound.hit for wound in part.closed)) < body.AMPUTATION:
        part.amputated = False
    if c.death and c.death.cause != "referee":
        stands = body.fatal_locations(c) if c.death.cause == "wounds" else c.death.location in bleeding.doomed(c)
        if not stands:
            c.death = None


TWILIGHT = RuleSet(
    title="Twilight: 2000",
    round_seconds=body.ROUND_SECONDS,
    turn=body.TURN,
    die=20,
    locations=body.LOCATIONS,
    average=Sheet(con=5),
    sheet_hint="name con agl edu first_aid",
    causes={
        "wounds": "their wounds",
        "mortal": "a mortal wound",
        "infection": "infection",
        "referee": "the referee's ruling",
    },
    check_sheet=lambda _sheet: None,
    locate=body.locate,
    wounded=bleeding.wounded,
    seriousness=body.seriousness,
    settle=bleeding.settle,
    unconscious=consciousness.unconscious,
    healing_period=body.healing_period,
    rate=bleeding.rate,
    blood_max=lambda _c: None,
    fatal_loss=bleeding.fatal_loss,
    headroom=bleeding.headroom,
    stage=bleeding.stage,
    thresholds=bleeding.thresholds,
    blood_period=body.DAY,
    dues=bleeding.dues,
    steps={"treatments": bleeding.reopen_due, "bleeding": consciousness.exert, "deadlines": consciousness.rouse},
    procedures={procedure.kind: procedure for procedure in _PROCEDURES},
    choosers={"surgery": surgery.most_urgent},
    instead={
        "medkit": "/medkit. Use /firstaid to dress a wound.",
        "medicine": "/medicine. Use /firstaid to dress a wound, or /surgery.",
        "stabilize": "/stabilize. Use /firstaid to stop the bleeding, and /ivdrip to replace the blood.",
        "medberth": "med berth. Use /surgery in a hospital, or /referee revive.",
    },
    needs=status.needs,
    drip_period=fluids.PERIOD,
    strength=fluids.STRENGTH,
    room=fluids.room,
    infuse=fluids.infuse,
    check_donor=fluids.check_donor,
    struck=_struck,
    wake=consciousness.wake,
    revive=surgery.revive,
    effects=status.effects,
    ability=status.ability,
    spot=status.spot,
    sheet_lines=status.sheet_lines,
    status=status.status,
)
