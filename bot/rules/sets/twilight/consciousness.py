"""T3: being out of action."""

from bot import limits
from bot.rules.dice.expressions import Throw
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.bodies import LIMBS
from bot.rules.model.conditions import Knockout, OutOfAction
from bot.rules.model.events import ConRoll
from bot.rules.model.state import Character
from bot.rules.model.types import Location
from bot.rules.sets.twilight import body, tasks
from bot.rules.sets.twilight.body import CRITICAL, SERIOUS, SLIGHT

# The levels from which a location calls for a CON roll, and from which it knocks the character out.
CON_ROLL: dict[Location, int] = {"head": SLIGHT, "chest": SERIOUS, "body": SERIOUS, **dict.fromkeys(LIMBS, CRITICAL)}
KNOCKOUT: dict[Location, int] = {"head": SERIOUS, "chest": CRITICAL, "body": CRITICAL, "abdomen": CRITICAL}
TRIGGERS = KNOCKOUT | CON_ROLL


class OutOfActionRule(ConditionRule[OutOfAction]):
    steps = ("waking",)

    def due(self, ctx: RulesContext, c: Character, condition: OutOfAction) -> int:
        return condition.until

    def run(self, ctx: RulesContext, c: Character, condition: OutOfAction, step: BoundaryStep) -> None:
        if condition.must_rouse:
            throw = _con_roll(ctx, c)
            ctx.events.append(ConRoll(c.id, throw, None))
            if throw.failed:
                return
        c.lose(condition)

    def worsens(self, ctx: RulesContext, c: Character, condition: OutOfAction) -> bool:
        return False

    def rolled(self, condition: OutOfAction) -> bool:
        return True

    def possible(self, rules: RuleSet, c: Character, condition: OutOfAction) -> bool:
        return condition.until <= c.now + 6


def _con_roll(ctx: RulesContext, c: Character) -> Throw:
    return tasks.con_task(ctx, c, ctx.rules.house.con_roll).throw(ctx.dice)


def put_out(ctx: RulesContext, c: Character, cause: Knockout | None, *, must_rouse: bool) -> int:
    rounds = ctx.dice(6)
    out = c.condition(OutOfAction)
    known = not out or 0 < len(out.causes) < limits.BATCH
    out = out or c.gain(OutOfAction(0))
    out.causes = [*out.causes, cause] if cause and known else []
    out.until = max(out.until, c.now + rounds)
    out.must_rouse |= must_rouse
    return rounds


def shock(ctx: RulesContext, c: Character, location: Location, level: int) -> None:
    """A new hit, or a rise in level."""
    here = c.health.parts[location].wounds if location in c.health.parts else []
    cause = Knockout(location, level, next((w.number for w in here if (w.number, w.at) == (c.hits, c.now)), None))
    if location in KNOCKOUT and level >= KNOCKOUT[location]:
        put_out(ctx, c, cause, must_rouse=True)
    elif level >= TRIGGERS[location]:
        throw = _con_roll(ctx, c)
        ctx.events.append(ConRoll(c.id, throw, put_out(ctx, c, cause, must_rouse=False) if throw.failed else 0))


def struck(c: Character, number: int) -> None:
    """Wake a character whom only this hit had put out: at once, or by the level that it helped to reach."""
    if not (out := c.condition(OutOfAction)) or not out.causes:
        return
    out.causes = [
        cause
        for cause in out.causes
        if cause.wound != number
        and body.level(c, cause.location) >= (TRIGGERS[cause.location] if cause.wound else cause.level)
    ]
    if not out.causes:
        c.lose(out)


def update(c: Character) -> None:
    """Wake a character whom nothing keeps out any longer."""
    if c.condition(OutOfAction) and not any(body.level(c, location) >= level for location, level in TRIGGERS.items()):
        c.lose(c.condition(OutOfAction))
