"""C1 and C2: the passing of time.

Time jumps from one boundary where something can change to the next. Between them, bleeding is charged in bulk.
Characters who are not tied by a treatment or a line cannot affect each other, so each group keeps its own schedule.
"""

import heapq
from collections.abc import Callable

from bot.rules import blood, care, drips, recovery, wounds
from bot.rules.ruleset import Play, Step
from bot.rules.settle import settle
from bot.rules.state import Character, Death, Game

StopWhen = Callable[[list[Character]], bool]  # given those whom a boundary touched, whether to stop there


def groups(game: Game) -> list[list[Character]]:
    """Patients with their medics and donors."""
    group_of = {c.id: [c] for c in game.characters}
    for c in game.characters:
        helpers = [treatment.medic for treatment in c.treatments]
        for helper in [*helpers, c.drip.donor] if c.drip and c.drip.donor else helpers:
            ours, theirs = group_of[c.id], group_of[helper]
            if ours is not theirs:
                ours += theirs
                group_of.update({member.id: ours for member in theirs})
    return list({id(group): group for group in group_of.values()}.values())


def _wait(play: Play, c: Character) -> int | None:
    """Rounds until the next boundary at which anything but steady bleeding can happen."""
    dues = [treatment.due for treatment in c.treatments]
    if not c.death:
        dues += [deadline.due for deadline in c.deadlines]
        dues += play.rules.dues(c)
        if flows := c.flows:
            dues.append(blood.when_lost(flows, play.rules.headroom(c)))
        else:
            dues += recovery.dues(play, c)
        if c.drip and (drip_due := drips.due(play.rules, c)) is not None:
            dues.append(drip_due)
    return max(1, min(dues) - c.now) if dues else None


def _coast(play: Play, group: list[Character], rounds: int) -> None:
    if rounds:
        for c in group:
            c.now += rounds
            blood.charge(play, c)


def _own_step(play: Play, c: Character, step: Step) -> None:
    if not c.death and (run := play.rules.steps.get(step)):
        run(play, c)


def _boundary(play: Play, characters: list[Character]) -> None:
    for c in characters:
        c.now += 1
    for c in characters:
        if c.treatments:
            care.finish_due(play, c)
        _own_step(play, c, "treatments")
    for c in characters:
        drips.deliver(play, c)
    for c in characters:
        if blood.charge(play, c):
            settle(play, c)
        _own_step(play, c, "bleeding")
    for c in characters:
        for deadline in c.deadlines:
            if deadline.due <= c.now:
                wounds.die(play, c, Death(deadline.kind, c.now, deadline.location, deadline.wound))
                settle(play, c)
                break
        _own_step(play, c, "deadlines")
    for c in characters:
        if recovery.heal(play, c):
            settle(play, c)


def advance(play: Play, rounds: int, stop: StopWhen | None = None) -> None:
    game = play.game
    end = game.elapsed + rounds
    seat = {c.id: index for index, c in enumerate(game.characters)}
    moving = [[c for c in group if not c.frozen] for group in groups(game)]
    reached = [game.elapsed] * len(moving)
    queue: list[tuple[int, int]] = []

    def schedule(index: int) -> None:
        if waits := [wait for c in moving[index] if (wait := _wait(play, c))]:
            heapq.heappush(queue, (reached[index] + min(waits), index))

    for index in range(len(moving)):
        schedule(index)
    while queue and queue[0][0] <= end:
        game.elapsed, due = queue[0][0], []
        while queue and queue[0][0] == game.elapsed:
            due.append(index := heapq.heappop(queue)[1])
            _coast(play, moving[index], game.elapsed - 1 - reached[index])
            reached[index] = game.elapsed
        # In roster order, so that the dice fall the same way however the rounds are grouped.
        touched = sorted([c for index in due for c in moving[index]], key=lambda c: seat[c.id])
        _boundary(play, touched)
        if stop and stop(touched):
            end = game.elapsed
        if game.elapsed < end:
            for index in due:
                schedule(index)
    game.elapsed = end
    for group, at in zip(moving, reached, strict=True):
        _coast(play, group, end - at)


def run_up(play: Play) -> None:
    """Advance to just short of the first boundary at which anything but steady bleeding can happen."""
    moving = [c for c in play.game.characters if not c.frozen]
    rounds = min([wait for c in moving if (wait := _wait(play, c))], default=1) - 1
    play.game.elapsed += rounds
    _coast(play, moving, rounds)


def under_way(game: Game) -> bool:
    return any((c.treatments or c.drip) and not c.frozen for c in game.characters)
