"""gettext catalogues and templates."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import cast

from docweft.document import Segment, Span, Text
from docweft.formats.bilingual import BilingualFile, Sides, bilingual_segment
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.po_plurals import Plurals, parse_plurals, plurals_of
from docweft.formats.po_strings import (
    accelerator_in,
    accelerator_marks,
    with_accelerator,
    with_numbered_arguments,
)
from docweft.formats.po_syntax import ESCAPE, Entry, Field, escape_string, read_entries, unescaped
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change, insertion, written_out
from docweft.formats.tags import GETTEXT_MODIFIERS, locale_of, serves

_CHARSET = re.compile(r'"Content-Type:[^"\n]*charset=([\w.:-]+)', re.IGNORECASE)
_SPECIAL = re.compile(rf"(?P<gap>(?:\\[nrt])+| {{3,}})|{ESCAPE.pattern}|[&_]")
_NOT_MESSAGES = ("translator-credits", "translator_credits", "Your names", "Your emails")


class PoFile(BilingualFile):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        charset = _CHARSET.search(content.text)
        content.honour(charset and charset[1])
        entries = list(read_entries(content))
        messages = [entry.fields["msgid"].value(content) for entry in entries]
        headers = (
            entry
            for entry, message in zip(entries, messages, strict=True)
            if not message and "msgctxt" not in entry.fields
        )
        self._header = next(headers, None)
        lines = self._header.translations[0].value(content).splitlines() if self._header else []
        self._settings = {
            name.strip(): value.strip() for name, _, value in (line.partition(":") for line in lines) if name
        }
        self.language = locale_of(self._settings.get("X-Source-Language"))
        self.translation_language = locale_of(
            self._settings.get("Language") or self._settings.get("X-Language")
        )
        self._plurals = parse_plurals(self._settings.get("Plural-Forms", ""))
        self._marks = accelerator_marks(messages)
        self._entries: list[tuple[Entry, list[tuple[Segment, Field]]]] = []
        for entry, message in zip(entries, messages, strict=True):
            if message.strip() and message not in _NOT_MESSAGES:
                self._add(entry)

    def _add(self, entry: Entry) -> None:
        """A segment for each form that the entry has; each but the singular translates `msgid_plural`."""
        singular, plural = entry.fields["msgid"], entry.fields.get("msgid_plural")
        one = self._plurals.singular if self._plurals else 0
        forms: list[tuple[Field, Field | None]] = [
            (singular if index == one or not plural else plural, target)
            for index, target in enumerate(entry.translations)
        ]
        if plural and len(forms) == 1 and one is not None:
            forms.append((plural, None))
        segments = []
        for source, target in forms:
            ids: dict[Hashable, int] = {}
            builders = self._read(source, ids), self._read(target, ids) if target else None
            segment = bilingual_segment(*builders, at=(target or source).span.start)
            segment.context = (
                entry.fields["msgctxt"].value(self.content) if "msgctxt" in entry.fields else None
            )
            segments.append((segment, source))
            self.segments.append(segment)
        self._entries.append((entry, segments))

    def _read(self, field: Field, ids: dict[Hashable, int]) -> PassageBuilder:
        text, builder = self.content.text, PassageBuilder(self.content, ids=ids)
        value = field.value(self.content)
        accelerator = accelerator_in(value, self._marks)
        first, last = len(value) - len(value.lstrip()), len(value.rstrip())
        offset = 0
        for string in field.strings:
            position = string.start
            for match in _SPECIAL.finditer(text, *string):
                builder.text(position, match.start())
                offset += match.start() - position
                meaning = ESCAPE.sub(unescaped, match[0])
                if match["gap"] and first <= offset < last:
                    builder.gap(*match.span(), "break", is_tab="\n" not in meaning)
                elif not accelerator or meaning != accelerator[0]:
                    builder.escaped(*match.span(), meaning)
                position, offset = match.end(), offset + len(meaning)
            builder.text(position, string.end)
            offset += string.end - position
        return builder

    def escape(self, words: str, setting: str) -> str:
        return escape_string(words)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        is_same = serves(self.translation_language or language, language)
        is_declared = is_same and len(self.translation_language or "") >= len(language)
        locale = (is_declared and self._settings.get("Language")) or _gettext_locale(language)
        plurals = (is_same and self._plurals) or plurals_of(locale.partition("@")[0])
        yield from self._declaring(locale, plurals)
        for entry, segments in self._entries:
            if any(segment in translations for segment, _ in segments):
                fields = entry.translations
                span = Span(fields[0].span.start, fields[-1].span.end)
                yield Change(
                    span, [self.content.newline.join(self._forms(entry, segments, translations, plurals))]
                )
                yield from self._marking_fuzzy(entry)

    def _forms(
        self,
        entry: Entry,
        segments: list[tuple[Segment, Field]],
        translations: Mapping[Segment, Text],
        plurals: Plurals,
    ) -> Iterator[str]:
        existing = [escape_string(field.value(self.content)) for field in entry.translations] + [""]
        written = [
            self._written(entry, segment, source, translations[segment]) if segment in translations else old
            for (segment, source), old in zip(segments, existing, strict=False)
        ]
        if "msgid_plural" not in entry.fields:
            yield self._field("msgstr", written[0])
            return
        if plurals != self._plurals or len(written) != plurals.forms:
            by_source = {
                source is entry.fields["msgid"]: words
                for (_, source), words in zip(segments, written, strict=True)
            }
            written = [
                by_source.get(index == plurals.singular, written[-1]) for index in range(plurals.forms)
            ]
        yield from (self._field(f"msgstr[{index}]", words) for index, words in enumerate(written))

    def _written(self, entry: Entry, segment: Segment, source: Field, text: Text) -> str:
        passage, message = cast(Sides, segment.locator).source, source.value(self.content)
        words = written_out(self.parts(passage, text), self.content.text)
        if accelerator := accelerator_in(message, self._marks):
            words = with_accelerator(words, accelerator)
        if entry.flags and re.search(
            r", *(?:c|objc|php|java-printf|awk)-format", entry.flags.of(self.content.text)
        ):
            words = with_numbered_arguments(message, words)
        return escape_string(passage.margins[0]) + words + escape_string(passage.margins[1])

    def _field(self, keyword: str, written: str) -> str:
        """As gettext lays it out: a string with line breaks inside goes on several lines."""
        lines = re.findall(r"(?:[^\\]|\\[^n])*(?:\\n)?", written)[:-1]
        quoted = [f'"{line}"' for line in ([written] if len(lines) < 2 else ["", *lines])]
        return f"{keyword} {self.content.newline.join(quoted)}"

    def _marking_fuzzy(self, entry: Entry) -> Iterator[Change]:
        if not entry.flags:
            yield insertion(entry.flags_at or 0, "#, fuzzy", self.content.newline)
        elif "fuzzy" not in entry.flags.of(self.content.text):
            yield insertion(entry.flags.start, ", fuzzy")

    def _declaring(self, locale: str, plurals: Plurals) -> Iterator[Change]:
        settings = self._settings | {"Language": locale, "Content-Type": "text/plain; charset=UTF-8"}
        if "Plural-Forms" in settings or any("msgid_plural" in entry.fields for entry, _ in self._entries):
            settings["Plural-Forms"] = plurals.header
        if settings == self._settings:
            return
        field = self._field(
            "msgstr", escape_string("".join(f"{name}: {value}\n" for name, value in settings.items()))
        )
        if self._header:
            yield Change(self._header.translations[0].span, [field])
        else:
            yield insertion(0, self.content.newline.join(['msgid ""', field, "", ""]))

    def declaring_utf8(self) -> Iterable[Change]:
        return self.replacing_encoding(_CHARSET)


def _gettext_locale(tag: str) -> str:
    """`pt_BR` for pt-BR, `sr_RS@latin` for sr-Latn-RS."""
    subtags = tag.split("-")
    modifiers = {subtag: f"@{name}" for name, subtag in GETTEXT_MODIFIERS.items() if subtag in subtags}
    return "_".join(each for each in subtags if each not in modifiers) + "".join(modifiers.values())
