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
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ings?|ies|y|e?(?<!s)s|(?<!e)ed|e)$")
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


def _rank(section: Section, typed: str) -> int | None:
    """How well a section matches, where 0 is the best."""
    wanted = _stems(typed)
    title = _stems(section.title)
    number = _stems(section.number)
    words = [_stems(word) for word in section.words]
    tests = (
        not typed or wanted in (number, title, f"{title} {number}"),
        plain(typed) in section.words,
        wanted.replace(" ", "") in [word.replace(" ", "") for word in words],
        wanted in title,
        any(word.startswith(wanted) for word in words),
        wanted in _stems(filled(section.text, None)[0]),
        any(" " in word and f" {word} " in f" {wanted} " for word in words),  # a question that holds a phrase
        any(word in wanted.split() for word in words),
    )
    return tests.index(True) if any(tests) and (wanted or not typed) else None


def search(rules: RulesName | None, typed: str) -> list[Section]:
    """The sections that match, best first: those of this game's rules, or outside a game, of both."""
    typed = typed[:_LONGEST_TOPIC].strip(" /")
    pages = [*([rules] if rules else get_args(RulesName)), "common"]
    ranked = [(rank, s) for name in pages for s in _page(name) if (rank := _rank(s, typed)) is not None]
    ranked.sort(key=lambda each: (each[0], _stems(typed) not in _stems(each[1].title)))
    others = (s for name in get_args(RulesName) if name not in pages for s in _page(name))
    return [section for _, section in ranked] or [section for section in others if _rank(section, typed) == 0]


def answer(rules: RulesName | None, house: HouseRules | None, topic: str) -> Answer:
    if not (found := search(rules, topic)):
        raise Refusal(f"The rules have nothing on {quote(topic)}. Try a word like bleeding, or pick from the list.")
    best = found[0]
    text, dials = filled(best.text, house if best.page in (rules, "common") else None)
    notes = [f"-# Underlined: this game's house rule ({', '.join(f'`{dial}`' for dial in dials)})"] if dials else []
    if others := found[1:5]:
        notes.append(f"-# See also: {', '.join(f'{section.title} ({section.number})' for section in others)}")
    footer = "\n".join([*notes, KEY])
    return Answer(Message([Line(f"**{best.title}** ({best.number})\n{text}")], footer=footer), private=True)
