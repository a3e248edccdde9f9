"""/rules: the manual's pages, a section at a time."""

import re
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple, get_args

from bot.errors import Refusal, quote
from bot.game.messages import Answer, Line, Message
from bot.normalize import plain
from bot.rules.model.house import HouseRules
from bot.rules.model.types import RulesName
from bot.views.figures import filled

_SECTION = re.compile(r"^## (.+) \((\w+)\)\n<!-- words: (.*) -->\n((?:(?!## ).*\n)+)", re.MULTILINE)
# A short word loses only its plural, or “can” would find “cane”, and “arms” would find “armed”.
_ENDING = re.compile(r"(?<=[a-z]{5})(?:ings?|ies|y|es|(?<!e)ed|e)$|(?<=[a-z]{2}[^s])s$")
_LONGEST_TOPIC = 100
KEY = (
    "-# Unmarked: the source's rule · [B]: the base game's · [R]: our ruling · `/rules topic:credits` names the sources"
)


class Section(NamedTuple):
    title: str
    number: str
    words: list[str]
    text: str
    page: str


@cache
def _page(name: str) -> list[Section]:
    page = (resources.files("data") / "manual" / f"{name}.md").read_text("utf-8")
    found = [
        Section(title, n, words.split(", "), text.strip(), name) for title, n, words, text in _SECTION.findall(page)
    ]
    title, _, introduction = page.split("\n## ")[0].removeprefix("# ").partition("\n")
    credits_ = Section(f"Credits: {title}", name, ["credits", "source", "sources"], introduction.strip(), name)
    return found if name == "common" else [*found, credits_]


@lru_cache(maxsize=2048)
def _stems(text: str) -> str:
    """Without punctuation or endings, so that first-aid is first aid and bleeding out is bleed out."""
    return " ".join(_ENDING.sub("", word) for word in re.findall(r"[^\W_]+", plain(text)))


def _rank(section: Section, typed: str, *, unfinished: bool) -> int | None:
    """How well a section matches, where 0 is the best. Only whole names and listed words count, or their beginnings."""
    wanted = _stems(typed)
    names = [_stems(each) for each in (section.number, section.title, f"{section.title} {section.number}")]
    words = [_stems(word) for word in section.words]
    tests = (
        wanted in names,
        plain(typed) in section.words,
        wanted.replace(" ", "") in [word.replace(" ", "") for word in words],
        unfinished and f" {plain(typed)}" in f" {plain(section.title)} {section.number.lower()}",
        unfinished and any(word.startswith(plain(typed)) for word in section.words),
        any(" " in word and f" {word} " in f" {wanted} " for word in words),  # a question that holds a phrase
        any(word in wanted.split() for word in words),
    )
    return tests.index(True) if any(tests) else None


def _sections(rules: RulesName | None) -> list[Section]:
    """Those of this game's rules, or outside a game, of both."""
    return [section for name in [*([rules] if rules else get_args(RulesName)), "common"] for section in _page(name)]


def search(rules: RulesName | None, typed: str, *, unfinished: bool = False) -> list[Section]:
    """The sections that match, best first. Among equals, the one that lists the word earlier is more about it."""
    typed = typed[:_LONGEST_TOPIC].strip(" /")

    def order(section: Section) -> tuple[int | None, int]:
        places = (n for n, word in enumerate(section.words) if _stems(word) == _stems(typed))
        return _rank(section, typed, unfinished=unfinished), next(places, 0)

    found = sorted((each for each in _sections(rules) if order(each)[0] is not None), key=order)
    return found or [each for each in _sections(None) if _rank(each, typed, unfinished=False) == 0]


def _nothing_on(rules: RulesName | None, topic: str) -> Refusal:
    """A passing mention may be about something else, so it is offered and not served."""
    wanted = f" {_stems(topic[:_LONGEST_TOPIC])} "
    near = search(rules, topic, unfinished=True)
    near = near or [each for each in _sections(rules) if wanted in f" {_stems(filled(each.text, None)[0])} "]
    advice = f"It comes up in {_listed(near)}." if near else "Try a word like bleeding, or pick from the list."
    return Refusal(f"The rules have no section on {quote(topic)}. {advice}")


def _listed(sections: list[Section]) -> str:
    return ", ".join(f"{section.title} ({section.number})" for section in sections[:4])


def answer(rules: RulesName | None, house: HouseRules | None, topic: str) -> Answer:
    if not (found := search(rules, topic)):
        raise _nothing_on(rules, topic)
    best = found[0]
    text, dials = filled(best.text, house if best.page in (rules, "common") else None)
    notes = [f"-# Underlined: this game's house rule ({', '.join(f'`{dial}`' for dial in dials)})"] if dials else []
    if others := found[1:]:
        notes.append(f"-# See also: {_listed(others)}")
    footer = "\n".join([*notes, KEY])
    return Answer(Message([Line(f"**{best.title}** ({best.number})\n{text}")], footer=footer), private=True)
