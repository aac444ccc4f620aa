"""Terms: one thing keeps one name through a document, and the user's glossary is kept to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from docweft.discourse.brief import Brief
from docweft.discourse.genres import steadiness
from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon, Severity, Slot
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms import merging, requirements, unifying
from docweft.discourse.terms.glossary import Glossary, Match
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.splits import literalness_of, slip_prior, split_faults
from docweft.discourse.terms.survey import Term, survey
from docweft.discourse.terms.tally import Tally
from docweft.discourse.terms.usage import is_general
from docweft.document import Span
from docweft.engines.protocol import Choice
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Pair
from docweft.language.tagging import has_tagger
from docweft.search.problem import Feature


class Terms(Phenomenon):
    name = requirements.OWNER
    weights = unifying.WEIGHTS | merging.WEIGHTS

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self.collected, self._followers = Tally(), Followers(brief)
        self._last: tuple[list[Pair], list[Match], list[Term]] | None = None

    def unchecked(self) -> str | None:
        target = self.brief.languages.target
        untagged = [language for language in self.brief.languages if not has_tagger(language)]
        if untagged:
            return f"There is no tagger for {' or '.join(untagged)}, so terms were compared less exactly."
        return (
            None
            if grammar_for(target).inflects
            else f"Terms are found in {target}, but only names are mended."
        )

    def collect(self, bitext: Bitext) -> None:
        self.collected.add(survey(bitext, self.brief.languages, least=1, genre=self.brief.genre))

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        matches, terms = self._analysed(bitext)
        replacer = self._replacer(bitext)
        yield from (self._glossary_fault(replacer, match) for match in matches if not match.satisfied)
        literalness = literalness_of(bitext, self.brief.languages.target)
        reported: dict[int, list[Span]] = defaultdict(list)
        # A split in a longer term is reported for that term, and not again for each of its words.
        for term in sorted(terms, key=lambda term: -term.key.count(" ")):
            usual = self.collected.settled(term) or (term.preferred if len(term.renderings) > 1 else None)
            prior = slip_prior(literalness, term, len(bitext), self.brief.genre)
            for fault in split_faults(replacer, term, usual, prior) if usual else ():
                if not any(map(fault.span.overlaps, reported[fault.sentence])):
                    reported[fault.sentence] += [fault.span] * (fault.severity != "note")
                    yield fault
        for merger in merging.find_mergers(terms):
            yield from merging.merger_faults(merger)

    def doubts(self, bitext: Bitext) -> Iterator[int]:
        matches, terms = self._analysed(bitext)
        yield from (
            one.occurrence.sentence for one in matches if not one.satisfied and not one.entry.accepted
        )
        yield from (
            sentence for merger in merging.find_mergers(terms) for sentence in merging.doubted(merger)
        )

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Slot]:
        matches, terms = self._analysed(bitext)
        replacer, language = self._replacer(bitext), self.brief.languages.target
        for match in matches:
            if not match.satisfied:
                forms = match.entry.accepted or [
                    form
                    for form in merging.other_forms([match.occurrence], alternatives, language)
                    if form not in match.entry.forbidden
                ]
                yield requirements.required_slot(
                    replacer, match.occurrence, [Choice(form, is_lemma=True) for form in forms]
                )
        mergers = {merger.loser: merger for merger in merging.find_mergers(terms) if merger.contrasted}
        for term in terms:
            settled = self.collected.settled(term)
            if term in mergers:
                yield from merging.merger_slots(replacer, mergers[term], alternatives)
            elif len(term.renderings) > 1 or settled:
                yield from unifying.term_slots(replacer, term, settled)

    def features(self, slots: Sequence[Slot]) -> Iterator[Feature]:
        yield unifying.consistency(slots, self.brief.genre)

    def _analysed(self, bitext: Bitext) -> tuple[list[Match], list[Term]]:
        """The glossary's matches, and the terms that it leaves open. The last answer is kept."""
        if self._last is None or self._last[0] != list(bitext):
            glossary = self._glossary
            matches = [
                match for number, pair in enumerate(bitext) for match in glossary.matches(pair, number)
            ]
            taken = {(one.occurrence.sentence, token.i) for one in matches for token in one.occurrence.source}
            terms = survey(bitext, self.brief.languages, 1 if self.collected else 2, taken, self.brief.genre)
            terms = [term for term in terms if not is_general(term, self.brief.languages.source)]
            terms = [term for term in terms if steadiness(self.brief.genre, term.word_class)]
            self._last = list(bitext), matches, terms
        return self._last[1:]

    def _replacer(self, bitext: Bitext) -> Replacer:
        return Replacer(bitext, grammar_for(self.brief.languages.target), self._followers)

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary(self.brief)

    def _glossary_fault(self, replacer: Replacer, match: Match) -> Fault:
        entry, occurrence = match.entry, match.occurrence
        changes, sure = replacer.replace(occurrence, entry.accepted[0]) if entry.accepted else ((), False)
        wanted = " or ".join(f"“{form}”" for form in entry.accepted)
        message = (
            f"“{entry.source}” must stay as it is"
            if entry.do_not_translate
            else f"“{entry.source}” must be {wanted}"
        )
        if match.forbidden:
            message = f"“{occurrence.target}” is forbidden for “{entry.source}”" + (
                f"; use {wanted}" if wanted else ""
            )
        elif occurrence.target:
            message += f", not “{occurrence.target}”"
        # A term may rightly become a pronoun, or a verb.
        is_certain = match.forbidden or occurrence.keeps_word_class
        severity: Severity = "error" if is_certain else "note" if _became_a_pronoun(occurrence) else "warning"
        span = occurrence.target_span or Span(0, len(occurrence.pair.target.text))
        return Fault(
            "term", severity, message, occurrence.sentence, span, occurrence.source_span, (), changes, sure
        )


def _became_a_pronoun(occurrence: Occurrence) -> bool:
    head = occurrence.source.root
    words = [head, *(child for child in head.children if child.pos_ == "DET")]
    return occurrence.target is None and any(
        one.pos_ == "PRON" for word in words for one in occurrence.pair.targets_of(word)
    )
