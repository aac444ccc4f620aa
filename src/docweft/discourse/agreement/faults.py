"""The agreement faults of one sentence."""

from collections.abc import Container, Iterator

from docweft.discourse.agreement.diagnosis import Diagnosis, diagnose
from docweft.discourse.agreement.owners import settle_owners
from docweft.discourse.agreement.source import is_borrowed, source_noun
from docweft.discourse.phenomenon import Change, Evidence, Fault, Severity
from docweft.language.inflection.cells import cases_of, features_of
from docweft.language.inflection.phrases import Dependent, NounPhrase, Rules
from docweft.language.inflection.rewriting import Rewrite, edits_for
from docweft.language.pairs import Pair, span_of

_NAMES = {"m": "masculine", "f": "feminine", "n": "neuter", "sg": "singular", "pl": "plural"}


def faults_in(pair: Pair, rules: Rules, roles: Container[str]) -> Iterator[Fault]:
    """Faults are numbered as of sentence 0. Words in other roles than `roles` count as evidence only."""
    phrases = rules.phrases(pair.target)
    settle_owners(pair, phrases)
    for phrase in phrases:
        voters = [word for word in phrase.dependents if not word.rivals and not _is_code(pair, word.index)]
        shared = phrase.cells & phrase.governed
        for word in voters:
            shared &= word.cells
        if not shared and voters and not _is_code(pair, phrase.head):
            diagnosis = diagnose(pair, rules, phrase, voters)
            if diagnosis and (fault := _fault(pair, rules, phrase, diagnosis, roles)):
                yield fault


def _is_code(pair: Pair, index: int) -> bool:
    return bool(pair.target_atoms) and any(map(span_of(pair.target[index]).overlaps, pair.target_atoms))


def _fault(
    pair: Pair, rules: Rules, phrase: NounPhrase, diagnosis: Diagnosis, roles: Container[str]
) -> Fault | None:
    doc = pair.target
    excused = {word.index for word in diagnosis.wrong if word.role not in roles}
    wrong = [word for word in diagnosis.wrong if word.index not in excused]
    words: Rewrite = {index: word for index, word in diagnosis.words.items() if index not in excused}
    if not wrong and not diagnosis.noun_is_wrong:
        return None
    if diagnosis.noun_is_wrong and phrase.head in words:
        # "l'" and "mon" depend on the sound of the next word, so they are spelled anew.
        words |= (
            rules.rewrite(doc, [w for w in phrase.dependents if w.role == "determiner"], diagnosis.cell) or {}
        )
    rules.join(doc, words)
    edits = edits_for(doc, words)
    severity = _severity(pair, phrase, diagnosis, wrong)
    if severity == "error" and not (edits and diagnosis.clear):
        severity = "warning"
    culprit = (
        phrase.head if diagnosis.noun_is_wrong else min(wrong, key=lambda w: (not w.firm, w.index)).index
    )
    noun = source_noun(pair, phrase.head)
    noun_span = span_of(noun) if noun is not None else None
    return Fault(
        "agreement",
        severity,
        _message(pair, phrase, diagnosis, culprit),
        0,
        span_of(doc[culprit]),
        noun_span,
        (Evidence(0, noun_span, span_of(doc[phrase.head]), doc[phrase.head].text),),
        tuple(Change(0, edit) for edit in edits),
        sure=severity == "error",
    )


def _severity(pair: Pair, phrase: NounPhrase, diagnosis: Diagnosis, wrong: list[Dependent]) -> Severity:
    firm = phrase.cells & phrase.governed
    for word in phrase.dependents:
        if word.firm and not word.rivals:
            firm &= word.cells
    if firm or not phrase.firm or not (diagnosis.noun_is_wrong or any(word.firm for word in wrong)):
        return "note"
    if wrong and all(word.doubtful or not word.firm for word in wrong):
        return "note"
    if phrase.name:
        return "note"
    return "error"


def _message(pair: Pair, phrase: NounPhrase, diagnosis: Diagnosis, culprit: int) -> str:
    noun = pair.target[phrase.head].text
    gender, number = features_of(diagnosis.cell)
    if diagnosis.noun_is_wrong:
        return f"“{noun}” should be {_NAMES[number or 'sg']}, like the words that go with it"
    features = " ".join(_NAMES[name] for name in (gender, number) if name)
    return f"“{pair.target[culprit].text}” does not agree with “{noun}” ({features})"
