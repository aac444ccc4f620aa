"""All that a reviser has done to a translation, as data that can be stored, compared and taken back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from docweft.document import Edit
from docweft.errors import InputError
from docweft.formats.revising import State


class ConflictError(InputError):
    """A step was based on something that has changed since."""


@dataclass(frozen=True)
class Decisions:
    """Sentences are counted through the whole file."""

    edits: Mapping[int, list[Edit]] = field(default_factory=dict)
    """Of the sentences as the file has them."""
    tags: Mapping[int, list[tuple[int, str]]] = field(default_factory=dict)
    """The offset and the key of each tag in an edited sentence. Without this, tags follow their words."""
    states: Mapping[int, State] = field(default_factory=dict)
    notes: Mapping[int, str] = field(default_factory=dict)
    dismissed: Mapping[str, bool] = field(default_factory=dict)
    """By the finding's id."""
    renderings: Mapping[str, str] = field(default_factory=dict)
    """By source term. They count as glossary entries."""

    def with_values(self, **values: Mapping[Any, Any]) -> "Decisions":
        """None removes a key."""
        merged = {name: {**getattr(self, name), **some} for name, some in values.items() if some}
        kept: dict[str, Any] = {
            name: {key: one for key, one in some.items() if one is not None} for name, some in merged.items()
        }
        return replace(self, **kept)

    def differences(self, other: "Decisions", *names: str) -> set[Any]:
        """The keys whose values differ, in the named fields."""
        both = ((getattr(self, name), getattr(other, name)) for name in names)
        return {
            key
            for own, others in both
            if own is not others
            for key in {*own, *others}
            if own.get(key) != others.get(key)
        }

    def reverted(self, done: "Decisions", before: "Decisions") -> "Decisions":
        """Without the step from `before` to `done`, and with all that others did meanwhile."""
        reworded = done.differences(before, "edits", "tags")
        is_overtaken = bool(reworded & self.differences(done, "edits", "tags", "states"))
        values = {}
        for name in (one.name for one in fields(self)):
            keys = done.differences(before, name)
            is_overtaken |= bool(keys & self.differences(done, name))
            values[name] = {key: getattr(before, name).get(key) for key in keys}
        if is_overtaken:
            raise ConflictError("that step stays: another tab has changed the same place since")
        return self.with_values(**values)
