"""What `fix` changed, as a diff."""

import re
from collections.abc import Iterable
from difflib import unified_diff

from docweft.formats.content import Content
from docweft.pipeline.review.fixing import Correction

_ZIP = b"PK\x03\x04"
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def differences(name: str, old: bytes, new: bytes, corrections: Iterable[Correction]) -> str:
    """A unified diff. A zip container has no lines, so its changed sentences stand in for them."""
    if old == new:
        return ""
    if old.startswith(_ZIP):
        hunks = (
            f"@@ segment {each.segment} @@\n-{each.before}\n+{each.after}\n"
            for each in corrections
            if each.file == name
        )
        return f"--- {name}\n+++ {name}\n{''.join(hunks)}"
    before, after = (_LINE.findall(Content(data, name).text) for data in (old, new))
    lines = unified_diff(before, after, name, name, n=1)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
