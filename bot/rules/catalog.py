"""The rule sets, by the name that a game stores."""

from bot.rules.morrow import MORROW
from bot.rules.ruleset import RuleSet
from bot.rules.state import RulesName
from bot.rules.twilight import TWILIGHT

RULE_SETS: dict[RulesName, RuleSet] = {"morrow": MORROW, "twilight": TWILIGHT}
