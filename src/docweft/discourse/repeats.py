"""One source with two translations, and two sources with one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product, takewhile

import regex

from docweft.discourse.phenomenon import Bitext, Change, Evidence, Fault, Phenomenon, Severity
from docweft.discourse.segment_pairs import SegmentPair, segment_pairs
from docweft.document import Edit, Span
from docweft.language.locales import facts
from docweft.language.typography import conventions

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’]t\b)?")
_LONGEST = 300
"""In characters. A longer segment is seldom repeated, and would have to be kept for the whole text."""
_FEWEST_WORDS_OF_A_STRING, _FEWEST_WORDS_OF_PROSE = 3, 6
"""From here on, the same words hardly mean two things."""
_MOST_RIVALS = 5
_STEM = 4


@dataclass
class _Seen:
    translations: dict[tuple[str, str | None], Counter[str]] = field(default_factory=dict)
    """By source and context."""
    sources: dict[str, dict[str, None]] = field(default_factory=dict)
    """By the words of the translation, in their order of appearance."""

    def add(self, both: SegmentPair) -> None:
        source, target = both.source.text, both.target.text
        self.translations.setdefault((source, both.segment.context), Counter())[target] += 1
        self.sources.setdefault(_words(target), {})[source] = None


class Repeats(Phenomenon):
    name = "repeats"

    def collect(self, bitext: Bitext) -> None:
        for both in _comparable(bitext):
            self.collected = self.collected or _Seen()
            self.collected.add(both)

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        comparable, seen = list(_comparable(bitext)), self.collected or _Seen()
        places = defaultdict(list)
        for both in comparable:
            places[both.source.text, both.target.text].append(both)
            if not self.collected:
                seen.add(both)
        for both in comparable:
            for found in (self._varied(both, seen), self._shared(both, seen)):
                if found:
                    fault, other = found
                    evidence = [_sighting(each) for each in (both, *places.get(other, [])[:_MOST_RIVALS])]
                    yield replace(both.placed(fault), evidence=tuple(evidence))

    def _varied(self, both: SegmentPair, seen: _Seen) -> tuple[Fault, tuple[str, str]] | None:
        source, target, segment = both.source.text, both.target.text, both.segment
        counts = seen.translations.get((source, segment.context), Counter())
        usual = max(counts, key=counts.__getitem__, default=target)
        if target not in counts or _words(usual) == _words(target):
            return None
        fewest = _FEWEST_WORDS_OF_A_STRING if segment.translation else _FEWEST_WORDS_OF_PROSE
        is_clear = len(_words(both.words(both.source)).split()) >= fewest and not segment.seconds
        whole, message = Span(0, len(target)), f"the same source is “{usual}” elsewhere"
        changes = () if both.target.atoms else (Change(0, Edit(whole, usual)),)
        fault = Fault(
            "term",
            "warning" if is_clear else "note",
            message,
            0,
            whole,
            Span(0, len(source)),
            (),
            changes,
            rule="varied-translation",
        )
        return fault, (source, usual)

    def _shared(self, both: SegmentPair, seen: _Seen) -> tuple[Fault, tuple[str, str]] | None:
        source, target = both.source.text, both.target.text
        earlier = takewhile(source.__ne__, islice(seen.sources.get(_words(target), {}), _MOST_RIVALS))
        rivals = [(severity, other) for other in earlier if (severity := self._difference(source, other))]
        if not rivals or not _words(both.words(both.target)):
            return None
        severity, other = max(rivals, key=lambda rival: rival[0] == "warning")
        message = f"“{other}” has the same translation"
        fault = Fault(
            "term",
            severity,
            message,
            0,
            Span(0, len(target)),
            Span(0, len(source)),
            rule="shared-translation",
        )
        return fault, (other, target)

    def _difference(self, one: str, other: str) -> Severity | None:
        """Opposites cannot share a translation, other words may, and forms of one word often do."""
        language = self.brief.languages.source
        own, others = (set(_words(text).split()) for text in (one, other))
        own, others = own - others, others - own
        opposites = conventions(language).get("opposites", "").split()
        negation = facts(language).get("negation", {})
        for word, rival in (*product(own, others), *product(others, own)):
            is_affixed = (
                word.endswith(rival)
                and word.removesuffix(rival) in conventions(language).get("reversing", "").split()
            )
            if f"{word}/{rival}" in opposites or is_affixed:
                return "warning"
        negators = [
            bool(regex.search(rf"(?ix)\b(?:{negation['plain']})\b", text))
            for text in (one, other)
            if negation
        ]
        if len(set(negators)) > 1 and not (own and others):
            return "warning"
        stems = [{word[:_STEM] for word in words if len(word) >= _STEM} for words in (own, others)]
        return (
            "note"
            if stems[0] != stems[1] and "".join(_words(one).split()) != "".join(_words(other).split())
            else None
        )


def _comparable(bitext: Bitext) -> Iterator[SegmentPair]:
    """Plural forms differ by design, and a sentence that runs over subtitles is cut anywhere."""
    for both in segment_pairs(bitext):
        is_whole = not (both.is_draft or both.segment.plural or both.segment.runs_on)
        if is_whole and both.target.text and 0 < len(both.source.text) <= _LONGEST:
            yield both


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


def _sighting(both: SegmentPair) -> Evidence:
    pair = both.pairs[0]
    return Evidence(
        both.first, Span(0, len(pair.source.text)), Span(0, len(pair.target.text)), pair.target.text
    )
