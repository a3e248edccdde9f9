"""The Morrow Project house rules, M1–M15."""

from bot.rules.morrow import bleeding, body, fluids, rulings, status, treatment
from bot.rules.ruleset import Procedure, RuleSet
from bot.rules.state import ANATOMY, Sheet

_PROCEDURES: tuple[type[Procedure], ...] = (
    treatment.FirstAid,
    treatment.Medicine,
    treatment.MedKit,
    treatment.Stabilise,
    fluids.PlaceLine,
)
_NO_SURGERY = "/surgery. Surgery is rolled with /stabilize, and wounds are treated with /medicine."

MORROW = RuleSet(
    title="The Morrow Project",
    round_seconds=body.ROUND_SECONDS,
    turn=body.TURN,
    die=100,
    locations=ANATOMY,
    average=Sheet(con=11, siz=13),
    sheet_hint="name con siz first_aid",
    causes={
        "head": "a head wound",
        "torso": "a wound to the body",
        "shock": "shock",
        "collapse": "blood loss",
        "bled_out": "blood loss",
        "referee": "the referee's ruling",
    },
    check_sheet=body.check_sheet,
    locate=body.locate,
    wounded=bleeding.wounded,
    seriousness=body.seriousness,
    settle=bleeding.settle,
    unconscious=bleeding.unconscious,
    healing_period=body.healing_period,
    rate=bleeding.rate,
    blood_max=bleeding.blood_max,
    fatal_loss=bleeding.blood_max,
    headroom=bleeding.headroom,
    stage=bleeding.stage,
    thresholds=bleeding.thresholds,
    blood_period=body.WEEK,
    plasma_period=body.DAY,
    procedures={procedure.kind: procedure for procedure in _PROCEDURES},
    instead={
        **dict.fromkeys(("surgery", "minor", "amputate", "restore", "mortal"), _NO_SURGERY),
        "revive": "/surgery. The referee brings back the dead with /referee revive.",
        "painkiller": "/painkiller. Penalties lift as wounds heal: use /firstaid, /medkit or /medicine.",
        "activity": "/activity. Exertion costs nothing here; /status shows what a character can do.",
    },
    needs=status.needs,
    drip_period=fluids.PERIOD,
    strength=fluids.STRENGTH,
    room=fluids.room,
    infuse=fluids.infuse,
    check_fluid=fluids.check_fluid,
    check_donor=fluids.check_donor,
    struck=rulings.struck,
    healed=rulings.healed,
    blood_set=rulings.blood_set,
    wake=rulings.wake,
    revive=rulings.revive,
    med_berth=treatment.med_berth,
    effects=status.effects,
    ability=status.ability,
    spot=status.spot,
    sheet_lines=status.sheet_lines,
    status=status.status,
)
