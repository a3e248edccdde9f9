"""The docs stay true to the code."""

import re
from pathlib import Path

import pytest

from tests import reference

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("data/manual/*.md"))]


async def test_the_command_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == await reference.text(), "run: uv run python -m tests.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_exist(page):
    text = page.read_text("utf-8")
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    commands = re.findall(r"^## /(.*)", reference.PAGE.read_text("utf-8"), re.MULTILINE)
    for first, second in re.findall(r"`/([a-z]+)(?: ([a-z]+)\b(?!:))?[ `]", text):
        assert any(
            name in (first, f"{first} {second}") or (not second and name.split()[0] == first) for name in commands
        )
