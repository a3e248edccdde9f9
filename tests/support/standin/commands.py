"""The registered application commands, and what Discord's client makes of one that a user types."""

from tests.support.standin import faults, limits
from tests.support.standin.messages import File
from tests.support.standin.wire import read_body, respond
from tests.support.standin.world import BOT_USER, Channel, Role, User, snowflake

SUBCOMMAND, GROUP = 1, 2
OPTION_TYPES = {3: str, 4: int, 5: bool, 6: User, 7: Channel, 8: Role, 9: (User, Role), 10: (int, float), 11: File}
CHANNEL_TYPES = {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}  # In Discord's request schema. Its docs add 16.
MAX_INTEGER = 2**53 - 1


class Commands:
    def __init__(self):
        self.registered = []
        self.puts = 0
        self.fault = None  # The answer to every sync, if set.
        self.get_fault = None  # And to every request for the list.
        self.uploads = {}  # Files given as options, by id.

    async def get(self, request):
        if self.get_fault:
            raise faults.Refused(self.get_fault)
        return respond(self.registered)

    async def put(self, request):
        commands = (await read_body(request)).data
        if self.fault:
            raise faults.Refused(self.fault)
        limits.at_most(100, "commands", commands)
        ids = {command["name"]: command["id"] for command in self.registered}
        self.registered = [_stored(command, ids.get(command["name"]) or str(snowflake())) for command in commands]
        self.puts += 1
        return respond(self.registered)

    def invocation(self, name, values, origin, focused=None):
        """An interaction's `data` for a command such as "round next". ValueError if the client would not send it."""
        path = self._find(name)
        declared = {option["name"]: option for option in path[-1].get("options", ())}
        if unknown := values.keys() - declared.keys():
            raise ValueError(f"/{name} has no option {sorted(unknown)}")
        if focused is None:
            if missing := [key for key, option in declared.items() if option.get("required") and key not in values]:
                raise ValueError(f"/{name} requires {missing}")
            for key, value in values.items():
                _check_value(declared[key], value)
        elif not declared[focused].get("autocomplete"):
            raise ValueError(f"/{name} does not complete {focused}")

        resolved = {}
        options = [
            {"name": key, "type": declared[key]["type"], "value": self._resolve(value, resolved, origin)}
            | ({"focused": True} if key == focused else {})
            for key, value in values.items()
        ]
        for level in reversed(path[1:]):
            options = [{"name": level["name"], "type": level["type"], "options": options}]
        return {"id": path[0]["id"], "name": path[0]["name"], "type": 1, "options": options, "resolved": resolved}

    def _find(self, name):
        path, candidates = [], self.registered
        for word in name.split():
            found = next((candidate for candidate in candidates if candidate["name"] == word), None)
            if found is None:
                raise ValueError(f"/{name} is not registered")
            path.append(found)
            candidates = [option for option in found.get("options", ()) if option["type"] in (SUBCOMMAND, GROUP)]
        if candidates:
            raise ValueError(f"/{name} needs a subcommand")
        return path

    def _resolve(self, value, resolved, origin):
        match value:
            case User():
                member = value.member_payload()
                entries = {"users": member.pop("user"), "members": member}
            case Role():
                entries = {"roles": value.payload()}
            case Channel():
                entries = {"channels": value.payload() | {"permissions": str(value.app_permissions)}}
            case File():
                self.uploads[value.id] = value
                entries = {"attachments": value.payload(origin)}
            case _:
                return value
        for kind, payload in entries.items():
            resolved.setdefault(kind, {})[str(value.id)] = payload
        return str(value.id)


def _stored(command, command_id):
    """A command as Discord hands it back, which is not as it was sent: ids and defaults in, empty fields out."""
    permissions = command.get("default_member_permissions")
    return _trimmed(command) | {
        "id": command_id,
        "application_id": str(BOT_USER.id),
        "version": str(snowflake()),
        "default_member_permissions": None if permissions is None else str(permissions),
        "dm_permission": command.get("dm_permission", True),
        "nsfw": command.get("nsfw", False),
        "contexts": command.get("contexts"),
        "integration_types": command.get("integration_types") or [0],
    }


def _trimmed(node):
    limits.at_most(32, "name", node["name"])
    limits.at_most(100, "description", node.get("description"))
    limits.at_most(25, "options", node.get("options"))
    limits.check_choices(node.get("choices", ()))
    if unknown := set(node.get("channel_types", ())) - CHANNEL_TYPES:
        raise faults.Refused(faults.INVALID_BODY, f"there is no channel type {unknown}")
    node = node | {"options": [_trimmed(option) for option in node.get("options", ())]}
    return {key: value for key, value in node.items() if not (value is None or value is False or value == [])}


def _check_value(option, value):
    valid = isinstance(value, OPTION_TYPES[option["type"]])
    if valid and "choices" in option:
        valid = any(choice["value"] == value for choice in option["choices"])
    elif valid and isinstance(value, str):
        valid = option.get("min_length", 0) <= len(value) <= option.get("max_length", 6000)
    elif valid and isinstance(value, int | float):
        valid = option.get("min_value", -MAX_INTEGER) <= value <= option.get("max_value", MAX_INTEGER)
    if not valid:
        raise ValueError(f"Discord's client would not send {value!r} for {option}")
