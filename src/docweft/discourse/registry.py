"""Every phenomenon, in the order in which their edits are applied."""

from pkgutil import resolve_name

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Phenomenon

_CLASSES = (
    "placeholders:Placeholders",
    "omission.phenomenon:Omission",
    "memory:Remembered",
    "terms.following:HumanTerms",
    "terms.phenomenon:Terms",
    "sense:Sense",
    "address:Address",
    "people:People",
    "pronouns:Pronouns",
    "it.phenomenon:It",
    "connectives.phenomenon:Connectives",
    "tense.phenomenon:Tense",
    "agreement.phenomenon:Agreement",
    "repeats:Repeats",
    "typography:Typography",
    "length:Length",
    "tightness:Tightness",
    "consistency:Consistency",
    "readability:Readability",
)


def phenomena(brief: Brief) -> list[Phenomenon]:
    """New instances, for one document or for the parts of one."""
    return [resolve_name(f"docweft.discourse.{name}")(brief) for name in _CLASSES]
