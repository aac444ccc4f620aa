"""The words of one sentence that do not fit their noun, and the candidates that would make them."""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from docweft.discourse.agreement.diagnosis import Diagnosis, diagnoses
from docweft.discourse.agreement.links import Link, broken_links, features
from docweft.discourse.agreement.model import load_model
from docweft.discourse.agreement.signs import link_signs, mending_signs
from docweft.discourse.agreement.source import source_noun, source_signs
from docweft.discourse.phenomenon import Candidate, Change, Evidence
from docweft.language.inflection import InflectingGrammar
from docweft.language.inflection.cells import CASES, features_of
from docweft.language.inflection.phrases import Dependent, NounPhrase, Rules
from docweft.language.inflection.rewriting import edits_for
from docweft.language.pairs import Pair, span_of

_LEAST_ODDS = -3.0
"""Below this, a link is too seldom real to be worth weighing."""
_COMPANION, _PROBABLE = 0.0, 2.0
_OWNERSHIP = 2.0
"""What the source's word on the owner counts, in choosing among the nouns that a word may belong to."""

_NAMES = {"m": "masculine", "f": "feminine", "n": "neuter", "sg": "singular", "pl": "plural"}
_CASE_NAMES = dict(zip(CASES, ("nominative", "accusative", "dative", "genitive"), strict=True))


class Suspect(NamedTuple):
    link: Link
    log_odds: float
    """That the link is real, from the translation alone."""
    signs: dict[str, float]

    @property
    def rank(self) -> float:
        return self.log_odds + _OWNERSHIP * sum(
            self.signs.get(name, 0) for name in ("same_owner", "no_other_owner")
        )


def candidates_in(
    pair: Pair, phrases: list[NounPhrase], grammar: InflectingGrammar, roles: Container[str]
) -> Iterator[Candidate]:
    """They are numbered as of sentence 0. Words in other roles than `roles` count as evidence only."""
    by_noun: dict[int, list[Suspect]] = defaultdict(list)
    for suspect in _suspects(pair, phrases, grammar):
        by_noun[suspect.link.noun.head].append(suspect)
    for suspects in by_noun.values():
        chief = max(suspects, key=lambda suspect: suspect.rank)
        phrase = chief.link.noun
        accused = [suspect for suspect in suspects if suspect.rank >= min(chief.rank, _COMPANION)]
        words = [suspect.link.word for suspect in accused]
        witnesses = [
            word
            for word in phrase.dependents
            if word not in words and word.cells & phrase.cells and not word.rivals
        ]
        signs = chief.signs | link_signs(pair, grammar, chief.link) | {"link": chief.log_odds / 4}
        # What speaks against any of the words speaks against the edit.
        for other in accused:
            own = other.signs | link_signs(pair, grammar, other.link) if other is not chief else {}
            signs |= {name: min(value, signs[name]) for name, value in own.items() if value < 0}
        signs["weakest_link"] = min(min(other.rank for other in accused) - _PROBABLE, 0) / 4
        for diagnosis in diagnoses(pair, grammar.rules, phrase, words, witnesses):
            own = mending_signs(pair, grammar, phrase, diagnosis, witnesses)
            yield from _candidate(pair, grammar.rules, phrase, diagnosis, roles, signs | own)


def count_mismatches(pair: Pair, grammar: InflectingGrammar) -> int:
    """The nouns with a word that probably fails to agree. It needs no judge, so that scoring stays light."""
    phrases = grammar.rules.phrases(pair.target)
    suspects = (one for one in _suspects(pair, phrases, grammar) if not one.signs.get("translated"))
    return len({one.link.noun.head for one in suspects if one.rank >= _PROBABLE})


def _suspects(pair: Pair, phrases: list[NounPhrase], grammar: InflectingGrammar) -> Iterator[Suspect]:
    doc, rules = pair.target, grammar.rules

    def suspected(link: Link) -> Suspect:
        model = load_model(grammar.language)
        return Suspect(
            link, model.log_odds(features(doc, rules, model.usage.get, link)), source_signs(pair, link)
        )

    for links in broken_links(phrases):
        best = max(map(suspected, links), key=lambda suspect: suspect.rank)
        spans = (span_of(doc[index]) for index in (best.link.word.index, best.link.noun.head))
        if best.rank >= _LEAST_ODDS and not any(
            span.overlaps(atom) for span in spans for atom in pair.target_atoms
        ):
            yield best


def _candidate(
    pair: Pair,
    rules: Rules,
    phrase: NounPhrase,
    diagnosis: Diagnosis,
    roles: Container[str],
    signs: dict[str, float],
) -> Iterator[Candidate]:
    doc = pair.target
    excused = {word.index for word in diagnosis.wrong if word.role not in roles}
    wrong = [word for word in diagnosis.wrong if word.index not in excused]
    if "noun" not in roles if diagnosis.noun_is_wrong else not wrong:
        return
    words = {index: word for index, word in diagnosis.words.items() if index not in excused}
    rules.join(doc, words)
    culprit = phrase.head if diagnosis.noun_is_wrong else min(word.index for word in wrong)
    noun, head = source_noun(pair, phrase.head), span_of(doc[phrase.head])
    noun_span = span_of(noun) if noun is not None else None
    yield Candidate(
        "agreement",
        "word-form",
        _message(pair, rules, phrase, diagnosis, wrong),
        0,
        span_of(doc[culprit]),
        noun_span,
        (Evidence(0, noun_span, head, doc[phrase.head].text),),
        tuple(Change(0, edit) for edit in edits_for(doc, words)),
        signs,
        anchor=head,
    )


def _message(
    pair: Pair, rules: Rules, phrase: NounPhrase, diagnosis: Diagnosis, wrong: list[Dependent]
) -> str:
    def listed(words: list[Dependent]) -> str:
        return " and ".join(f"“{pair.target[index].text}”" for index in sorted(word.index for word in words))

    gender, number = features_of(diagnosis.cell)
    names = [_NAMES[name] for name in (gender, number) if name]
    names += [name for case, name in _CASE_NAMES.items() if case & diagnosis.cell and rules.has_cases]
    noun = f"“{pair.target[phrase.head].text}”"
    if diagnosis.noun_is_wrong:
        return f"{noun} should be {' '.join(names[1:])}, like {listed(diagnosis.accused)}"
    return f"{listed(wrong)} {'does' if len(wrong) == 1 else 'do'} not agree with {noun} ({' '.join(names)})"
