"""Random play, from a seed, for the property tests that go through the real commands."""

PLACES = ["head", "chest", "abdomen", "left_arm", "right_leg"]


def hit(rng, rules, name):
    amount = rng.choice(["1", "2", "4", "6", "1d6+3"] if rules == "morrow" else ["3", "6", "11", "21", "4d6"])
    options = {
        "character": name,
        "amount": amount,
        "type": rng.choice(["impaling", "impaling", "slashing", "buffeting"]),
    }
    return "ref", "damage", options | ({"location": rng.choice(PLACES)} if rng.random() < 0.7 else {})


def treatment(rng, rules, name):
    commands = ["medkit", "medicine", "stabilize"] if rules == "morrow" else ["surgery", "painkiller"]
    command = rng.choice(["firstaid", "firstaid", "ivdrip", *commands])
    extra = {"fluid": rng.choice(["saline", "plasma", "blood", "stop"]), "units": 2} if command == "ivdrip" else {}
    return "bob", command, {"patient": name, **extra}


def time(rng):
    return rng.choice(
        [
            ("ref", "round next", {}),
            ("ref", "round next", {}),
            ("ref", "round next", {"count": rng.randint(2, 30), "force": True}),
            ("ref", "round skip", {"duration": rng.choice(["2m", "1h", "2d"]), "force": rng.random() < 0.5}),
            ("ref", "round finish", {"force": True}),
        ]
    )


def ruling(rng, name):
    command, extra = rng.choice(
        [
            ("heal", {"amount": "3"}),
            ("blood", {"lost": rng.randint(0, 35)}),
            ("strike", {"wound": rng.randint(1, 3)}),
            *((each, {}) for each in ("staunch", "wake", "kill", "revive", "interrupt", "reset")),
        ]
    )
    return "ref", f"referee {command}", {"character": name, **extra}


def action(rng, rules, names):
    """Who types which command, with which options."""
    name = rng.choice(names)
    return rng.choice(
        [hit(rng, rules, name)] * 3 + [treatment(rng, rules, name)] * 3 + [time(rng)] * 2 + [ruling(rng, name)]
    )


async def play(table, step):
    who, command, options = step
    return await getattr(table, who).attempt(command, **options)
