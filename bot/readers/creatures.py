"""What the readers of stat blocks share: a creature's row, its name, and other games' hit locations."""

import re

from bot import limits, names
from bot.errors import quote
from bot.normalize import plain
from bot.readers.rows import Cell, Reading, Row

HUMAN = ("right_leg", "left_leg", "abdomen", "chest", "right_arm", "left_arm", "head")  # in the books' order
_SIDE = r"(?:right|left|rt|lt|r|l)\b\.? ?"
LOCATION = (
    rf"(?:(?:{_SIDE}|[rl](?=[hf]\b))(?:(?:hind|rear|back|front|fore|h|f)[ .-]{{0,2}})?leg|{_SIDE}(?:arm|wing)"
    r"|head|chest|abdomen|(?:fore|hind)[ -]?q(?:uarters?|trs?)?|torso)"
)


def fitted(name: str, room: int = limits.NAME) -> str:
    """Shortened between words, keeping the number that tells it from its fellows."""
    clean = names.one_line(name[: 10 * limits.NAME], "name", 20 * limits.NAME)
    if len(clean) <= room:
        return clean
    numbered = re.search(r" #?([0-9]{1,3})\)?$", clean)
    number = f" {numbered[1]}" if numbered else ""
    head = clean[: room - len(number) + 1]
    cut = head.rpartition(" ")[0] if " " in head[room // 2 :] else head[:-1]
    if cut.count("(") > cut.count(")") and len(cut) + len(number) < room and not cut.endswith("("):
        return cut.rstrip(" ,;:-") + ")" + number
    return cut.rstrip(" ,;:-(") + number


def row_for(place: str, name: str) -> Row:
    return Row(place, [Cell("name", "name", fitted(name)), Cell("visibility", "visibility", "veiled")])


def _ours(name: str) -> tuple[list[str], str]:
    """The locations that go by another game's name, and the body that the name belongs to."""
    if not re.fullmatch(LOCATION, name):
        return [], ""
    side = "right" if name.startswith("r") else "left"
    if name.endswith("wing"):
        return [f"{side}_arm"], "bird"
    if name.endswith("arm"):
        return [f"{side}_arm"], "human"
    if name.endswith("leg"):
        return ([f"{side}_arm"], "quadruped") if re.search(r"(front|fore|f)\W*leg", name) else ([f"{side}_leg"], "")
    if name.startswith(("fore", "hind")):
        return ["chest" if name.startswith("fore") else "abdomen"], "quadruped"
    return ["chest", "abdomen"] if name == "torso" else [name], ""


def located(row: Row, armor: dict[str, str]) -> dict[str, str]:
    """Armour by our locations, from armour by a block's own. Arms come before forelegs, and those before wings."""
    found: dict[str, str] = {}
    order = ("", "human", "quadruped", "bird")
    placed = sorted(((name, *_ours(plain(name))) for name in armor), key=lambda each: order.index(each[2]))
    strange = []
    for name, locations, _body in placed:
        if not locations or locations[0] in found:
            strange.append(f"the location {quote(name)}")
        else:
            found |= dict.fromkeys(locations, armor[name])
    row.passed_over += strange
    bodies = [body for _, _, body in placed if body]
    if bodies and "human" not in bodies:
        row.cells.append(Cell("body", "body", bodies[0]))
    if len(set(armor.values())) == 1 and len(armor) > 1 and strange:  # a hide, on a body of another shape
        return dict.fromkeys(HUMAN, next(iter(armor.values())))
    return found


def armor_cells(armor: dict[str, str]) -> list[Cell]:
    """The same all over is kept as a sheet would have it, so that /character edit changes it as usual."""
    points = {armor.get(location, "0") for location in HUMAN}
    if len(points) > 1:
        return [Cell(location, "armour", text) for location, text in armor.items()]
    return [Cell(field, "armour", text) for text in points - {"0"} for field in ("armor", "helmet")]


def add(reading: Reading, row: Row) -> None:
    """Only what has a body to wound: a spirit has neither CON nor SIZ."""
    for cell in list(row.cells):
        if cell.field in ("con", "siz", "strength", "agl", "edu") and cell.text.isdecimal() and len(cell.text) < 9:
            unusable = int(cell.text) > limits.ATTRIBUTE and cell.field not in ("con", "siz")
            if unusable or not int(cell.text):
                row.cells.remove(cell)
                row.passed_over.append(f"{cell.label} {cell.text}")
    if any(cell.field in ("con", "siz") for cell in row.cells):
        reading.add(row)
    else:
        reading.passed_over.append(f"{quote(row.cells[0].text)}, which has no CON or SIZ")
