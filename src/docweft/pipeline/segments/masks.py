"""Short tokens that stand in for text which an engine must copy."""

from collections.abc import Mapping

import regex

from docweft.document import Edit, Span, apply_edits


def find_mask(mask: str, text: str) -> list[Span]:
    """Engines change a mask's case, and join it to a compound."""
    pattern = rf"{regex.escape(mask)}(?!\d)|(?<![A-Za-z]){regex.escape(mask.lower())}(?!\d)"
    if mask.isdecimal():
        pattern = rf"(?<![\dXQZxqz]){mask}(?!\d)"  # the count 1 is no part of X1
    return [Span(*match.span()) for match in regex.finditer(pattern, text)]


def name_like_masks(text: str) -> list[str]:
    """Masks that `text` does not hold, for a second try: where X1 is lost, ZXA mostly is not."""
    return [f"ZX{letter}" for letter in "ABCDEFGHJKLMNPRSTUVW" if f"ZX{letter}" not in text]


def unmasked(text: str, words: Mapping[str, str]) -> str | None:
    """`text` with each mask's words in its place; None unless each mask is there exactly once."""
    places = {mask: find_mask(mask, text) for mask in words}
    if any(len(found) != 1 for found in places.values()):
        return None
    return apply_edits(text, [Edit(found[0], words[mask]) for mask, found in places.items()])
