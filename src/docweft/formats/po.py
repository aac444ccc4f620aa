"""gettext catalogues and templates."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import cast

from docweft.document import PluralForm, Segment, Span, Syntax, Text, apply_edits
from docweft.errors import InputError
from docweft.formats.accelerators import accelerated, accelerator_in, accelerator_marks
from docweft.formats.bilingual import BilingualFile, Sides, bilingual_segment
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.po_defects import Inspector
from docweft.formats.po_plurals import Plurals, parse_plurals, plurals_of
from docweft.formats.po_syntax import ESCAPE, Entry, Field, escape_string, read_entries, unescaped
from docweft.formats.protocol import Request
from docweft.formats.revising import Revised, State, line_around
from docweft.formats.splicing import Change, insertion, splice, written_out
from docweft.formats.tags import GETTEXT_MODIFIERS, locale_of, serves

_CHARSET = re.compile(r'"Content-Type:[^"\n]*charset=([\w.:-]+)', re.IGNORECASE)
_SPECIAL = re.compile(rf"(?P<gap>(?:\\[nrt])+| {{3,}})|{ESCAPE.pattern}|\([&_][A-Z\d]\)|[&_]")
_FUZZY_OR_PREVIOUS = re.compile(r"(?m)^#(?:,([^\r\n]*fuzzy[^\r\n]*)|\|.*)\r?\n")
_NOT_MESSAGES = ("translator-credits", "translator_credits", "Your names", "Your emails")
_ARGUMENT = re.compile(r"(?<!%)%(?!%)[({]?|\{|\$(?![a-z]\b)")
_SYNTAXES: dict[str, Syntax] = {
    **{name: name for name in ("c", "objc", "python", "php", "javascript", "java-printf", "python-brace")},
    "java": "java",
    "qt": "qt",
    "qt-plural": "qt",
    "kde": "kde",
    "sh": "shell",
    "ruby": "rails",
}
"""By the flag's name, less `-format`."""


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
        others = (entry for entry in entries if entry is not self._header)
        if not self.translation_language and not any(each.translations[0].value(content) for each in others):
            self._plurals = None  # a template's rule is its source's
        self._rule = self._rule_for(request.target or self.translation_language or "en")
        self._marks = accelerator_marks(messages)
        self._entries: list[tuple[Entry, list[tuple[Segment, Field]]]] = []
        inspector = Inspector(content, entries, self._settings, self._marks)
        for entry, message in zip(entries, messages, strict=True):
            if message.strip() and message not in _NOT_MESSAGES:
                self._add(entry, inspector)

    def _rule_for(self, language: str) -> Plurals:
        is_same = serves(self.translation_language or language, language)
        return (is_same and self._plurals) or plurals_of(_gettext_locale(language).partition("@")[0])

    def _add(self, entry: Entry, inspector: Inspector) -> None:
        """A segment for each form that the entry has, or that the language needs."""
        targets: list[Field | None] = list(entry.translations)
        if "msgid_plural" in entry.fields:
            while len(targets) > self._rule.forms and not cast(Field, targets[-1]).value(self.content):
                targets.pop()
            targets += [None] * (self._rule.forms - len(targets))
        segments = []
        for index, target in enumerate(targets):
            source, plural = self._form(entry, index, self._rule)
            ids: dict[Hashable, int] = {}
            builders = self._read(source, ids), self._read(target, ids) if target else None
            segment = bilingual_segment(*builders, at=(target or entry.translations[-1]).span.start)
            if "msgctxt" in entry.fields:
                segment.context = entry.fields["msgctxt"].value(self.content)
            remarks = (line[1:].strip() for line in entry.remarks)
            segment.comment = " ".join(filter(None, (*entry.comments, *remarks))) or None
            segment.syntaxes, segment.plural = _syntaxes(entry), plural
            if segment.translation and "fuzzy" in entry.flag_names:
                segment.doubt = "stale" if entry.previous else "fuzzy"
            segment.defects = tuple(inspector.defects(entry, index, source))
            segments.append((segment, source))
            self.segments.append(segment)
        self._entries.append((entry, segments))

    def _form(self, entry: Entry, index: int, rule: Plurals) -> tuple[Field, PluralForm | None]:
        """The field that a form translates. Russian's first serves 21 too, so "One file" will not do."""
        singular, plural = entry.fields["msgid"], entry.fields.get("msgid_plural")
        if not plural:
            return singular, None
        limits = re.search(r"range: *(\d{1,9})\.\.(\d{1,9})", " ".join(entry.flag_names))
        within = {"within": range(int(limits[1]), int(limits[2]) + 1)} if limits else {}
        one, many = (_ARGUMENT.findall(field.value(self.content)) for field in (singular, plural))
        # Arguments without a name are taken in order, so only all of them can be left out; and not in Python.
        is_named = all(mark != "%" for mark in many)
        may_lack = len(one) < len(many) and (is_named or not (one or "python-format" in entry.flag_names))
        needs_count = rule.form(index, is_singular=True, **within).needs_count
        is_singular = rule.serves_one(index) and (len(one) == len(many) or (may_lack and not needs_count))
        form = rule.form(index, is_singular=is_singular, **within)
        return singular if is_singular else plural, form._replace(general=plural.value(self.content))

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
                elif accelerator != (offset, offset + len(meaning)):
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
        plurals = self._rule_for(language)
        yield from self._declaring(locale, plurals)
        for entry, segments in self._entries:
            is_translated = any(segment in translations for segment, _ in segments)
            if not is_translated and is_same:
                continue
            forms = self._forms(entry, segments, translations, plurals)
            if not all(forms):  # msgfmt refuses an entry that has only some of its forms
                if is_same:
                    continue
                forms, is_translated = [""] * len(forms), False
            keyword = "msgstr[{}]" if "msgid_plural" in entry.fields else "msgstr"
            fields = (self._field(keyword.format(index), words) for index, words in enumerate(forms))
            span = Span(entry.translations[0].span.start, entry.translations[-1].span.end)
            yield Change(span, [self.content.newline.join(fields)])
            if any(one.review == "needed" for one, _ in segments if one in translations) and is_translated:
                yield from self._marking_fuzzy(entry)
            elif is_translated:
                yield from self._confirming(entry)

    def _forms(
        self,
        entry: Entry,
        segments: list[tuple[Segment, Field]],
        translations: Mapping[Segment, Text],
        plurals: Plurals,
    ) -> list[str]:
        written = [
            self._written(segment, source, translations[segment])
            if segment in translations
            else escape_string(entry.translations[index].value(self.content) if segment.translation else "")
            for index, (segment, source) in enumerate(segments)
        ]
        if "msgid_plural" not in entry.fields or plurals == self._rule:
            return written[: plurals.forms]
        # The file was not read for this language, so it has a translation of each field at best.
        by_field = {id(source): words for (_, source), words in zip(segments, written, strict=True)}
        sources = (self._form(entry, index, plurals)[0] for index in range(plurals.forms))
        return [by_field.get(id(source), written[-1]) for source in sources]

    def _written(self, segment: Segment, source: Field, text: Text, *, is_revised: bool = False) -> str:
        passage, message = cast(Sides, segment.locator).source, source.value(self.content)
        passage = self.with_source_codes(segment) if is_revised else passage
        words = written_out(self.parts(passage, text), self.content.text)
        if accelerator := accelerator_in(message, self._marks):
            words = apply_edits(words, accelerated(words, message, accelerator))
        return escape_string(passage.margins[0]) + words + escape_string(passage.margins[1])

    def _field(self, keyword: str, written: str) -> str:
        """As gettext lays it out: a string with line breaks inside goes on several lines."""
        lines = re.findall(r"(?:[^\\]|\\[^n])*(?:\\n)?", written)[:-1]
        quoted = [f'"{line}"' for line in ([written] if len(lines) < 2 else ["", *lines])]
        return f"{keyword} {self.content.newline.join(quoted)}"

    def _marking_fuzzy(self, entry: Entry) -> Iterator[Change]:
        if not entry.flags:
            yield insertion(entry.flags_at or 0, "#, fuzzy", self.content.newline)
        elif "fuzzy" not in entry.flag_names:
            yield insertion(entry.flags.start, ", fuzzy")
        yield from self._dropping_previous(entry)

    def _confirming(self, entry: Entry) -> Iterator[Change]:
        if entry.flags and "fuzzy" in entry.flag_names:
            yield Change(entry.flags, ["".join(f", {name}" for name in entry.flag_names if name != "fuzzy")])
        yield from self._dropping_previous(entry)

    def _dropping_previous(self, entry: Entry) -> Iterator[Change]:
        for line in entry.previous:  # with these, the new translation would pass for a stale one
            yield Change(Span(line.start, line.end + len(self.content.newline)), [])

    @cached_property
    def _entry_numbers(self) -> dict[Segment, int]:
        return {one: number for number, (_, own) in enumerate(self._entries) for one, _ in own}

    def unit_of(self, segment: Segment) -> object:
        return self._entry_numbers[segment]

    def revising(self, revisions: Mapping[Segment, Revised]) -> Iterator[Change]:
        newline = self.content.newline
        for number in sorted({self._entry_numbers[segment] for segment in revisions}):
            entry, segments = self._entries[number]
            own = [revisions.get(segment, Revised()) for segment, _ in segments]
            yield from (insertion(self._start_of(entry), f"# {one.note}{newline}") for one in own if one.note)
            yield from self._in_state(entry, next((one.state for one in own if one.state), None))
            for index, ((segment, source), revision) in enumerate(zip(segments, own, strict=True)):
                keyword = f"msgstr[{index}]" if "msgid_plural" in entry.fields else "msgstr"
                text = revision.text
                words = self._written(segment, source, text, is_revised=True) if text and text.plain else ""
                if revision.edits:
                    yield from self.editing(segment, revision.edits)
                elif index < len(entry.translations) and text:
                    yield Change(entry.translations[index].span, [self._field(keyword, words)])
                elif index >= len(entry.translations) and any(one.text for one in own[index:]):
                    yield insertion(entry.translations[-1].span.end, newline, self._field(keyword, words))

    def _start_of(self, entry: Entry) -> int:
        """A translator's comments stand before those of programs."""
        text, start = self.content.text, min(one.span.start for one in entry.fields.values())
        while start and text.startswith(
            ("#.", "#:", "#,", "#|"), above := line_around(text, start - 1).start
        ):
            start = above
        return start

    def _in_state(self, entry: Entry, state: State | None) -> Iterator[Change]:
        """gettext knows no confirmation: an entry is fuzzy, or it is not."""
        text, is_fuzzy = self.content.text, "fuzzy" in entry.flag_names
        if state == "draft" and not is_fuzzy:
            yield from self._marking_fuzzy(entry)
        elif state in ("translated", "confirmed") and is_fuzzy:
            end = min(one.span.start for one in entry.fields.values())
            for line in _FUZZY_OR_PREVIOUS.finditer(text, self._start_of(entry), end):
                flags = [
                    flag for flag in re.findall(r"[^,\s][^,]*", line[1] or "") if flag.strip() != "fuzzy"
                ]
                yield Change(
                    Span(*line.span()), [f"#, {', '.join(flags)}{self.content.newline}"] * bool(flags)
                )

    def _declaring(self, locale: str, plurals: Plurals) -> Iterator[Change]:
        settings = self._settings | {"Language": locale, "Content-Type": "text/plain; charset=UTF-8"}
        if "Plural-Forms" in settings or any("msgid_plural" in entry.fields for entry, _ in self._entries):
            settings["Plural-Forms"] = plurals.header
        if settings == self._settings:
            return
        field = self._header_field(settings)
        if self._header:
            yield Change(self._header.translations[0].span, [field])
        else:
            yield insertion(0, self.content.newline.join(['msgid ""', field, "", ""]))

    def with_remarks_of(self, earlier: "PoFile") -> bytes:
        """The file with the header and the translators' comments of its earlier version.

        The translations that it no longer needs become obsolete entries, as with `msgmerge`.
        """
        newline, changes = self.content.newline, []
        remarks = {earlier._name(entry): entry.remarks for entry, _ in earlier._entries}
        for entry, _ in self._entries:
            lacking = [line for line in remarks.get(self._name(entry), ()) if line not in entry.remarks]
            changes += [insertion(entry.start or 0, line, newline) for line in lacking]
        if self._header and earlier._header:
            ours = ("Language", "Content-Type", "Plural-Forms", "POT-Creation-Date")
            settings = self._settings | earlier._settings
            settings |= {name: self._settings[name] for name in ours if name in self._settings}
            flags = [f"#, {', '.join(earlier._header.flag_names)}"] if earlier._header.flag_names else []
            lines = [*earlier._header.remarks, *flags, 'msgid ""', self._header_field(settings)]
            span = Span(self._header.start or 0, self._header.translations[0].span.end)
            changes.append(Change(span, [newline.join(lines)]))
        retired = "".join(f"{newline}{line}" for lines in self._retired(earlier) for line in (*lines, ""))
        text = splice(self.content.text, changes)
        return (text.rstrip() + newline + retired if retired else text).encode()

    @cached_property
    def obsolete(self) -> "PoFile":
        """Its `#~` entries, as a catalogue of their own."""
        blocks = [one for one in re.split(r"\n\s*\n", self.content.text) if re.search(r"(?m)^#~ *msgid", one)]
        lines = (re.sub(r"(?m)^#~(?:(\|)| *)", lambda mark: "#|" * bool(mark[1]), one) for one in blocks)
        settings = self._settings | {"Content-Type": "text/plain; charset=UTF-8"}
        header = f'msgid ""\n{self._header_field(settings)}'
        try:
            return PoFile.parse("\n\n".join((header, *lines)).encode(), self.content.name, Request())
        except InputError:  # to gettext they are mere comments
            return PoFile.parse(header.encode(), self.content.name, Request())

    def _retired(self, earlier: "PoFile") -> Iterator[list[str]]:
        named = {file._name(entry) for file in (self, self.obsolete) for entry, _ in file._entries}
        for file in (earlier, earlier.obsolete):
            for entry, segments in file._entries:
                is_theirs = file is not earlier or any(one.has_human_translation for one, _ in segments)
                if (is_theirs or entry.remarks) and file._name(entry) not in named:
                    named.add(file._name(entry))
                    fields = (one.span.of(file.content.text) for one in entry.fields.values())
                    lines = (f"#~ {line.strip()}" for one in fields for line in one.split("\n"))
                    yield [*entry.remarks, *["#, fuzzy"] * ("fuzzy" in entry.flag_names), *lines]

    def _name(self, entry: Entry) -> tuple[str, ...]:
        return tuple(
            entry.fields[one].value(self.content) for one in ("msgctxt", "msgid") if one in entry.fields
        )

    def _header_field(self, settings: Mapping[str, str]) -> str:
        lines = "".join(f"{name}: {value}\n" for name, value in settings.items())
        return self._field("msgstr", escape_string(lines))

    def declaring_utf8(self) -> Iterable[Change]:
        return self.replacing_encoding(_CHARSET)


def _syntaxes(entry: Entry) -> tuple[Syntax, ...]:
    names = [flag.removesuffix("-format") for flag in entry.flag_names if flag.endswith("-format")]
    known = {_SYNTAXES[name]: None for flag in names if (name := flag.removeprefix("possible-")) in _SYNTAXES}
    if known:
        return (*known, "gettext")
    return ("literal",) if {"no-c", "no-python"} & set(names) else ()


def _gettext_locale(tag: str) -> str:
    """`pt_BR` for pt-BR, `sr_RS@latin` for sr-Latn-RS."""
    subtags = tag.split("-")
    modifiers = {subtag: f"@{name}" for name, subtag in GETTEXT_MODIFIERS.items() if subtag in subtags}
    return "_".join(each for each in subtags if each not in modifiers) + "".join(modifiers.values())
