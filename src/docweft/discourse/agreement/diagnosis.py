"""The ways to make a noun phrase agree, where its words do not."""

from dataclasses import dataclass, replace
from math import inf

from docweft.discourse.agreement.source import source_number
from docweft.language.inflection.cells import ANY, Cells, each, form_in, numbers_of
from docweft.language.inflection.phrases import Dependent, NounPhrase, Rules
from docweft.language.inflection.rewriting import Rewrite, cased_like
from docweft.language.pairs import Pair

# What it costs to call a word wrong. Only the cheapest ways to make the phrase agree are proposed.
_WORD, _DOUBTFUL_WORD, _NOUN, _AGAINST_SOURCE, _NO_SUCH_FORM = 1.0, 0.3, 1.9, 1.6, 1.5
_MOST_DIAGNOSES, _DEAREST = 3, 1.6


@dataclass(frozen=True, slots=True)
class Diagnosis:
    cell: Cells
    accused: list[Dependent]
    """The words that did not fit the noun."""
    wrong: list[Dependent]
    noun_is_wrong: bool
    words: Rewrite
    """Empty where a word lacks the form that it needs."""
    lead: float = 0.0
    """By how much it is cheaper than the cheapest other."""


def diagnoses(
    pair: Pair, rules: Rules, phrase: NounPhrase, accused: list[Dependent], witnesses: list[Dependent]
) -> list[Diagnosis]:
    """`witnesses` are the noun's other dependents."""
    doc, noun = pair.target, pair.target[phrase.head]
    is_disputed = any(word.role in ("determiner", "adjective") for word in accused)
    other_forms = rules.other_number(noun, phrase) if is_disputed else ()
    hints = rules.hints(doc, phrase)
    # The source has a say only where the phrase's own words are at odds about the number.
    numbers = numbers_of(phrase.cells)
    if any(not word.cells & numbers for word in accused) or numbers == ANY:
        outer = all(word.role != "determiner" for word in accused) and phrase.first < phrase.head
        hints.append((source_number(pair, phrase.head), _AGAINST_SOURCE / (2 if outer else 1)))
    options = []
    for cell in each(rules.cells & phrase.governed):
        form = None if cell & phrase.cells else form_in(other_forms, cell)
        if form is None and not cell & phrase.cells:
            continue
        wrong = [word for word in (*accused, *witnesses) if not word.cells & cell]
        cost = sum(_WORD if word.firm or word in accused else _DOUBTFUL_WORD for word in wrong)
        cost += sum(weight for hint, weight in hints if not cell & hint) + (_NOUN if form else 0)
        words = rules.rewrite(doc, wrong, cell)
        if words is None:
            cost += _NO_SUCH_FORM
        elif form:
            words[phrase.head] = cased_like(form, noun.text)
        options.append((cost, Diagnosis(cell, accused, wrong, bool(form), words or {})))
    distinct: dict[str, tuple[float, Diagnosis]] = {}
    for cost, option in sorted(options, key=lambda option: option[0]):
        distinct.setdefault(str(sorted(option.words.items())), (cost, option))
    ranked = list(distinct.values())
    costs = [*(cost for cost, _ in ranked), inf]
    return [
        replace(option, lead=min(costs[not rank] - cost, _DEAREST))
        for rank, (cost, option) in enumerate(ranked[:_MOST_DIAGNOSES])
        if not rank or (option.words and cost < costs[0] + _DEAREST)
    ]
