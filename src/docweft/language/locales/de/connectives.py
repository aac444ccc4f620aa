"""How German says a relation without its connective."""

from spacy.tokens import Span as Tokens

from docweft.document import Edit, Span
from docweft.language.inflection.rewriting import capitalised, opens_sentence
from docweft.language.pairs import span_of

_SUBJUNCTIVES = ("wäre", "hätte", "sollte", "würde", "könnte", "müsste", "gäbe", "käme", "ginge", "wüsste")


def without(words: Tokens, span: Span, phrase: str, english: str, shares_subject: bool) -> tuple[Edit, ...]:
    """*Wenn es so wäre, ...* becomes *Wäre es so, ...*"""
    if english != "if" or phrase not in ("wenn", "falls"):
        return ()
    target, at = words.doc, words.start
    comma = next((one for one in target[at + 1 :] if one.is_punct), None)
    if not opens_sentence(target, at) or comma is None or comma.text != "," or comma.i < at + 3:
        return ()
    verb = target[comma.i - 1]
    if not verb.text.startswith(_SUBJUNCTIVES) or any(one.tag_ == "KON" for one in target[at : verb.i]):
        return ()
    ending = Span(span_of(target[verb.i - 1]).end, span_of(verb).end)
    return Edit(span, capitalised(verb.text)), Edit(ending, "")
