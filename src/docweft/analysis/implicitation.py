"""Connectives that a translation leaves implicit, or makes explicit (Meyer and Webber 2013, section 3)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from docweft.discourse.connectives.classifier import THRESHOLD, find_connectives
from docweft.discourse.connectives.english import candidates, majority_relations
from docweft.discourse.connectives.equivalents import Equivalents
from docweft.discourse.connectives.renderings import WINDOW, Rendering, distance, find_renderings, tokens_in
from docweft.discourse.labels import SourceText
from docweft.document import LanguagePair, Span
from docweft.language.pairs import Pair
from docweft.metrics.corpus import Corpus
from docweft.pipeline.jobs.parts import packed
from docweft.runtime.progress import report

RELATIONS = sorted(set(majority_relations().values()))
OUTCOMES = ("connective", "paraphrase", "other words", "zero")
_JOINING = frozenset({"ADV", "CCONJ", "SCONJ", ""})
"""Parts of speech of a target connective that is one word; the last is that of an untagged language."""


@dataclass(frozen=True, slots=True)
class Case:
    """A connective on one side for which the other has nothing in the dictionaries."""

    outcome: str
    """`zero`, `other words`, or `added` for a connective that only the translation has."""
    relation: str
    connective: str
    segment: int
    """From 1."""
    source: str
    target: str
    source_span: Span | None
    target_span: Span | None


@dataclass
class Tally:
    """Of one translation."""

    name: str
    outcomes: dict[str, Counter[str]] = field(default_factory=lambda: {one: Counter() for one in RELATIONS})
    """By relation: what became of the source's connectives."""
    own: Counter[str] = field(default_factory=Counter)
    """By relation: the translation's connectives."""
    added: Counter[str] = field(default_factory=Counter)
    cases: list[Case] = field(default_factory=list)

    def count(self, outcome: str | None = None, relation: str | None = None) -> int:
        """Either may be left out, to count them all."""
        rows = [self.outcomes[relation]] if relation else self.outcomes.values()
        return sum(row[outcome] if outcome else row.total() for row in rows)


@dataclass(frozen=True)
class Implicitation:
    languages: LanguagePair
    segments: int
    translations: list[Tally]


def study(corpus: Corpus, languages: LanguagePair, known: Equivalents, every_match: bool) -> Implicitation:
    from docweft.language.annotation import Annotator

    assert corpus.source is not None
    annotator, tallies = Annotator(languages), [Tally(name) for name in corpus.systems]
    for lines in packed((number, len(text) + 1) for number, text in enumerate(corpus.source)):
        report("Aligning", lines[0], corpus.segments)
        bitext: list[Pair] = []
        for tally, [texts, *_] in zip(tallies, corpus.systems.values(), strict=True):
            targets = [texts[number] for number in lines]
            if bitext:
                bitext = annotator.retargeted(bitext, targets)
            else:
                bitext = annotator.pairs([corpus.source[number] for number in lines], targets)
                found = find_connectives(
                    SourceText.of(bitext), majority_relations(), 0 if every_match else THRESHOLD
                )
            renderings = find_renderings(bitext, found, known)
            _count_implicit(tally, bitext, renderings, lines[0] + 1)
            _count_added(tally, bitext, renderings, lines[0] + 1, known)
    report("Aligning", corpus.segments, corpus.segments)
    for tally in tallies:
        tally.cases.sort(key=lambda case: case.segment)
    return Implicitation(languages, corpus.segments, tallies)


def _count_implicit(
    tally: Tally, bitext: Sequence[Pair], renderings: Sequence[Rendering], first: int
) -> None:
    for one in renderings:
        connective = one.connective
        relation, pair = majority_relations()[connective.form], bitext[connective.sentence]
        tally.outcomes[relation][one.kind] += 1
        if one.kind in ("zero", "other words"):
            place = first + connective.sentence, pair.source.text, pair.target.text
            tally.cases.append(Case(one.kind, relation, connective.form, *place, connective.span, one.span))


def _count_added(
    tally: Tally, bitext: Sequence[Pair], renderings: Sequence[Rendering], first: int, known: Equivalents
) -> None:
    taken = {(one.connective.sentence, one.span) for one in renderings}
    for number, pair in enumerate(bitext):
        for relation, span in _target_connectives(pair, known):
            tally.own[relation] += 1
            if (number, span) not in taken and not _has_counterpart(pair, tokens_in(pair.target, span)):
                tally.added[relation] += 1
                place = first + number, pair.source.text, pair.target.text
                tally.cases.append(Case("added", relation, span.of(pair.target.text), *place, None, span))


def _target_connectives(pair: Pair, known: Equivalents) -> Iterator[tuple[str, Span]]:
    """Each has the relation of the English connective that it most often translates."""
    for spot in known.lexicon.spots(pair.target.text):
        relation = majority_relations().get(known.usual_sources.get(spot.phrase, ""))
        if "disjunction" in known.lexicon.relations[spot.phrase]:  # "or" is not among the 48
            continue
        last = pair.target[tokens_in(pair.target, spot.span)[-1]]
        if relation and (last.pos_ in _JOINING or (spot.last > spot.first and last.pos_ != "ADP")):
            yield relation, spot.span


def _has_counterpart(pair: Pair, tokens: range) -> bool:
    """An aligned word, or within five words a possible connective that translates as nothing else."""
    if any(j in tokens and not pair.source[i].is_punct for i, j in pair.links):
        return True
    backwards, linked = [(j, i) for i, j in pair.links], {i for i, _ in pair.links}
    places = (
        range(one.tokens.start, one.tokens.end)
        for one in candidates(0, pair.source)
        if one.form in majority_relations()
    )
    return any(
        linked.isdisjoint(place)
        and distance(backwards, tokens, place, (len(pair.target), len(pair.source))) <= WINDOW
        for place in places
    )
