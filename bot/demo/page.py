"""Small changes to the files of SimCord's page, made as they are served."""

from typing import Any

from simcord.preview._server import PreviewServer

# The channel's topic says what to try, so it is shown whole. SimCord's tools for bot developers make way.
STYLE = """
.channel-heading { flex-wrap: wrap; gap: 2px 16px; }
.channel-topic { flex: 1 1 20em; white-space: normal; color: #f0c674; font-size: 14px; }
@media (max-width: 760px) {
  .channel-hash, .channel-heading h1, .preview-brand { display: none; }
  #toolbar { height: auto; min-height: 0; flex: none; flex-wrap: nowrap; }
  #viewer-picker { width: auto; max-width: none; }
  .channel-topic { padding: 0; border: 0; font-size: 13px; }
}
#messages-toggle, #messages-sidebar, #refresh, #capture-open, #inspector-toggle, #view-action-output { display: none; }
#preview-workspace { display: flex; }
#preview-stage { flex: 1; }
"""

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
}


class PageServer(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/preview.css":
            response.text += STYLE
        elif request.path in INSERTIONS:
            found, added = INSERTIONS[request.path]
            response.text = response.text.replace(found, added + found)
        return response
