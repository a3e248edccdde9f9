"""A draft's private message, and the forms for pasting and correcting."""

from bot.game.actions.drafts import Preview
from bot.game.messages import Answer, Attachment, Button, Line, Message
from bot.readers import lines
from bot.views import buttons
from bot.views.forms import LONGEST_TEXT, Form, Text
from bot.views.text import PAGE, bold, escape, length, size

_NOTES = 600  # characters, for the doubts and for what was passed over
_ROOM_TO_TYPE = 100


def _fitted(texts: list[str], room: int, file: str) -> list[str]:
    """As many as there is room for, and then where the rest are."""
    for count, text in enumerate(texts):
        if (room := room - size(text) - 1) < 0:
            return [*texts[:count], f"-# {len(texts) - count:,} more in `{file}`"]
    return texts


def _buttons(preview: Preview, fits_a_form: bool) -> list[Button]:
    def add(label: str, way: str) -> Button:
        press = buttons.press("draft", preview.game_id, preview.token, way)
        return Button(label, press, "success" if way == "shown" else "secondary")

    found = [] if preview.fault else [add("Add", "shown")]
    if found and preview.draft.as_written:
        found.append(add("Add as written", "written"))
    if found and any(entry.visibility in ("open", "veiled") for entry in preview.entries):
        found.append(add("Add hidden", "hidden"))
    return found + (
        [Button("Correct", buttons.press("correct", preview.game_id, preview.token))] if fits_a_form else []
    )


def answer(preview: Answer | Preview) -> Answer:
    """Show a draft. What was added at once has its answer already."""
    if isinstance(preview, Answer):
        return preview
    draft = preview.draft
    title = f"🚫 {escape(preview.fault)} Nobody was added." if preview.fault else "**Draft** · nobody is added yet"
    rows = [f"{bold(lines.head(entry))}: {escape(lines.items(entry))}" for entry in preview.entries]
    rows = rows or [escape(line) for line in draft.text.splitlines() if line.strip()]
    doubts = [f"⚠️ {each}" for each in [*draft.doubts, *preview.warnings]]
    passed_over = [f"Passed over: {each}" for each in draft.left_out]
    passed_over += [f"Not used: {', '.join(draft.unused)}"] if draft.unused else []
    above = _fitted([escape(each) for each in doubts], _NOTES, "notes.txt")
    below = _fitted([f"-# {escape(each)}" for each in passed_over], _NOTES, "notes.txt")
    shown = _fitted(rows, PAGE - 200 - size("\n".join([title, *above, *below])), "draft.txt")

    fits_a_form = length(draft.text) <= LONGEST_TEXT - _ROOM_TO_TYPE
    files = [] if fits_a_form and shown == rows else [Attachment("draft.txt", draft.text.encode())]
    if any(each.endswith("`notes.txt`") for each in above + below):
        files.append(Attachment("notes.txt", "\n".join(doubts + passed_over).encode()))
    footer = ["-# ? marks the average of dice, or a figure that was missing and is assumed."] * any(
        e.supplied for e in preview.entries
    )
    if draft.stat_blocks and not all("weapon" in entry.values for entry in preview.entries):
        footer.append("-# Attacks are not read: `/weapon give` arms them.")
    if draft.stat_blocks and not all("body" in entry.values for entry in preview.entries):
        footer.append("-# Each is human, unless its line says quadruped or bird.")
    footer += [] if fits_a_form else ["-# To correct it, edit `draft.txt` and attach that to `/game roster`."]
    text = [Line(each) for each in [title, *above, *shown, *below]]
    return Answer(Message(text, _buttons(preview, fits_a_form), footer="\n".join(footer)), private=True, files=files)


def paste_form(game_id: str) -> Form:
    blocks = Text(
        "blocks",
        "Stat blocks, or encounter generator JSON",
        hint="Each has a name, then its figures. Over 4,000 characters? Attach a file to /game roster.",
        example="Bridge Guard\nSTR 14 CON 16 SIZ 17\nArmour: 2, First Aid 45%",
        long=True,
    )
    return Form("paste", game_id, "Add NPCs", [blocks])


def correction_form(game_id: str, token: str, text: str) -> Form:
    hint = "Like “Dog x2: CON 12, SIZ 7, armour 2, head 4, quadruped”. Also: party, open, hidden, player."
    field = Text("lines", "One line for each", hint, default=text, long=True)
    return Form("corrected", game_id, "Correct the draft", [field], (token,))
