"""The rule sets, by the name that a game stores."""

from functools import lru_cache

from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.house import HouseRules
from bot.rules.model.state import Game
from bot.rules.model.types import RulesName
from bot.rules.sets.morrow.ruleset import Morrow
from bot.rules.sets.twilight.ruleset import Twilight

RULE_SETS: dict[RulesName, type[Morrow | Twilight]] = {"morrow": Morrow, "twilight": Twilight}


@lru_cache(maxsize=256)
def _made(name: RulesName, house: HouseRules | None) -> RuleSet:
    return RULE_SETS[name](house or RULE_SETS[name].presets["standard"])


def rules_for(game: Game) -> RuleSet:
    """The game's rule set, with its house rules."""
    return _made(game.rules, game.house_rules)
