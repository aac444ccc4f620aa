"""The entries of a gettext catalogue, with the place of each of their strings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from docweft.document import Span
from docweft.formats.content import Content

ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|(.))")
_STRING = r'"((?:[^"\\]++|\\.)*+)"'
_LINE = re.compile(
    rf"[ \t]*+(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{{1,2}}\])?)?((?:[ \t]*+{_STRING})++)[ \t]*+(?:#.*)?"
)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}
_ESCAPES = str.maketrans(
    {"\\": "\\\\", '"': '\\"'} | {value: f"\\{name}" for name, value in _CONTROLS.items()}
)


@dataclass
class Field:
    """A keyword with the quoted strings after it."""

    span: Span
    strings: list[Span] = field(default_factory=list)

    def value(self, content: Content) -> str:
        return "".join(ESCAPE.sub(unescaped, string.of(content.text)) for string in self.strings)


@dataclass
class Entry:
    fields: dict[str, Field] = field(default_factory=dict)
    flags: Span | None = None
    """The line `#, ...`, from its comma on."""
    flags_at: int | None = None
    """Where that line would go."""
    flag_names: list[str] = field(default_factory=list)
    previous: list[Span] = field(default_factory=list)
    """The lines `#| ...`, with the source that a fuzzy translation was made for."""
    comments: list[str] = field(default_factory=list)
    """The programmer's, from the lines `#. ...`."""
    remarks: list[str] = field(default_factory=list)
    """The translator's: the whole lines `# ...`."""
    start: int | None = None

    @property
    def translations(self) -> list[Field]:
        return [each for keyword, each in self.fields.items() if keyword.startswith("msgstr")]


def unescaped(match: re.Match[str]) -> str:
    if match[3]:
        return _CONTROLS.get(match[3], match[3])
    return chr(int(match[1], 8) if match[1] else int(match[2], 16))


def escape_string(words: str) -> str:
    return words.translate(_ESCAPES)


def read_entries(content: Content) -> Iterator[Entry]:
    """The entries that are in use; obsolete ones are comments."""
    entry, last = Entry(), None
    for line in content.lines():
        written = line.of(content.text).strip()
        match = _LINE.fullmatch(content.text, *line)
        if written and not match and written[0] != "#":
            raise content.error(line.start, "expected a PO keyword and a string in quotation marks")
        keyword = match and match[1]
        if entry.translations and (written[:1] == "#" or keyword in ("msgctxt", "msgid")):
            yield entry
            entry, last = Entry(), None
        if written and entry.start is None:
            entry.start = line.start
        if written.startswith("#~"):
            entry.flags, entry.flags_at, entry.flag_names, entry.previous = None, None, [], []
            entry.comments, entry.remarks, entry.start = [], [], None
        elif written[:2] in ("#", "# "):
            entry.remarks.append(written)
        elif written.startswith("#."):
            entry.comments.append(written[2:].strip())
        elif written.startswith("#,"):
            entry.flags = Span(content.text.index(",", line.start), line.end)
            entry.flag_names += (flag.strip() for flag in written[2:].split(","))
        elif entry.flags_at is None and (keyword or written.startswith("#|")):
            entry.flags_at = line.start
        if written.startswith("#|"):
            entry.previous.append(line)
        if not match:
            continue
        if keyword:
            if keyword not in _expected(entry):
                raise content.error(line.start, f"expected {' or '.join(_expected(entry))}, found {keyword}")
            last = entry.fields[keyword] = Field(line)
        if last is None:
            raise content.error(line.start, "a string has no keyword before it")
        last.strings += [
            Span(*each.span(1)) for each in re.compile(_STRING).finditer(content.text, *match.span(2))
        ]
        last.span = Span(last.span.start, line.end)
    if entry.translations:
        yield entry
    elif last:
        raise content.error(last.span.start, "the last entry has no msgstr")


def _expected(entry: Entry) -> tuple[str, ...]:
    if "msgid" not in entry.fields:
        return ("msgid",) if entry.fields else ("msgid", "msgctxt")
    if "msgid_plural" in entry.fields:
        return (f"msgstr[{len(entry.translations)}]",)
    return ("msgid",) if entry.translations else ("msgstr", "msgid_plural")
