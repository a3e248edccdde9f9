"""Random play: three characters, and actions chosen so that most of them can be carried out."""

import random
import string

import msgspec

from bot.errors import Refusal
from bot.rules import status
from bot.rules.advice import steps
from bot.rules.dice import durations, expressions
from bot.rules.dice.expressions import Amount
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Target
from bot.rules.model.conditions import NamedCondition
from bot.rules.model.state import Drip, Game
from bot.rules.model.types import BLOOD_TYPES
from bot.rules.referee import afflicting, hits, rulings
from bot.rules.referee.strike import strike
from bot.rules.sets import dials
from bot.rules.time import rounds
from bot.rules.treatment import drips, supplies, treating
from bot.rules.treatment.cure import curable
from tests.rules.campaigning import turn
from tests.rules.parties import plan_for
from tests.rules.table import morrow, twilight

POINTS = {"morrow": (1, 2, 3, 4, 5, 6, 6, 7, 9, 11, 13), "twilight": (1, 4, 5, 9, 10, 10, 15, 20, 20, 39, 40)}
OPENINGS = {
    "morrow": ((6, "head"), (12, "chest", "slashing"), (14, "left_leg", "slashing"), (26, "left_arm", "slashing")),
    "twilight": ((20, "left_arm"), (40, "left_leg"), (45, "right_arm"), (40, "abdomen"), (22, "head"), (12, "chest")),
}
KINDS = ("impaling", "impaling", "slashing", "crushing", "buffeting", "burn")
FLUIDS = ("saline", "plasma", "blood", "direct")
BODIES = ("human",) * 6 + ("quadruped", "bird")
DIALS = {
    "treatments_per_round": (0, 1, 2),
    "bleeding_interval": (1, 2, 5),
    "drip_rounds": (1, 4, 30),
    "healing_hours": (6, 24, 200),
    "hospital_healing_hours": (5, 100),
    "blood_hours": (3, 300),
    "kit_heals": (1, 9),
    "kit_used_up": (False, True),
    "shock_rounds": (1, 12, 60),
    "con_roll": ("easy", "formidable"),
    "surgery_setup_rounds": (0, 3, 40),
}
LENGTHS = ("1 round", "3 rounds", "1d6 rounds", "2 turns", "1d4-1 hours", "2 days")
SPANS = (1, 1, 1, 2, 3, 6, 10, 12, 25, 80, 400, 1500, 20_000, 130_000)


def copy(game):
    return msgspec.json.decode(msgspec.json.encode(game), type=Game)


def dice_from(seed):
    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)


def new_game(rules, pick):
    t = {"morrow": morrow, "twilight": twilight}[rules](
        {"first_aid": 2, "blood_type": pick.choice((None, *BLOOD_TYPES)), "body": pick.choice(BODIES)},
        facility=pick.choice(("field", "hospital", "hospital")),
        instant_treatment=pick.random() < 0.1,
    )
    t.add("Sam", con=pick.choice((1, 4, 9, 30)), siz=pick.choice((1, 13, 30)), first_aid=9, surgery=12)
    if pick.random() < 0.2:
        t.edit(who=t.game.characters[-1], body=t.pat.sheet.body)
    if pick.random() < 0.3:
        turn(t, pick.choice(("gritty", "forgiving")))
    if pick.random() < 0.5:
        t.stock(**{item: pick.randint(0, 9) for item in (*supplies.KEYS, "serum")})
        for c in t.game.characters:
            supplies.add(t.game, {item: pick.randint(1, 2) for item in pick.sample(supplies.KEYS, 4)}, c)
    t.hit(*pick.choice(OPENINGS[rules]))
    if t.pat.bleed_rates and pick.random() < 0.4:
        t.rule("staunch", None)
    return t.game


def _hit(ctx, c, pick):
    amount = Amount(((1, 4),) if pick.random() < 0.2 else (), pick.choice(POINTS[ctx.game.rules]))
    hits.hit(ctx, c, amount, pick.choice((None, *ctx.rules.locations)), pick.choice(KINDS))


def _roll(ctx, pick):
    return pick.choice((None, None, 1, 5, ctx.rules.die))


def _place(c, pick):
    return pick.choice((None, None, *c.health.parts))


def _helper(ctx, c, pick):
    everyone = ctx.game.characters
    return pick.choice(everyone + 3 * [other for other in everyone if other is not c])


def _treat(ctx, c, pick):
    """The first kind of treatment that fits, or else the last that does not."""
    kinds = [kind for kind in (*ctx.rules.procedures, *ctx.rules.choosers) if kind not in ("line", "rest")]
    *others, last = pick.sample(kinds, len(kinds))
    location, wound = _place(c, pick), pick.choice((None, None, None, pick.randint(1, 3)))
    for kind in (*others, last):
        try:
            procedure = treating.aim(ctx, kind, c, Target(location, wound), improvise=pick.random() < 0.15)
            break
        except Refusal:
            if kind == last:
                raise
    treating.treat(ctx, procedure, _helper(ctx, c, pick), pick.choice((0, 0, -7)), _roll(ctx, pick))


def _finish(ctx, c, _pick):
    waits = [treatment.due - c.now for treatment in c.health.treatments] or [
        3 * ctx.rules.drip_period if c.health.drip else 1
    ]
    rounds.advance(ctx, max(waits))


def _staunch_and_leave(ctx, c, _pick):
    rulings.staunch(ctx, c, None)
    rounds.advance(ctx, max(SPANS))


def _follow_advice(ctx, c, pick):
    advice = plan_for(ctx, [c]).get(c.id)
    if advice and advice.step:
        try:
            steps.begin(ctx, advice.step, _roll(ctx, pick))
        except Refusal as refusal:
            raise AssertionError(f"advised, then refused: {refusal.text}") from refusal


def _drip(ctx, c, pick):
    fluid = pick.choice(FLUIDS)
    donor = _helper(ctx, c, pick).id if fluid == "direct" else None
    bag = Drip(fluid, pick.choice((1, 1, 2, 5)), blood_type=pick.choice((None, "O-", "A+")), donor=donor)
    drips.start(ctx, _helper(ctx, c, pick), c, bag, 0, _roll(ctx, pick))


def _work(ctx, c, pick):
    rulings.set_activity(ctx, c, pick.choice(("resting", "moving", "heavy")))


def _edit(ctx, c, pick):
    """On a copy first, as an edit is tried to see whether it kills."""
    sheet = msgspec.structs.replace(c.sheet, con=pick.randint(1, 20), mass=pick.choice((None, 1.5, 60.0, 125.0)))
    asked = RulesContext(copy(ctx.game), ctx.rules, dice_from(0))
    rulings.change_sheet(asked, asked.game.character(c.id), sheet)
    rulings.change_sheet(ctx, c, sheet)


def _remove(ctx, c, _pick):
    if len(ctx.game.characters) > 2:
        rulings.remove(ctx, c)


def _move(ctx, c, pick):
    c.facility = pick.choice((None, "field", "hospital"))


def _strike(ctx, c, pick):
    strike(ctx, c, pick.choice([w.number for part in c.health.parts.values() for w in part.wounds] or [1]))


def _afflict(ctx, c, pick):
    def length(chance):
        rules = ctx.rules
        return durations.read(pick.choice(LENGTHS), rules.round_seconds, rules.turn) if pick.random() < chance else None

    name = next(name for name in map("Pox {}".format, string.ascii_uppercase) if name not in status.looks(ctx.rules, c))
    terms = afflicting.Terms(name, length(0.4), length(0.7), pick.choice((0, 0, 2, 15)), fatal=pick.random() < 0.2)
    if pick.random() < 0.7:
        terms = terms._replace(
            damage=expressions.parse(pick.choice(("1", "1", "1d3", "1d4-2", "7"))),
            every=length(0.5),
            location=pick.choice((None, *ctx.rules.locations)),
            kind=pick.choice((None, *KINDS)),
        )
    if pick.random() < 0.5:
        terms = terms._replace(cure=pick.choice(ctx.rules.cures), cure_item=pick.choice((None, None, "serum")))
    afflicting.add(ctx, c, terms._replace(resist=pick.choice((None, None, None, "difficult"))))


def _cure(ctx, c, pick):
    if curable(c):
        treating.treat(ctx, treating.aim(ctx, "cure", c), _helper(ctx, c, pick), 0, _roll(ctx, pick))
    else:
        c.lose(c.condition(NamedCondition))


def _keep(ctx, _c, pick):
    ctx.game.reserve[pick.choice(("dressing", "saline"))] = pick.randint(1, 9)


def _turn_dials(ctx, _c, pick):
    chosen = pick.sample(list(dials.in_use(ctx.rules)), pick.randint(0, 3))
    preset = pick.choice((None, None, *ctx.rules.presets))
    dials.change(ctx, preset, {dial: pick.choice(DIALS[dial]) for dial in chosen})


def _give(ctx, c, pick):
    source, to = pick.sample((None, c, _helper(ctx, c, pick)), 2)
    held = list(supplies.shelf(ctx.game, source)) or ["dressing"]
    supplies.give(ctx.game, {pick.choice(held): pick.randint(1, 2)}, source, to)


ACTIONS = {
    _afflict: 6,
    _cure: 3,
    _keep: 1,
    _turn_dials: 3,
    _give: 2,
    _hit: 16,
    _finish: 14,
    _follow_advice: 20,
    _treat: 18,
    _drip: 12,
    _work: 5,
    _strike: 3,
    _edit: 1,
    _move: 1,
    _staunch_and_leave: 2,
    _remove: 0.3,
    lambda ctx, c, pick: rounds.advance(ctx, pick.choice(SPANS)): 12,
    lambda ctx, c, pick: rulings.set_blood(ctx, c, pick.choice((0, 4, 9, 19, 30, 39, 52, 58, 62))): 4,
    lambda ctx, c, pick: rulings.heal(ctx, c, pick.choice((1, 5, 30)), _place(c, pick)): 2,
    lambda ctx, c, pick: rulings.staunch(ctx, c, _place(c, pick)): 2,
    lambda ctx, c, pick: rulings.freeze(ctx, c, pick.random() < 0.4): 2,
    lambda ctx, c, pick: rulings.med_berth(ctx, c, None): 1,
    lambda ctx, c, pick: rulings.revive(ctx, c): 5,
    lambda ctx, c, pick: rulings.wake(ctx, c): 2,
    lambda ctx, c, pick: rulings.kill(ctx, c): 0.3,
    lambda ctx, c, pick: rulings.reset(ctx, c): 1,
    lambda ctx, c, pick: rulings.stop_treatments(ctx, c): 1,
    lambda ctx, c, pick: treating.abandon(ctx, c): 1,
    lambda ctx, c, pick: drips.stop(ctx, c): 1,
}


def act(ctx, seed):
    """One action, on the patient more often than not."""
    pick = random.Random(seed)
    everyone = ctx.game.characters
    [action] = pick.choices(list(ACTIONS), list(ACTIONS.values()))
    action(ctx, pick.choice([everyone[0]] * 6 + everyone), pick)
