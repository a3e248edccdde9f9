"""Small changes to SimCord's page, for a visitor who came to play."""

from importlib import resources
from typing import Any

from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

# For each file: ours that goes at its end.
ENDINGS = {"/preview.css": "page.css", "/timeline.js": "following.js"}

# For each file: the text to find, and what to put before it.
INSERTIONS = {
    "/": ("SimCord Preview</title>", "Corpsman demo · "),
    # The page drops a command that is sent while suggestions are on their way, and a timed round holds those up.
    "/actions.js": (
        'if (pending || (uncertain && kind !== "close")) {',
        "if (pending?.queryIntent && !pageAction(kind)) return void setTimeout(dispatch, 20, kind, extra, metadata);",
    ),
    # As in Discord, Enter sends a bare /status, where SimCord would add its first option.
    "/commands.js": ("if (listItems.length) suggestionListbox.setActive(0,", "if (!optional) "),
    "/timeline.js": ("const intent = state.scrollIntent;", "if (follow(ui, state)) return;"),
}


class PageServer(PreviewServer):
    async def start(self) -> None:
        # Discord draws mentions and small print inside an embed, where SimCord shows their markup.
        _FIELD_POLICIES["embed_description"].update(mentions=True, subtext=True)
        await super().start()

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path in ENDINGS:
            response.text += (resources.files(__package__) / ENDINGS[request.path]).read_text(encoding="utf-8")
        if request.path in INSERTIONS:
            found, added = INSERTIONS[request.path]
            response.text = response.text.replace(found, added + found)
        return response
