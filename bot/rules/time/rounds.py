"""C1 and C2: the passing of time.

Time jumps from one boundary where something can change to the next. Between them, bleeding and healing are charged in
bulk. Characters who are not tied by a treatment or a line cannot affect each other, so each group keeps its own
schedule, and falls apart as its ties end.
"""

import heapq
import itertools
from collections.abc import Callable

from bot.rules.injury import blood, recovery
from bot.rules.interface.condition_rule import BoundaryStep
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character
from bot.rules.treatment import drips, treating
from bot.rules.treatment.settle import settle

_CONDITIONS_A_STEP = 5  # so many take about as long to look over as the rest of a character
_WOUNDS_A_STEP = 50
StopWhen = Callable[[list[Character]], bool]  # given those whom a boundary touched, whether to stop there


def helpers(c: Character) -> list[str]:
    """The ids of a patient's medics and donor."""
    medics = [treatment.medic for treatment in c.health.treatments]
    return [*medics, c.health.drip.donor] if c.health.drip and c.health.drip.donor else medics


def groups(characters: list[Character]) -> list[list[Character]]:
    """Patients with their medics and donors."""
    group_of = {c.id: [c] for c in characters}
    for c in characters:
        for helper in helpers(c):
            ours = group_of[c.id]
            theirs = group_of.get(helper, ours)
            if ours is not theirs:
                smaller, larger = sorted((ours, theirs), key=len)
                larger += smaller
                group_of.update({member.id: larger for member in smaller})
    return list({id(group): group for group in group_of.values()}.values())


def _wait(ctx: RulesContext, c: Character) -> int | None:
    """Rounds until the next boundary at which anything but steady bleeding or healing can happen."""
    rules = ctx.rules
    dues = [treatment.due for treatment in c.health.treatments]
    if not c.health.death:
        for condition in c.health.conditions:
            if (due := rules.condition_rules[type(condition)].due(ctx, c, condition)) is not None:
                dues.append(due)
        if bleed_rates := c.bleed_rates:
            dues.append(blood.when_lost(bleed_rates, rules.headroom(c)))
        elif c.health.parts or c.health.lost:
            dues += recovery.dues(ctx, c)
        if c.health.drip and (due := drips.due(rules, c)) is not None:
            dues.append(due)
    return max(1, min(dues) - c.now) if dues else None


def _coast(ctx: RulesContext, group: list[Character], rounds: int) -> None:
    if rounds:
        for c in group:
            c.now += rounds
            if not blood.charge(ctx, c):
                recovery.charge(ctx, c)


def _run_conditions(ctx: RulesContext, c: Character, step: BoundaryStep) -> None:
    for condition in c.health.conditions:  # gaining or losing one makes a new list
        rule = ctx.rules.condition_rules[type(condition)]
        if step not in rule.steps or c.health.death:
            continue
        due = rule.due(ctx, c, condition)
        if due is not None and due <= c.now and any(condition is held for held in c.health.conditions):
            ctx.budget.left -= c.open_wounds // _WOUNDS_A_STEP
            rule.run(ctx, c, condition, step)
            settle(ctx, c)


def _any_due(ctx: RulesContext, c: Character) -> bool:
    rules = ctx.rules.condition_rules
    for condition in c.health.conditions:
        due = rules[type(condition)].due(ctx, c, condition)
        if due is not None and due <= c.now:
            return True
    return False


def _boundary(ctx: RulesContext, characters: list[Character]) -> None:
    ctx.budget.spend(
        sum([1 + len(c.health.conditions) // _CONDITIONS_A_STEP + c.open_wounds // _WOUNDS_A_STEP for c in characters])
    )
    for c in characters:
        c.now += 1
    for c in characters:
        if c.health.treatments:
            treating.finish_due(ctx, c)
        if c.health.conditions:
            _run_conditions(ctx, c, "treatments")
    for c in characters:
        if c.health.drip:
            drips.deliver(ctx, c)
    for c in characters:
        if blood.charge(ctx, c):
            settle(ctx, c)
        if c.health.conditions:
            _run_conditions(ctx, c, "bleeding")
    for c in characters:
        if c.health.conditions and not c.health.death and _any_due(ctx, c):
            _run_conditions(ctx, c, "deadlines")
            _run_conditions(ctx, c, "expiry")
            _run_conditions(ctx, c, "waking")
    for c in characters:
        if recovery.charge(ctx, c):
            settle(ctx, c)


def _moving(ctx: RulesContext) -> tuple[list[Character], list[Character]]:
    """Those to whom something may happen, and those for whom time only passes."""
    characters = ctx.game.characters
    donors = [c.health.drip.donor for c in characters if c.health.drip]
    changing = []
    idle = []
    for c in characters:
        if c.frozen:
            continue
        if (
            c.health.parts
            or c.health.lost
            or c.health.conditions
            or c.health.treatments
            or c.health.drip
            or c.id in donors
        ):
            recovery.catch_up(ctx, c)
            changing.append(c)
        else:
            idle.append(c)
    return changing, idle


def advance(ctx: RulesContext, rounds: int, stop: StopWhen | None = None) -> None:
    game = ctx.game
    start = game.elapsed
    end = start + rounds
    seat = {c.id: index for index, c in enumerate(game.characters)}
    tickets = itertools.count()
    queue: list[tuple[int, int, int, list[Character]]] = []  # when due, a tie-break, the round reached, the group

    def schedule(characters: list[Character]) -> None:
        for group in groups(characters) if len(characters) != 1 else [characters]:
            waits = [wait for c in group if (wait := _wait(ctx, c))]
            due = game.elapsed + min(waits) if waits else end + 1
            heapq.heappush(queue, (due, next(tickets), game.elapsed, group))

    changing, idle = _moving(ctx)
    schedule(changing)
    while queue and queue[0][0] <= end:
        game.elapsed = queue[0][0]
        touched: list[Character] = []
        while queue and queue[0][0] == game.elapsed:
            _, _, reached, group = heapq.heappop(queue)
            _coast(ctx, group, game.elapsed - 1 - reached)
            touched += group
        touched.sort(key=lambda c: seat[c.id])  # so that the dice fall the same way however the rounds are grouped
        _boundary(ctx, touched)
        if stop and stop(touched):
            end = game.elapsed
        if game.elapsed < end:
            schedule(touched)
    game.elapsed = end
    for _, _, reached, group in queue:
        _coast(ctx, group, end - reached)
    for c in idle:
        c.now += end - start
    recovery.tell(ctx)


def run_up(ctx: RulesContext, most: int | None = None) -> None:
    """Advance to just short of the first boundary at which anything but steady bleeding or healing can happen."""
    changing, idle = _moving(ctx)
    rounds = min([wait for c in changing if (wait := _wait(ctx, c))], default=1) - 1
    rounds = rounds if most is None else min(rounds, most)
    ctx.game.elapsed += rounds
    _coast(ctx, changing + idle, rounds)


def under_way(ctx: RulesContext, c: Character) -> bool:
    """Whether a treatment, or a drip that is not merely being held, has yet to end."""
    return not c.frozen and bool(c.health.treatments or (c.health.drip and not drips.held(ctx.rules, c)))
