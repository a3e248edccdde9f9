"""What the readers of stat blocks share: a creature's name, and other games' hit locations."""

import re
import statistics

from bot import names
from bot.errors import quote
from bot.normalize import plain
from bot.readers import cells
from bot.readers.entries import ATTRIBUTES, Entry, Reading, split_count

HUMAN = ("right_leg", "left_leg", "abdomen", "chest", "right_arm", "left_arm", "head")  # in the books' order
_SIDE = r"(?:right|left|rt|lt|r|l)\b\.? ?"
_END = r"(?:hind|rear|back|front|fore)"
LOCATION = (
    rf"(?:{_END} (?:right|left)(?: leg)?|(?:{_SIDE}|[rl](?=[hf]\b))(?:(?:{_END}|h|f)[ .-]{{0,2}})?(?:leg|limb|paw)"
    rf"|{_SIDE}(?:arm|wing|{_END})|head|chest|abdomen|(?:fore|hind)[ -]?q(?:uarters?|trs?)?|torso)"
)


def named(place: str, text: str) -> Entry:
    name, count = split_count(text.strip())
    return Entry(place, names.name(names.fitted(name)), count)


def _ours(name: str) -> tuple[list[str], str]:
    """The locations that go by another game's name, and the body that the name belongs to."""
    if not re.fullmatch(LOCATION, name):
        return [], ""
    if name in HUMAN or name == "torso":
        return ["chest", "abdomen"] if name == "torso" else [name], ""
    if "q" in name:
        return ["chest" if name.startswith("fore") else "abdomen"], "quadruped"
    side = "left" if name.startswith("l") or "left" in name else "right"
    if name.endswith(("wing", "arm")):
        return [f"{side}_arm"], "bird" if name.endswith("wing") else "human"
    return ([f"{side}_arm"], "quadruped") if "f" in name.replace("left", "") else ([f"{side}_leg"], "")


def located(entry: Entry, armor: dict[str, str], reading: Reading) -> dict[str, str]:
    """Armour by our locations, from armour by a block's own. Arms come before forelegs, and those before wings."""
    found: dict[str, str] = {}
    order = ("", "human", "quadruped", "bird")
    placed = sorted(((name, *_ours(plain(name))) for name in armor), key=lambda each: order.index(each[2]))
    for name, locations, _body in placed:
        if not locations or locations[0] in found:
            reading.left_out.append(f"the location {quote(name)} of {quote(entry.name)}")
        else:
            found |= dict.fromkeys(locations, armor[name])
    bodies = [body for _, _, body in placed if body]
    if bodies and "human" not in bodies:
        entry.values["body"] = bodies[0]
    hide = len(set(armor.values())) == 1 and len(armor) > max(1, len(found))  # on a body of another shape
    return dict.fromkeys(HUMAN, next(iter(armor.values()))) if hide else found


def put_armor(entry: Entry, armor: dict[str, str]) -> None:
    """The commonest figure is kept as a sheet would have it, so that /character edit changes it as usual."""
    *body, head = (armor.get(location, "0") for location in HUMAN)
    usual = min(statistics.multimode(body))
    odd = {location: text for location, text in zip(HUMAN, body, strict=False) if text != usual}
    for field, text in {"armor": usual, "helmet": head, **odd}.items():
        cells.put(entry, cells.Cell(field, "armour", text))


def add(reading: Reading, entry: Entry) -> None:
    """Only what has a body to wound: a spirit has neither CON nor SIZ."""
    entry.values = {field: value for field, value in entry.values.items() if value or field not in ATTRIBUTES}
    entry.supplied &= entry.values.keys()
    if entry.values.keys() & {"con", "siz"}:
        reading.add(entry)
        reading.note_count(entry)
    else:
        reading.left_out.append(f"{quote(entry.name)}, which has no CON or SIZ")
