"""Discord's size limits on what a bot sends."""

from tests.support.standin import faults

MAX_FILE_BYTES = 10 * 2**20
MAX_REQUEST_BYTES = 25 * 2**20


def at_most(limit, name, value):
    if len(value or ()) > limit:
        raise faults.Refused(faults.INVALID_BODY, f"{name} must be {limit} or fewer in length, not {len(value)}")


def embed_texts(embed):
    """(limit, name, text) for each part of an embed that has text, in reading order."""
    parts = [
        (256, "author", embed.get("author", {}).get("name")),
        (256, "title", embed.get("title")),
        (4096, "description", embed.get("description")),
    ]
    for field in embed.get("fields", ()):
        parts += [(256, "field name", field["name"]), (1024, "field value", field["value"])]
    parts.append((2048, "footer", embed.get("footer", {}).get("text")))
    return (part for part in parts if part[2])


def check_message(message):
    if not (message.content.strip() or message.embeds or message.files or message.components):
        raise faults.Refused(faults.EMPTY_MESSAGE)
    at_most(2000, "content", message.content)
    at_most(25, "nonce", message.nonce)
    at_most(10, "attachments", message.files)
    if any(len(file.data) > MAX_FILE_BYTES for file in message.files):
        raise faults.Refused(faults.TOO_LARGE)
    _check_embeds(message.embeds)
    _check_components(message.components)


def check_choices(choices):
    at_most(25, "choices", choices)
    for choice in choices:
        at_most(100, "choice name", choice["name"])
        at_most(100, "choice value", str(choice["value"]))


def _check_embeds(embeds):
    at_most(10, "embeds", embeds)
    for embed in embeds:
        at_most(25, "fields", embed.get("fields"))
    parts = [part for embed in embeds for part in embed_texts(embed)]
    for part in parts:
        at_most(*part)
    at_most(6000, "the text of all embeds", "".join(text for _, _, text in parts))


def _check_components(rows):
    at_most(5, "component rows", rows)
    custom_ids = []
    for row in rows:
        at_most(5, "a component row", row["components"])
        for item in row["components"]:
            at_most(80, "label", item.get("label"))
            at_most(100, "custom_id", item.get("custom_id"))
            at_most(25, "options", item.get("options"))
            if "custom_id" in item:
                custom_ids.append(item["custom_id"])
    if len(set(custom_ids)) < len(custom_ids):
        raise faults.Refused(faults.INVALID_BODY, "a custom_id is used twice")
