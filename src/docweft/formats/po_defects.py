"""What `msgfmt --check` refuses in an entry, apart from its format string; and lost accelerators."""

from collections.abc import Iterator, Mapping

from docweft.document import Defect
from docweft.formats.accelerators import accelerator_in
from docweft.formats.content import Content
from docweft.formats.po_plurals import parse_plurals
from docweft.formats.po_syntax import ESCAPE, Entry, Field

_ESCAPED_LETTERS = 'ntbrfva\\"'


class Inspector:
    """Serves the entries of one catalogue, in their order."""

    def __init__(self, content: Content, entries: list[Entry], header: Mapping[str, str], marks: str) -> None:
        self._content, self._header, self._marks = content, header, marks
        self._plurals = parse_plurals(header.get("Plural-Forms", ""))
        self._first: dict[tuple[str, ...], Field] = {}
        self._has_told_of_header = False
        plurals = [
            each for each in entries if "msgid_plural" in each.fields and each.translations[0].value(content)
        ]
        # Where all entries have the same wrong number of forms, one change to the header may mend them.
        self._miscounted = plurals[:1] if len({len(each.translations) for each in plurals}) == 1 else None

    def defects(self, entry: Entry, index: int, source: Field) -> Iterator[Defect]:
        """Of one form, which translates `source`. Those of the entry as a whole go to its first."""
        if not index:
            yield from (Defect("catalogue", message) for message in self._of_entry(entry))
        target = entry.translations[index].value(self._content) if index < len(entry.translations) else ""
        if not target:
            return
        message = entry.fields["msgid"].value(self._content)
        for verb, edge in (("begin", slice(1)), ("end", slice(-1, None))):
            if (message[edge] == "\n") != (target[edge] == "\n"):
                told = f"{verb}s with \\n, but its translation does not"
                if target[edge] == "\n":
                    told = f"does not {verb} with \\n, but its translation does"
                yield Defect("end-newline", f"the source {told}")
        message = source.value(self._content)
        if accelerator := accelerator_in(message, self._marks):
            mark = accelerator.of(message).lstrip("(")[0]
            if mark not in target:
                yield Defect("accelerator", f"the accelerator {mark} is missing", breaks_build=False)

    def _of_entry(self, entry: Entry) -> Iterator[str]:
        content, own = self._content, entry.fields["msgid"]
        key = tuple(
            entry.fields[name].value(content) for name in ("msgctxt", "msgid") if name in entry.fields
        )
        if (first := self._first.setdefault(key, own)) is not own:
            yield f"the same message is defined at line {content.line_at(first.span.start)}"
        for string in (string for field in entry.fields.values() for string in field.strings):
            for escape in ESCAPE.finditer(content.text, *string):
                if escape[3] and escape[3] not in _ESCAPED_LETTERS:
                    yield f"{escape[0]} is no escape; a backslash is written \\\\"
        if not entry.translations[0].value(content):
            return
        needs_rule = "msgid_plural" in entry.fields or "Plural-Forms" in self._header
        if (not self._header or (needs_rule and not self._plurals)) and not self._has_told_of_header:
            self._has_told_of_header = True
            yield "the header has no valid Plural-Forms" if self._header else "the catalogue has no header"
        if "msgid_plural" not in entry.fields:
            return
        one, many = own.value(content), entry.fields["msgid_plural"].value(content)
        if any((one[edge] == "\n") != (many[edge] == "\n") for edge in (slice(1), slice(-1, None))):
            yield "msgid and msgid_plural do not both begin, or both end, with \\n"
        is_told = self._miscounted and entry is not self._miscounted[0]
        if self._plurals and len(entry.translations) != self._plurals.forms and not is_told:
            count = len(entry.translations)
            yield f"the header has nplurals={self._plurals.forms}, but this entry has {count} form(s)"
