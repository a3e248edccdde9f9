"""The one exception that people are meant to read."""

import textwrap


class Refusal(Exception):
    """A request that was not carried out. The text is plain, names the cause and gives the way forward."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


def quote(value: object) -> str:
    """Input as a refusal repeats it: on one line, and short enough for any message."""
    text = textwrap.shorten(str(value)[:61], 100).encode(errors="replace").decode()
    return f"“{text}…”" if len(text) > 60 else f"“{text}”"
