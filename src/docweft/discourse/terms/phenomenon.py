"""Terms: one thing keeps one name through a document, and the user's glossary is kept to."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from docweft.discourse.brief import Brief
from docweft.discourse.genres import steadiness
from docweft.discourse.phenomenon import Bitext, Candidate, Phenomenon, Severity
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms import merging, requirements, unifying
from docweft.discourse.terms.capitals import capital_candidates
from docweft.discourse.terms.glossary import Glossary, Match
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.survey import Term, survey
from docweft.discourse.terms.tally import Tally
from docweft.discourse.terms.usage import is_general
from docweft.document import Span
from docweft.engines.protocol import Choice
from docweft.language.inflection import grammar_for
from docweft.language.locales import trait
from docweft.language.pairs import Pair
from docweft.language.tagging import has_tagger, missing_extra

_SECOND_CHOICE = 0.1


class Terms(Phenomenon):
    name = "term"
    weights = unifying.WEIGHTS | merging.WEIGHTS | requirements.WEIGHTS

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self.collected, self._followers = Tally(), Followers(brief)
        self._last: tuple[list[Pair], list[Match], list[Term]] | None = None

    def unchecked(self) -> str | None:
        target = self.brief.languages.target
        for language in self.brief.languages:
            if extra := missing_extra(language):
                return f"Words in {language} were cut roughly. The extra `{extra}` has its tokeniser."
        untagged = [language for language in self.brief.languages if not has_tagger(language)]
        if untagged:
            return f"There is no tagger for {' or '.join(untagged)}, so terms were compared less exactly."
        if "term" in (trait(target, "fixed_kinds") or ()):
            return None
        return f"Split terms are found in {target}, but `fix` does not mend them."

    def collect(self, bitext: Bitext) -> None:
        self.collected.add(survey(bitext, self.brief.languages, least=1, genre=self.brief.genre))

    def doubts(self, bitext: Bitext) -> Iterator[int]:
        matches, terms = self._analysed(bitext)
        yield from (
            one.occurrence.sentence for one in matches if not one.satisfied and not one.entry.accepted
        )
        yield from (
            sentence for merger in merging.find_mergers(terms) for sentence in merging.doubted(merger)
        )

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        matches, terms = self._analysed(bitext)
        language, genre = self.brief.languages.target, self.brief.genre
        replacer = Replacer(bitext, grammar_for(language), self._followers)
        yield from _breaches(replacer, matches, alternatives)
        mergers = merging.find_mergers(terms)
        for merger in mergers:
            yield from merging.merger_candidates(replacer, merger, alternatives)
        kept_apart = {merger.loser for merger in mergers if merger.contrasted}
        literalness = unifying.literalness_of(bitext, language)
        for term in terms:
            yield from capital_candidates(term)
            settled = self.collected.settled(term)
            if term not in kept_apart and (len(term.renderings) > 1 or settled):
                # A term that most sentences speak of is the text's subject, which is named with care.
                signs = {"literal_text": literalness, "subject": min(len(term.occurrences) / len(bitext), 1)}
                yield from unifying.split_candidates(replacer, term, settled, signs, genre)

    def held(self, bitext: Bitext) -> Iterator[tuple[int, Span]]:
        kept = (one.occurrence for one in self._matches(bitext) if one.satisfied)
        return ((one.sentence, one.target_span) for one in kept if one.target_span)

    def _matches(self, bitext: Bitext) -> list[Match]:
        return [match for number, pair in enumerate(bitext) for match in self._glossary.matches(pair, number)]

    def _analysed(self, bitext: Bitext) -> tuple[list[Match], list[Term]]:
        """The glossary's matches, and the terms that it leaves open. The last answer is kept."""
        if self._last is None or self._last[0] != list(bitext):
            matches = self._matches(bitext)
            taken = {(one.occurrence.sentence, token.i) for one in matches for token in one.occurrence.source}
            terms = survey(bitext, self.brief.languages, 1 if self.collected else 2, taken, self.brief.genre)
            terms = [term for term in terms if not is_general(term, self.brief.languages.source)]
            terms = [term for term in terms if steadiness(self.brief.genre, term.word_class)]
            self._last = list(bitext), matches, terms
        return self._last[1:]

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary(self.brief)


class RequiredTerms(Terms):
    """Only what the glossary asks for, so that nothing else is surveyed or weighed."""

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        replacer = Replacer(bitext, grammar_for(self.brief.languages.target), self._followers)
        return _breaches(replacer, self._matches(bitext), alternatives)


def _breaches(
    replacer: Replacer, matches: list[Match], alternatives: Mapping[int, Sequence[Pair]]
) -> Iterator[Candidate]:
    return (
        one for match in matches if not match.satisfied for one in _required(replacer, match, alternatives)
    )


def _required(
    replacer: Replacer, match: Match, alternatives: Mapping[int, Sequence[Pair]]
) -> Iterator[Candidate]:
    entry, occurrence = match.entry, match.occurrence
    wanted = " or ".join(f"“{form}”" for form in entry.accepted)
    message = f"“{entry.source}” must " + ("stay as it is" if entry.do_not_translate else f"be {wanted}")
    if match.forbidden:
        message = f"“{occurrence.target}” is forbidden for “{entry.source}”" + f"; use {wanted}" * bool(
            wanted
        )
    elif occurrence.target:
        message += f", not “{occurrence.target}”"
    # A term may rightly become a pronoun, or a verb.
    is_certain = match.forbidden or occurrence.keeps_word_class
    severity: Severity = "error" if is_certain else "note" if _became_a_pronoun(occurrence) else "warning"
    others = merging.other_forms([occurrence], alternatives, replacer.grammar.language)
    forms = entry.accepted or [form for form in others if form not in entry.forbidden]
    # The glossary's first rendering is the preferred one.
    choices = [
        Choice(form, 1 if not rank else _SECOND_CHOICE, is_lemma=True) for rank, form in enumerate(forms)
    ]
    return requirements.required(replacer, occurrence, choices, message, severity)


def _became_a_pronoun(occurrence: Occurrence) -> bool:
    head = occurrence.source.root
    words = [head, *(child for child in head.children if child.pos_ == "DET")]
    return occurrence.target is None and any(
        one.pos_ == "PRON" for word in words for one in occurrence.pair.targets_of(word)
    )
