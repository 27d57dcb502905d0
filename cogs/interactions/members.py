"""The answer to a menu of members."""

from typing import Any

from cogs.interactions.call import Call


def picked_members(call: Call) -> dict[int, str]:
    """Return each picked member's display name, by id."""
    data: Any = call.interaction.data
    resolved = data.get("resolved", {})
    return {
        int(key): resolved.get("members", {}).get(key, {}).get("nick")
        or user.get("global_name")
        or user["username"]
        for key, user in resolved.get("users", {}).items()
        if key in call.values
    }
