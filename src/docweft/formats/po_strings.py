"""What is special inside software strings: menu accelerators and the order of printf arguments."""

import re
from collections.abc import Iterable

_ACCELERATED = {mark: re.compile(rf"(?:^|\s){mark}[A-Z][a-z]") for mark in "&_"}
_DIRECTIVE = re.compile(r"%%|%[-+#0']*\d*(?:\.\d+)?(?:hh|ll|[hlLqjzt])?[diouxXeEfFgGaAcsp]")
_LONGEST_LABEL = 60


def accelerator_marks(messages: Iterable[str]) -> str:
    """Which of `&File` and `_File` a catalogue uses."""
    return "".join(
        {mark: None for message in messages for mark, label in _ACCELERATED.items() if label.search(message)}
    )


def accelerator_in(message: str, marks: str) -> str | None:
    """The mark with its letter, as `&F`, if the message is a label that has one."""
    for mark in marks if len(message) <= _LONGEST_LABEL else "":
        found = re.search(rf"(?<![A-Z]){mark}(?!\w+;)[^\W\d_]|(?<=[A-Z]){mark}(?!\w+;)[a-z]", message)
        if found and message.count(mark) == 1 and not re.search(r"[{(%$`/]\S*_|_\w*[(.]\w", message):
            return found[0]
    return None


def with_accelerator(words: str, accelerator: str) -> str:
    """Put the mark before the same letter if there is one, else before the first; never in a placeholder."""
    hidden = re.sub(
        r"%\(\w+\)\w|%\S+|\{[^}]*\}|<[^>]*>|\$\w+|&\w+;|\\.", lambda match: " " * len(match[0]), words
    )
    mark, letter = accelerator[0], accelerator[1]
    for pattern in (rf"\b{letter}", letter, "[a-z]", r"[^\W\d_]"):
        if found := re.search(pattern, hidden, re.IGNORECASE):
            return f"{words[: found.start()]}{mark}{words[found.start() :]}"
    return words


def with_numbered_arguments(source: str, translation: str) -> str:
    """`%s has %d` translated as `%d ... %s` would crash the program, so it becomes `%2$d ... %1$s`."""
    wanted, found = (
        [each for each in _DIRECTIVE.findall(text) if each != "%%"] for text in (source, translation)
    )
    if found == wanted or sorted(found) != sorted(wanted):
        return translation
    waiting = dict(enumerate(wanted, start=1))

    def numbered(match: re.Match[str]) -> str:
        if match[0] == "%%":
            return match[0]
        number = next(number for number, directive in waiting.items() if directive == match[0])
        return f"%{number}${waiting.pop(number)[1:]}"

    return _DIRECTIVE.sub(numbered, translation)
