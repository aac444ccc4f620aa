"""The agreement faults of one sentence."""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from docweft.discourse.agreement.diagnosis import Diagnosis, diagnose
from docweft.discourse.agreement.doubts import is_only_mending, reason_to_doubt
from docweft.discourse.agreement.links import Link, broken_links, features
from docweft.discourse.agreement.mismatch import Mismatch
from docweft.discourse.agreement.model import load_model
from docweft.discourse.agreement.romance_doubts import is_accepted_usage
from docweft.discourse.agreement.source import source_log_odds, source_noun
from docweft.discourse.phenomenon import Change, Evidence, Fault, Severity
from docweft.language.inflection import InflectingGrammar
from docweft.language.inflection.cells import CASES, PLURAL, features_of
from docweft.language.inflection.phrases import Dependent, NounPhrase, Rules
from docweft.language.inflection.rewriting import edits_for
from docweft.language.pairs import Pair, span_of

# The model's log odds hold for text with a fault in every sentence, so they must clear a bar to count.
_BARS = {"determiner": 1.0, "adjective": 0.5, "predicate": 1.5, "verb": 3.0, "pronoun": 3.0}
_HIGHER_BY_LANGUAGE = {"de": 1.0, "es": 0.0, "fr": 0.0}
_NOTE, _COMPANION = -1.5, -1.0
_SURE = {"determiner": 0.5, "adjective": 1.0}
"""The margin from which a fault with no innocent reading is mended, where the bar is not high already."""
_DESPITE_DOUBT = {"de": 5.0, "es": 2.5, "fr": 2.5}
"""The margin from which a mismatch is a warning although it has an innocent reading."""

_NAMES = {"m": "masculine", "f": "feminine", "n": "neuter", "sg": "singular", "pl": "plural"}
_CASE_NAMES = dict(zip(CASES, ("nominative", "accusative", "dative", "genitive"), strict=True))


class Suspect(NamedTuple):
    link: Link
    margin: float
    """By how much the log odds that the link is real clear the bar."""


def faults_in(pair: Pair, grammar: InflectingGrammar, roles: Container[str]) -> Iterator[Fault]:
    """Faults are numbered as of sentence 0. Words in other roles than `roles` count as evidence only."""
    by_noun: dict[int, list[Suspect]] = defaultdict(list)
    for suspect in _suspects(pair, grammar):
        by_noun[suspect.link.noun.head].append(suspect)
    for suspects in by_noun.values():
        margin = max(suspect.margin for suspect in suspects)
        phrase = suspects[0].link.noun
        accused = [suspect.link.word for suspect in suspects if suspect.margin >= min(margin, _COMPANION)]
        witnesses = [
            word
            for word in phrase.dependents
            if word not in accused and word.cells & phrase.cells and not word.rivals
        ]
        if diagnosis := diagnose(pair, grammar.rules, phrase, accused, witnesses):
            yield from _fault(Mismatch(pair, grammar, phrase, diagnosis, margin), roles)


def _suspects(pair: Pair, grammar: InflectingGrammar) -> Iterator[Suspect]:
    doc, rules = pair.target, grammar.rules

    def judged(link: Link) -> Suspect:
        model = load_model(grammar.language)
        log_odds = model.log_odds(features(doc, rules, model.usage.get, link))
        return Suspect(link, log_odds + source_log_odds(pair, link) - _bar(doc, grammar, link))

    for links in broken_links(rules.phrases(doc)):
        best = max(map(judged, links), key=lambda suspect: suspect.margin)
        spans = (span_of(doc[index]) for index in (best.link.word.index, best.link.noun.head))
        if best.margin >= _NOTE and not any(
            span.overlaps(atom) for span in spans for atom in pair.target_atoms
        ):
            yield best


def _bar(doc: Doc, grammar: InflectingGrammar, link: Link) -> float:
    """Higher where made-up faults are commoner than real ones: among names, unknown words and rivals."""
    word, noun = doc[link.word.index], doc[link.noun.head]
    is_name = word.i > noun.i and word.is_title and (noun.is_lower or bool(link.word.rivals))
    # "le 200 mètres"
    is_measure = link.noun.counted and link.word.role == "determiner" and not link.word.cells & PLURAL
    return (
        _BARS[link.word.role]
        + _HIGHER_BY_LANGUAGE[grammar.language]
        + 1.0 * bool(link.word.rivals)
        + (6.0 if grammar.rules.has_cases else 0.5) * (not link.word.firm)
        + 1.5 * (link.noun.name or not link.noun.firm)
        + 1.0 * (not grammar.is_word(word.text))
        + 5.0 * (is_name or is_measure)
    )


def _fault(mismatch: Mismatch, roles: Container[str]) -> Iterator[Fault]:
    pair, phrase, diagnosis = mismatch.pair, mismatch.phrase, mismatch.diagnosis
    doc, rules = pair.target, mismatch.grammar.rules
    excused = {word.index for word in diagnosis.wrong if word.role not in roles}
    wrong = [word for word in diagnosis.wrong if word.index not in excused]
    if not wrong and not (diagnosis.noun_is_wrong and any(word.role in roles for word in diagnosis.accused)):
        return
    words = {index: word for index, word in diagnosis.words.items() if index not in excused}
    rules.join(doc, words)
    edits = edits_for(doc, words)
    severity, doubt = _verdict(mismatch)
    severity = "warning" if severity == "error" and not edits else severity
    culprit = phrase.head if diagnosis.noun_is_wrong else min(word.index for word in wrong)
    noun = source_noun(pair, phrase.head)
    noun_span = span_of(noun) if noun is not None else None
    yield Fault(
        "agreement",
        severity,
        _message(pair, rules, phrase, diagnosis, wrong) + (f", but {doubt}" if doubt else ""),
        0,
        span_of(doc[culprit]),
        noun_span,
        (Evidence(0, noun_span, span_of(doc[phrase.head]), doc[phrase.head].text),),
        tuple(Change(0, edit) for edit in edits),
        sure=severity == "error",
    )


def _verdict(mismatch: Mismatch) -> tuple[Severity, str | None]:
    """Only an error is mended. The second value says why the text may be right."""
    margin = mismatch.margin
    if margin < 0:
        return "note", None
    if not mismatch.grammar.rules.has_cases and is_accepted_usage(mismatch):
        return "note", "it is often written so"
    if doubt := reason_to_doubt(mismatch):
        return "warning" if margin >= _DESPITE_DOUBT[mismatch.grammar.language] else "note", doubt
    bars = (0 if word.rivals else _SURE.get(word.role, 0) for word in mismatch.accused)
    is_plain = margin >= min(bars)
    return "error" if is_plain and is_only_mending(mismatch) else "warning", None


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
