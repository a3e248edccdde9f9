"""From each released format of the game document to the next, on plain JSON. A released step is never changed."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def _conditions_from_fields(c: Json, rules: str) -> list[Json]:
    """Format 1 had a block of fields for each rule set."""
    found = [{"is": "deadline", **deadline} for deadline in c.pop("deadlines", [])]
    if c.pop("stabilised", False):
        found.append({"is": "stabilised"})
    if relief := c.pop("relief", 0):
        found.append({"is": "shock_relief", "volume": relief})

    replaced = max(0, c.pop("total_lost", 0) - c.get("lost", 0))
    given = {"saline": c.pop("saline_given", 0), "plasma": c.pop("plasma_given", 0)}
    if rules == "twilight" and (replaced or any(given.values())):
        found.append({"is": "blood_replaced", "total": replaced, **given})
    if level := c.pop("chest_level", 0):
        found.append({"is": "chest_level", "level": level})
    out = {"until": c.pop("out_until", None), "must_rouse": c.pop("must_rouse", False)}
    if out["until"] is not None:
        found.append({"is": "out_of_action", **out})
    clamp = {"until": c.pop("clamped_until", 0), "spent": c.pop("clamp_spent", 0)}
    if any(clamp.values()):
        found.append({"is": "haemostats", **clamp})
    dose = {
        "until": c.pop("dosed_until", None),
        "activity": c.pop("activity", "resting"),
        "paused": c.pop("exertion_left", {}),
    }
    if dose["until"] is not None:
        found.append({"is": "dose", **dose})
    if exertion := c.pop("exertion", None):
        found.append({"is": "exertion", **exertion})
    for location, part in c.get("parts", {}).items():
        if (due := part.pop("reopens_at", None)) is not None:
            found.append({"is": "loose_dressing", "location": location, "due": due})
    return sorted(found, key=lambda condition: condition["is"])


def _spells_from_tally(part: Json) -> list[Json]:
    """Format 1 had one tally of blood for a location, and noted on each wound where it stood at that hit."""
    wounds = sorted(part.get("wounds", []) + part.get("closed", []), key=lambda wound: wound["number"])
    marks = [*(wound.pop("bled_before", 0) for wound in wounds), part.pop("bled", 0)]
    for wound in wounds:
        wound.pop("was_bleeding", None)
    last = len(wounds) - 1
    stretches = [n for n in range(len(wounds)) if marks[n + 1] > marks[n] or (n == last and part.get("flow"))]
    return [
        {
            "wounds": {str(w["number"]): w["hit"] for w in wounds[: n + 1] if w["points"] or not part.get("flow")},
            "bled": max(0, marks[n + 1] - marks[n]),
        }
        for n in stretches[-8:]
    ]


def _to_format_2(game: Json) -> None:
    game["made_secret"] = {}
    for c in game["characters"]:
        c["conditions"] = _conditions_from_fields(c, game["rules"])
        c["blocks"] = c.pop("bars", [])[-200:]
        if c.get("visibility") != "player":
            c["side"] = "foes"
        if c.get("visibility") in ("veiled", "hidden"):
            game["made_secret"][c["id"]] = c["visibility"]
        for part in c.get("parts", {}).values():
            part["spells"] = _spells_from_tally(part)
            part["bleeding_level"] = part.get("level", 0)
            part["maimed_by"] = part.get("maimed_by", [])[-2_000:]
        if (drip := c.get("drip")) and drip.pop("stocked", False):
            drip["sources"] = [None] * min(drip["units"], 20)


def _health_from_fields(holder: Json) -> None:
    """Gather the medical fields, which format 2 had on the character or the checkpoint itself."""
    fields = (
        "parts",
        "lost",
        "expander",
        "blood_since",
        "plasma_since",
        "trail",
        "conditions",
        "death",
        "treatments",
        "blocks",
        "tried_today",
        "drip",
    )
    health = holder["health"] = {field: holder.pop(field) for field in fields if field in holder}
    for part in health.get("parts", {}).values():
        part["bleed_rate"] = part.pop("flow", None)
        part["bleed_periods"] = part.pop("spells", [])


def _cap_mass(c: Json) -> None:
    """A mass worked out from SIZ now stops at 10,000 kg. The share of blood that is missing stays as it was."""
    sheet = c["sheet"]
    if not sheet.get("mass") and 70 <= (sheet.get("siz") or 0) <= 100:
        for field in ("lost", "expander"):
            c[field] = int(c.get(field, 0) * 10_000 / (25 * 2 ** (sheet["siz"] / 8)))
        c["checkpoint"] = None
        c["trail"] = []


def _to_format_3(game: Json) -> None:
    for c in game["characters"]:
        if game["rules"] == "morrow":
            _cap_mass(c)
        _health_from_fields(c)
        if c.get("checkpoint"):
            _health_from_fields(c["checkpoint"])


STEPS: dict[int, Callable[[Json], None]] = {1: _to_format_2, 2: _to_format_3}  # by the format that each reads
