import pytest

from bot.views.text import escape


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("O'Hara, Jo (Sgt.)", "O'Hara, Jo (Sgt.)"),
        ("**x** _y_", r"\*\*x\*\* \_y\_"),
        ("# big", r"\# big"),
        ("> quoted", r"\> quoted"),
        ("1. first", r"1\. first"),
        (":smile:", r"\:smile:"),
        ("@here <#1> <t:0:R>", "@\u200bhere <\u200b#1> <\u200bt\\:0:R>"),
        ("https://example.com", "https:\u200b//example.com"),
        ("discord.gg/x", "discord.\u200bgg/x"),
    ],
)
def test_escape(typed, sent):
    assert escape(typed) == sent
