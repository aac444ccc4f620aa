"""Decides, for a noun phrase whose words disagree, which of them are wrong."""

from dataclasses import dataclass

from docweft.discourse.agreement.source import source_number
from docweft.language.inflection.cells import Cells, each, form_in
from docweft.language.inflection.phrases import Dependent, NounPhrase, Rules
from docweft.language.inflection.rewriting import Rewrite, cased_like
from docweft.language.pairs import Pair

# What it costs to call a word wrong. The cheapest way to make the phrase agree is the diagnosis.
_FIRM_WORD, _DOUBTFUL_WORD, _NOUN_NUMBER, _AGAINST_SOURCE = 1.0, 0.3, 1.5, 0.9
_CLEAR_MARGIN = 0.25


@dataclass(frozen=True, slots=True)
class Diagnosis:
    cell: Cells
    wrong: list[Dependent]
    noun_is_wrong: bool
    words: Rewrite
    """Empty where a word lacks the form that it needs."""
    clear: bool
    """Whether every other mending is plainly worse."""


def diagnose(pair: Pair, rules: Rules, phrase: NounPhrase, voters: list[Dependent]) -> Diagnosis | None:
    doc = pair.target
    number = source_number(pair, phrase.head)
    other_number = rules.other_number(doc[phrase.head], phrase)
    hints = rules.hints(doc, phrase)
    options = []
    for cell in each(rules.cells & phrase.governed):
        noun = None if cell & phrase.cells else form_in(other_number, cell)
        if noun is None and not cell & phrase.cells:
            continue
        wrong = [word for word in voters if not word.cells & cell]
        cost = sum(_FIRM_WORD if word.firm else _DOUBTFUL_WORD for word in wrong) + (
            _NOUN_NUMBER if noun else 0
        )
        cost += 0 if cell & number else _AGAINST_SOURCE
        cost += sum(weight for hint, weight in hints if not cell & hint)
        words = rules.rewrite(doc, [word for word in wrong if word.firm] or wrong, cell)
        if words is not None and noun:
            words[phrase.head] = cased_like(noun, doc[phrase.head].text)
        options.append((cost, Diagnosis(cell, wrong, bool(noun), words or {}, clear=False)))
    if not options:
        return None
    cost, best = min(options, key=lambda option: option[0])
    rivals = [other_cost for other_cost, other in options if other.words != best.words]
    clear = min(rivals, default=cost + 1) - cost >= _CLEAR_MARGIN
    return Diagnosis(best.cell, best.wrong, best.noun_is_wrong, best.words, clear)
