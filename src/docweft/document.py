"""The data model: a project holds documents, a document segments, and sentences lie over segments."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, Self


class Span(NamedTuple):
    """Character offsets into a text; `end` is exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)

    def trimmed(self, text: str) -> "Span":
        """Without the white space at its ends. If it holds nothing else, its start is not before its end."""
        words = self.of(text)
        return Span(self.end - len(words.lstrip()), self.start + len(words.rstrip()))

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class LanguagePair(tuple[str, str]):
    """Two BCP 47 tags. It unpacks as their primary languages, by which grammar goes: `pt` for `pt-BR`.

    Whatever may differ by script or region asks for the `locales`.
    """

    locales: tuple[str, str]

    def __new__(cls, source: str, target: str) -> Self:
        locales = source.replace("_", "-"), target.replace("_", "-")
        pair = super().__new__(cls, (tag.partition("-")[0] for tag in locales))
        pair.locales = locales
        return pair

    @property
    def source(self) -> str:
        return self[0]

    @property
    def target(self) -> str:
        return self[1]

    @property
    def source_locale(self) -> str:
        return self.locales[0]

    @property
    def target_locale(self) -> str:
        return self.locales[1]

    def __eq__(self, other: object) -> bool:
        """Pairs of different locales differ, so that no cache confuses them; a plain tuple has none."""
        return self.locales == other.locales if isinstance(other, LanguagePair) else tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __getnewargs__(self) -> tuple[str, str]:
        return self.locales

    def __repr__(self) -> str:
        return f"LanguagePair(source={self.source_locale!r}, target={self.target_locale!r})"

    def _asdict(self) -> dict[str, str]:
        return {"source": self.source, "target": self.target}


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `replacement` in place of a span of some text."""

    span: Span
    replacement: str

    def adjoins(self, other: "Edit") -> bool:
        """Words side by side may elide or contract, so such edits cannot be made at once."""
        return self.span.start <= other.span.end + 1 and other.span.start <= self.span.end + 1


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap, given in any order."""
    ordered = sorted(edits, key=lambda edit: edit.span)
    if any(first.span.end > second.span.start for first, second in pairwise(ordered)):
        raise ValueError(f"edits overlap: {ordered}")
    for edit in reversed(ordered):
        text = text[: edit.span.start] + edit.replacement + text[edit.span.end :]
    return text


@dataclass(frozen=True, slots=True)
class Code:
    """Inline markup at a place in a text.

    `open` and `close` share an `id` and enclose words (bold, a link). A `mark` stands between words
    (a line break, a bookmark). These three have an empty span. An `atom` reads as a word but is never
    translated (inline code, a variable): its span covers the characters that stand for it in the text.
    """

    kind: Literal["open", "close", "mark", "atom"]
    span: Span
    id: int
    markup: object = None
    """Whatever the format needs to write the code back."""


@dataclass(frozen=True, slots=True)
class Text:
    """Plain text, in composed Unicode and on one line, with its inline codes in reading order."""

    plain: str
    codes: tuple[Code, ...] = ()
    margins: tuple[str, str] = field(default=("", ""), compare=False, repr=False)
    """The white space that the file has before and after it."""
    unseen: tuple[Edit, ...] = field(default=(), compare=False, repr=False)
    """The insertions that would put back the file's soft hyphens and characters without width."""

    def edited(self, edits: Iterable[Edit]) -> "Text":
        """The text after `edits`, with the codes moved along with their words."""
        ordered = sorted(edits, key=lambda edit: edit.span)
        ends = [edit.span.end for edit in ordered]
        growths = [0, *accumulate(len(one.replacement) - (one.span.end - one.span.start) for one in ordered)]

        def moved(offset: int, *, stays_before_insertion: bool) -> int:
            passed = bisect_left(ends, offset)
            growth = growths[passed]
            for edit in ordered[passed : bisect_right(ends, offset) + 1]:
                start, end = edit.span
                if offset < start or (offset == start and (start < end or stays_before_insertion)):
                    break
                if offset < end:
                    return start + growth + min(offset - start, len(edit.replacement))
                growth += len(edit.replacement) - (end - start)
            return offset + growth

        codes = []
        for code in self.codes:
            start = moved(code.span.start, stays_before_insertion=code.kind == "close")
            codes.append(replace(code, span=Span(start, start + code.span.end - code.span.start)))
        return Text(apply_edits(self.plain, ordered), tuple(codes))


Syntax = Literal[
    "c", "objc", "python", "php", "javascript", "java-printf",  # printf's; Apple has objc, Android the last
    "python-brace", "icu", "java", "i18next", "rails", "qt", "kde", "shell",  # java is MessageFormat
    "literal",  # the program fills nothing in, so % and { are text
    "gettext",  # msgfmt holds the translation to the syntaxes beside this one
]  # fmt: skip


class PluralForm(NamedTuple):
    """One of the wordings that a message has for different counts."""

    example: int
    """A count that takes this form in the target language."""
    needs_count: bool
    """False if it serves so few counts that it may say "a file", without the number."""
    general: str = ""
    """The source's wording for many, whose arguments every form may use."""


class Defect(NamedTuple):
    """Something wrong with a translation that only its file's format can see."""

    rule: str
    message: str
    breaks_build: bool = True


class Precedent(NamedTuple):
    """A sentence that is translated already, and stays as it is."""

    source: str
    target: str
    is_human: bool
    place: int = -1
    """Tells it from its repetitions."""
    speaker: str | None = None
    context: str | None = None


class Surroundings(NamedTuple):
    """The finished sentences that a segment's translation has to fit."""

    before: tuple[Precedent, ...] = ()
    after: tuple[Precedent, ...] = ()
    elsewhere: tuple[Precedent, ...] = ()
    """Those that share its words, the most telling first."""


@dataclass(eq=False, slots=True)
class Segment:
    """A file's own unit: a paragraph, a line, a cue, an XLIFF unit. Compared and hashed by identity."""

    text: Text
    translation: Text | None = None
    """What a bilingual file already holds for it."""
    line: int | None = None
    """From 1, where the file has lines. In a bilingual file, the line of the translation."""
    locked: bool = False
    approved: bool = False
    """A person has signed its translation off: it is checked, but changed only on request."""
    runs_on: bool = False
    """Its last sentence may go on in the next segment, as in subtitles."""
    speaker: str | None = None
    context: str | None = None
    """Segments with different contexts may render one term differently."""
    locator: object = None
    """Where it is in the file, in terms that only its format understands."""
    syntaxes: tuple[Syntax, ...] = ()
    """How the program reads it, where the file says so; else that is guessed from the source.

    The arguments stay in the plain text as they are written. Tags, Markdown and addresses are always found.
    """
    protected: tuple[str, ...] = ()
    """The user's patterns for what must be copied as it is."""
    accelerator: str = ""
    """The mark in its text, such as the `&` of `&File`, that the translation needs too."""
    plural: PluralForm | None = None
    branches: Mapping[str, PluralForm] | None = None
    """The plural categories that an ICU message needs in the target language."""
    max_length: int | None = None
    """The most characters that its translation may have."""
    seconds: float | None = None
    """How long a subtitle is shown."""
    key: str | None = None
    """The name by which a program asks for it, such as `menu.file.open`."""
    comment: str | None = None
    """What its author tells translators about it."""
    doubt: Literal["fuzzy", "stale"] | None = None
    """Its translation is marked as unconfirmed; a stale one was made for another wording of the source."""
    defects: tuple[Defect, ...] = ()
    by_machine: bool = False
    """The file marks its translation as an engine's that nobody has reviewed."""
    review: Literal["needed", "done", "signed"] = "needed"
    """How a bilingual file is to mark the translation that is written for it."""
    surroundings: Surroundings | None = None

    @property
    def has_human_translation(self) -> bool:
        return bool(self.translation and self.translation.plain) and not (self.doubt or self.by_machine)

    @property
    def awaits_translation(self) -> bool:
        is_translated = self.translation and (self.translation.plain or self.translation.codes)
        return not self.locked and (not is_translated or self.doubt == "stale")


@dataclass(eq=False, slots=True)
class Document:
    """The unit within which a translation should hold together."""

    id: str
    segments: list[Segment] = field(default_factory=list)

    @property
    def length(self) -> int:
        return sum(len(segment.text.plain) for segment in self.segments)


@dataclass(frozen=True, slots=True)
class Project:
    """Documents that are worked on in one run."""

    documents: list[Document]
    shares_terms: bool = False
    """Whether terms are decided across the documents, as for the files of one folder."""


class Place(NamedTuple):
    """A span of one segment's text."""

    segment: Segment
    span: Span


@dataclass(frozen=True, slots=True)
class Sentence:
    """Text that is translated or compared as one piece: the `parts` of segments, joined by a space."""

    text: str
    parts: tuple[Place, ...]

    @classmethod
    def over(cls, parts: Iterable[Place]) -> "Sentence":
        parts = tuple(parts)
        return cls(" ".join(span.of(segment.text.plain) for segment, span in parts), parts)

    def atoms(self) -> tuple[Span, ...]:
        """Where its segments' atoms stand in it."""
        return tuple(
            code.span.shifted(filled.start - part.span.start)
            for part, filled in self.offsets()
            for code in part.segment.text.codes
            if code.kind == "atom" and part.span.contains(code.span)
        )

    def offsets(self) -> Iterator[tuple[Place, Span]]:
        """Each part, with the span that it fills in the sentence."""
        start = 0
        for part in self.parts:
            end = start + part.span.end - part.span.start
            yield part, Span(start, end)
            start = end + 1

    def locate(self, span: Span) -> list[Place]:
        """Where a span of the sentence lies in the segments; several places if it crosses a boundary."""
        places = []
        for part, filled in self.offsets():
            if filled.overlaps(span) or filled.contains(span):
                inside = Span(max(span.start, filled.start), min(span.end, filled.end))
                places.append(Place(part.segment, inside.shifted(part.span.start - filled.start)))
        return places
