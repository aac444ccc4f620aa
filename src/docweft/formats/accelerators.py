"""The mark before the letter that opens a menu item from the keyboard: `&File`, `_File`, `文件(_F)`."""

import re
from collections.abc import Iterable, Sequence

from docweft.document import Edit, Segment, Span
from docweft.formats.first_release import is_first_release

_ACCELERATED = {mark: re.compile(rf"(?:^|\s){mark}[A-Z][a-z]|\({mark}[A-Z]\)") for mark in "&_"}
_LONGEST_LABEL = 60
_CODE = re.compile(r"%\(\w+\)\w|%[!-~]+|\{[^}]*\}|<[^>]*>|\$\w+|&#?\w+;|\\.")
_TYPED_WITH_OTHER_KEYS = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_ENDING = re.compile(r"\s?(?:\.\.\.|…|[:：])?\Z")


def accelerator_marks(messages: Iterable[str]) -> str:
    """Which of `&File` and `_File` a catalogue uses."""
    return "".join(
        {mark: None for message in messages for mark, label in _ACCELERATED.items() if label.search(message)}
    )


def declare_accelerators(segments: Sequence[Segment]) -> None:
    """For formats that leave the mark in the text."""
    if "&" in accelerator_marks(segment.text.plain for segment in segments):
        for segment in segments:
            if accelerator_in(segment.text.plain, "&"):
                segment.accelerator = "&"


def accelerator_in(message: str, marks: str) -> Span | None:
    """What to take out to read a label's words: the mark, or all of `(_F)`."""
    for mark in marks if len(message) <= _LONGEST_LABEL else "":
        if (appended := re.search(rf"\({mark}[A-Z\d]\)", message)) and not is_first_release():
            return Span(*appended.span())
        found = re.search(rf"(?<![A-Z]){mark}(?=[^\W\d_])(?!\w+;)|(?<=[A-Z]){mark}(?=[a-z])(?!\w+;)", message)
        is_in_code = mark == "_" and bool(re.search(r"(?:[{%$`/]|\w\()\S*_|_\w*[(.]\w", message))
        if is_first_release():
            is_in_code = bool(re.search(r"[{(%$`/]\S*_|_\w*[(.]\w", message))
        if found and message.count(mark) == 1 and not is_in_code:
            return Span(*found.span())
    return None


def accelerated(words: str, message: str, accelerator: Span) -> list[Edit]:
    """Gives a translation the accelerator of its `message`: on the same letter, or else the first.

    Chinese, Japanese and Korean are not typed letter by letter, so they get the source's letter in brackets.
    """
    written = message[accelerator.start :].removeprefix("(")
    mark, letter = written[0], written[1]
    if _TYPED_WITH_OTHER_KEYS.search(words) and (ending := _ENDING.search(words)):
        return [Edit(Span(ending.start(), ending.start()), f"({mark}{letter.upper()})")]
    hidden = _CODE.sub(lambda match: " " * len(match[0]), words)
    for pattern in (rf"\b{letter}", letter, "[a-z]", r"[^\W\d_]"):
        if found := re.search(pattern, hidden, re.IGNORECASE):
            return [Edit(Span(found.start(), found.start()), mark)]
    return []
