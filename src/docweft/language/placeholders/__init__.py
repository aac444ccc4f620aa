"""Finds the parts of a text that must reach its translation as they are.

Shielding, checking and mending all read a string through `parse`, in the syntaxes that `syntaxes_of` gives
for its source.
"""

from docweft.language.placeholders.parts import Placeholder, PlaceholderKind
from docweft.language.placeholders.reading import find_placeholders, parse, syntaxes_of

__all__ = ["Placeholder", "PlaceholderKind", "find_placeholders", "parse", "syntaxes_of"]
