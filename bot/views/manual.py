"""/rules: the manual's pages, a section at a time."""

import re
from functools import cache
from importlib import resources
from typing import NamedTuple, get_args

from bot.errors import Refusal, quote
from bot.game.messages import Answer, Line, Message
from bot.rules.state import RulesName

_SECTION = re.compile(r"^## (.+) \((\w+)\)\n<!-- words: (.*) -->\n((?:(?!## ).*\n)+)", re.MULTILINE)
KEY = "-# Unmarked: the source's rule · [B]: the base game's · [R]: our ruling · `/rules credits` names the sources"


class Section(NamedTuple):
    title: str
    number: str
    words: list[str]
    text: str


@cache
def _page(name: str) -> list[Section]:
    page = (resources.files("data") / "manual" / f"{name}.md").read_text("utf-8")
    found = [Section(title, n, words.split(", "), text.strip()) for title, n, words, text in _SECTION.findall(page)]
    title, _, introduction = page.split("\n## ")[0].removeprefix("# ").partition("\n")
    credits_ = Section(f"Credits: {title}", name, ["credits", "source", "sources"], introduction.strip())
    return found if name == "common" else [*found, credits_]


def search(rules: RulesName | None, typed: str) -> list[Section]:
    """The sections that match, best first: those of this game's rules, or outside a game, of both."""
    wanted = " ".join(typed.casefold().replace("/", " ").split())

    def rank(section: Section) -> int:
        title = section.title.casefold()
        tests = (
            wanted in (section.number.casefold(), title, f"{title} ({section.number.casefold()})"),
            wanted in section.words,
            wanted in title,
            any(word.startswith(wanted) for word in section.words),
            wanted in section.text.casefold(),
            True,
        )
        return tests.index(True) if wanted else 0

    pages = [*([rules] if rules else get_args(RulesName)), "common"]
    numbered = [s for name in get_args(RulesName) if name not in pages for s in _page(name) if rank(s) == 0 and wanted]
    found = [section for name in pages for section in _page(name) if rank(section) < 5]
    return sorted(found, key=lambda s: (rank(s), wanted not in s.title.casefold())) or numbered


def answer(rules: RulesName | None, topic: str) -> Answer:
    if not (found := search(rules, topic)):
        raise Refusal(f"The rules have nothing on {quote(topic)}. Try a word like bleeding, or pick from the list.")
    best, others = found[0], ", ".join(f"{section.title} ({section.number})" for section in found[1:5])
    footer = f"-# See also: {others}\n{KEY}" if others else KEY
    return Answer(Message([Line(f"**{best.title}** ({best.number})\n{best.text}")], footer=footer), private=True)
