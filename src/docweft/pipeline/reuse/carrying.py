"""Gives a finished translation the inline codes of the segment that it is to be written for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from docweft.document import Code, Edit, LanguagePair, Place, Segment, Sentence, Span, Text, apply_edits
from docweft.pipeline.segments.markup import translated_segments


def with_codes_of(source: Text, wording: Text) -> Text:
    """Each code goes by one with the same markup, or else by the next that is free. The rest are dropped."""

    def name(code: Code, text: Text, *, is_exact: bool) -> tuple[object, ...]:
        is_gap = code.markup in ("\n", "\t")
        return code.kind, code.span.of(text.plain), code.markup if is_exact or is_gap else None

    ids: dict[int, int] = {}
    for is_exact in (True, False):
        free: dict[tuple[object, ...], list[int]] = defaultdict(list)
        taken = set(ids.values())
        for code in reversed(source.codes):
            if code.kind != "close" and code.id not in taken:
                free[name(code, source, is_exact=is_exact)].append(code.id)
        for code in wording.codes:
            if code.id not in ids and (waiting := free[name(code, wording, is_exact=is_exact)]):
                ids[code.id] = waiting.pop()
    own = {(code.kind, code.id): code for code in source.codes}
    keys = ((code, (code.kind, ids.get(code.id, -1))) for code in wording.codes)
    return Text(wording.plain, tuple(replace(own[key], span=code.span) for code, key in keys if key in own))


def has_atoms_of(source: Text, plain: str) -> bool:
    return all(_atoms_in(source, plain))


def _atoms_in(source: Text, plain: str) -> list[Span | None]:
    found: list[Span | None] = []
    for code in source.codes:
        if code.kind == "atom":
            words = code.span.of(source.plain)
            places = [Span(at, at + len(words)) for at in range(len(plain)) if plain.startswith(words, at)]
            free = [one for one in places if not any(other and one.overlaps(other) for other in found)]
            edges = [(plain[one.start - 1 : one.start] + plain[one.end : one.end + 1], one) for one in free]
            found.append(min(edges, key=lambda one: sum(map(str.isalnum, one[0])))[1] if edges else None)
    return found


def marked_up(texts: Sequence[tuple[Text, str]], languages: LanguagePair) -> list[Text]:
    """Plain translations, with their sources' codes placed through the word alignment."""
    if not texts:
        return []
    from docweft.language.annotation import Annotator

    pairs = Annotator(languages).pairs([source.plain for source, _ in texts], [plain for _, plain in texts])
    segments = [Segment(source) for source, _ in texts]
    sentences = [Sentence.over([Place(one, Span(0, len(one.text.plain)))]) for one in segments]
    for pair, sentence, (source, plain) in zip(pairs, sentences, texts, strict=True):
        pair.source_atoms = sentence.atoms()
        pair.target_atoms = tuple(span or Span(0, 0) for span in _atoms_in(source, plain))
    placed = translated_segments(zip(sentences, pairs, strict=True))
    return [placed[segment] for segment in segments]


class OwnMarkup:
    """A writer copies markup from the source alone, so a person's own passes it as private-use characters."""

    def __init__(self, *contents: str) -> None:
        taken = set[str]().union(*contents)
        self._free = (one for one in map(chr, count(0xF0000)) if one not in taken)
        self._markup: dict[str, str] = {}

    def hidden(self, wording: Text, source: Text) -> Text:
        gaps = [code for code in wording.codes if code.markup in ("\n", "\t")]
        edits = [Edit(code.span, self._sign(str(code.markup))) for code in wording.codes if code not in gaps]
        # Of two codes at one place the first comes first, so they are made one edit.
        merged: dict[int, Edit] = {}
        for edit in edits:
            earlier = merged.get(edit.span.start, Edit(edit.span, ""))
            merged[edit.span.start] = Edit(edit.span, earlier.replacement + edit.replacement)
        breaks = Text(wording.plain, tuple(gaps)).edited(merged.values()).codes
        return with_codes_of(source, Text(apply_edits(wording.plain, merged.values()), breaks))

    def _sign(self, markup: str) -> str:
        if markup not in self._markup:
            self._markup[markup] = next(self._free)
        return self._markup[markup]

    def revealed(self, data: bytes) -> bytes:
        table = {ord(sign): markup for markup, sign in self._markup.items()}
        return data.decode().translate(table).encode() if table else data
