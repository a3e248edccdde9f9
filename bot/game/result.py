"""What an action returns: how it is to be stored and told. What it did is in its events."""

from dataclasses import dataclass

from bot.rules.advice.steps import Step


@dataclass(frozen=True, slots=True)
class Result:
    """The defaults suit most actions, which return None for them."""

    footer: str = ""
    undoable: bool = True  # stores the game as a new revision: not so for referees, the clock, and undo itself
    private: bool = False  # told to the caller alone, and left out of the history
    secret_options: bool = False  # a public reply would let anyone read the command's options, or open its file
    announced: bool = False  # told in the game's own channel too, wherever it was done
    again: str = ""  # the token of the attack that was made
    cared: bool = False  # medics on duty were at work, and the report sums it up
    rested: bool = False  # the time that passed was a rest
    begin_again: tuple[Step, ...] = ()  # what a struck hit had broken off, for its buttons
    in_peril: tuple[str, ...] = ()  # the characters for whose sake time stopped
    calls_referee: bool = False  # the clock paused by itself
    boundary_at: int = 0  # how many of the events came before the end of a fight's round
    after_fight: bool = False  # the reply offers what follows a fight

    @property
    def can_resume(self) -> bool:
        return self.calls_referee and bool(self.in_peril)


PRIVATE = Result(undoable=False, private=True)
