"""Variables, tags, code and addresses must reach the translation, and the program must still read it."""

from docweft.discourse.placeholders.phenomenon import Placeholders, placeholder_faults

__all__ = ["Placeholders", "placeholder_faults"]
