"""The conventions of subtitle text: when a sentence goes on, and where its lines break."""

import re

LINE_LENGTH = 42
_LONGEST_PAUSE = 4.0
"""Seconds of silence after which a sentence is over, whatever its punctuation."""
_CLOSED = re.compile(r"""[.!?。！？؟।♪♫\])]["'”’»\s]*$""")
_TRAILS_OFF = re.compile(r"(?:\.\.\.|…|--)$")


def runs_on(text: str, following: str, pause: float, *, is_punctuated: bool) -> bool:
    """Whether a cue's last sentence goes on in the next. `is_punctuated` is said of the whole file."""
    if pause > _LONGEST_PAUSE or following[0] in "♪♫[(":
        return False
    goes_on_in_lower_case = following.lstrip(".… ")[:1].islower()
    if _TRAILS_OFF.search(text):
        return goes_on_in_lower_case
    if _CLOSED.search(text):
        return False
    is_sign = text.isupper() != following.isupper()
    return goes_on_in_lower_case or text[-1] in ",，、" or (is_punctuated and not is_sign)


def break_offsets(text: str, most_lines: int) -> list[int]:
    """The spaces at which to break, for lines of like length that end at a pause where they can."""
    lines = min(most_lines, -(-len(text) // LINE_LENGTH))
    spaces = [space.start() for space in re.finditer(r"(?<![«\s]) (?![!?:;»%\s])", text)]
    offsets, start = [], 0
    for left in range(lines, 1, -1):
        costs = {space: _cost(text, start, space, left) for space in spaces if space > start}
        if costs:
            offsets.append(min(costs, key=costs.__getitem__))
            start = offsets[-1] + 1
    return offsets


def _cost(text: str, start: int, space: int, lines: int) -> float:
    first, rest = space - start, (len(text) - space - 1) / (lines - 1)
    overflow = max(first - LINE_LENGTH, 0) + max(rest - LINE_LENGTH, 0)
    word = text[max(start, space - 5) : space].rpartition(" ")[2]
    pause = -30 if word[-1:] in ".!?" else -16 if word[-1:] in ",;:" else 10 if len(word) <= 3 else 0
    return abs(first - rest) + 20 * overflow + pause
