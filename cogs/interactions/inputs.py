"""What a person picked, typed or attached, read from an interaction's payload."""

from collections.abc import Iterable, Iterator
from typing import Any

from discord import ComponentType

from cogs.ui.layout import NEXT_PAGE


class Inputs:
    def __init__(self, data: Any) -> None:
        self._resolved = data.get("resolved", {})
        self.values: list[str] = list(data.get("values", ()))
        """What was picked in a menu."""
        self.next_page = NEXT_PAGE in self.values
        self.choice = "".join(self.values[:1]).removeprefix("=")
        """The value of the one choice picked in a menu."""
        self.number = int(self.choice) if self.choice.isdecimal() and len(self.choice) < 16 else 0
        """The number that was picked in a menu, or 0 for anything else."""
        parts = list(_form_parts(data.get("components", ())))
        self.submitted: dict[str, Any] = {
            one["custom_id"]: one.get("values", one.get("value")) for one in parts
        }
        """A form's inputs by custom id: text, or a list of picks."""
        texts = (one.get("value") for one in parts if one["type"] == ComponentType.text_input.value)
        self.typed = "\n".join(filter(None, texts))
        """All that was in a form's text boxes, each starting a line."""
        self.options: list[dict[str, Any]] = data.get("options", [])
        """A slash command's options as Discord sent them, from beneath any subcommands."""
        while self.options and "value" not in self.options[0]:
            self.options = self.options[0].get("options", [])

    def text(self, field: str) -> str:
        """Return what was typed in a form's field, which is empty if the form had no such field."""
        return str(self.submitted.get(field) or "")

    def members(self) -> dict[int, str]:
        """Return the display name of each member picked in a menu, by id."""
        return {
            int(key): self._resolved.get("members", {}).get(key, {}).get("nick")
            or user.get("global_name")
            or user["username"]
            for key, user in self._resolved.get("users", {}).items()
            if key in self.values
        }

    def file(self, field: str) -> dict[str, Any] | None:
        """Return the attachment in a form's field."""
        return self._resolved["attachments"][ids[0]] if (ids := self.submitted.get(field)) else None


def _form_parts(components: Iterable[Any]) -> Iterator[Any]:
    for part in components:
        if "custom_id" in part:
            yield part
        yield from _form_parts([part["component"]] if "component" in part else part.get("components", []))
