"""C1 and C2: the passing of time.

Time jumps from one boundary where something can change to the next. Between them, bleeding and healing are charged in
bulk. Characters who are not tied by a treatment or a line cannot affect each other, so each group keeps its own
schedule, and falls apart as its ties end.
"""

import heapq
import itertools
from collections.abc import Callable

from bot.rules import blood, care, drips, recovery
from bot.rules.condition_rule import Step
from bot.rules.play import Play
from bot.rules.settle import settle
from bot.rules.state import Character

_CONDITIONS_A_STEP = 5  # so many take about as long to look over as the rest of a character
StopWhen = Callable[[list[Character]], bool]  # given those whom a boundary touched, whether to stop there


def helpers(c: Character) -> list[str]:
    """The ids of a patient's medics and donor."""
    medics = [treatment.medic for treatment in c.treatments]
    return [*medics, c.drip.donor] if c.drip and c.drip.donor else medics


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


def _wait(play: Play, c: Character) -> int | None:
    """Rounds until the next boundary at which anything but steady bleeding or healing can happen."""
    rules = play.rules
    dues = [treatment.due for treatment in c.treatments]
    if not c.death:
        for condition in c.conditions:
            if (due := rules.condition_rules[type(condition)].due(play, c, condition)) is not None:
                dues.append(due)
        if flows := c.flows:
            coarse = c.id == play.fate_only and c.id not in helpers(c)
            dues.append(blood.when_lost(flows, rules.fatal_headroom(c) if coarse else rules.headroom(c)))
        elif c.parts or c.lost:
            dues += recovery.dues(play, c)
        if c.drip and (due := drips.due(rules, c)) is not None:
            dues.append(due)
    return max(1, min(dues) - c.now) if dues else None


def _coast(play: Play, group: list[Character], rounds: int) -> None:
    if rounds:
        for c in group:
            c.now += rounds
            if not blood.charge(play, c):
                recovery.charge(play, c)


def _run_conditions(play: Play, c: Character, step: Step) -> None:
    for condition in c.conditions:  # gaining or losing one makes a new list
        rule = play.rules.condition_rules[type(condition)]
        if step not in rule.steps or c.death:
            continue
        due = rule.due(play, c, condition)
        if due is not None and due <= c.now and any(condition is held for held in c.conditions):
            rule.run(play, c, condition, step)
            settle(play, c)


def _any_due(play: Play, c: Character) -> bool:
    rules = play.rules.condition_rules
    for condition in c.conditions:
        due = rules[type(condition)].due(play, c, condition)
        if due is not None and due <= c.now:
            return True
    return False


def _boundary(play: Play, characters: list[Character]) -> None:
    play.budget.spend(sum([1 + len(c.conditions) // _CONDITIONS_A_STEP for c in characters]))
    for c in characters:
        c.now += 1
    for c in characters:
        if c.treatments:
            care.finish_due(play, c)
        if c.conditions:
            _run_conditions(play, c, "treatments")
    for c in characters:
        if c.drip:
            drips.deliver(play, c)
    for c in characters:
        if blood.charge(play, c):
            settle(play, c)
        if c.conditions:
            _run_conditions(play, c, "bleeding")
    for c in characters:
        if c.conditions and not c.death and _any_due(play, c):
            _run_conditions(play, c, "deadlines")
            _run_conditions(play, c, "expiry")
            _run_conditions(play, c, "waking")
    for c in characters:
        if recovery.charge(play, c):
            settle(play, c)


def _moving(play: Play) -> tuple[list[Character], list[Character]]:
    """Those to whom something may happen, and those for whom time only passes."""
    characters = play.game.characters
    donors = [c.drip.donor for c in characters if c.drip]
    changing = []
    idle = []
    for c in characters:
        if c.frozen:
            continue
        if c.parts or c.lost or c.conditions or c.treatments or c.drip or c.id in donors:
            recovery.catch_up(play, c)
            changing.append(c)
        else:
            idle.append(c)
    return changing, idle


def advance(play: Play, rounds: int, stop: StopWhen | None = None) -> None:
    game = play.game
    start = game.elapsed
    end = start + rounds
    seat = {c.id: index for index, c in enumerate(game.characters)}
    tickets = itertools.count()
    queue: list[tuple[int, int, int, list[Character]]] = []  # when due, a tie-break, the round reached, the group

    def schedule(characters: list[Character]) -> None:
        for group in groups(characters) if len(characters) != 1 else [characters]:
            waits = [wait for c in group if (wait := _wait(play, c))]
            due = game.elapsed + min(waits) if waits else end + 1
            heapq.heappush(queue, (due, next(tickets), game.elapsed, group))

    changing, idle = _moving(play)
    schedule(changing)
    while queue and queue[0][0] <= end:
        game.elapsed = queue[0][0]
        touched: list[Character] = []
        while queue and queue[0][0] == game.elapsed:
            _, _, reached, group = heapq.heappop(queue)
            _coast(play, group, game.elapsed - 1 - reached)
            touched += group
        touched.sort(key=lambda c: seat[c.id])  # so that the dice fall the same way however the rounds are grouped
        _boundary(play, touched)
        if stop and stop(touched):
            end = game.elapsed
        if game.elapsed < end:
            schedule(touched)
    game.elapsed = end
    for _, _, reached, group in queue:
        _coast(play, group, end - reached)
    for c in idle:
        c.now += end - start
    recovery.tell(play)


def run_up(play: Play) -> None:
    """Advance to just short of the first boundary at which anything but steady bleeding or healing can happen."""
    changing, idle = _moving(play)
    rounds = min([wait for c in changing if (wait := _wait(play, c))], default=1) - 1
    play.game.elapsed += rounds
    _coast(play, changing + idle, rounds)


def under_way(play: Play, c: Character) -> bool:
    """Whether a treatment, or a drip that is not merely being held, has yet to end."""
    return not c.frozen and bool(c.treatments or (c.drip and not drips.held(play.rules, c)))
