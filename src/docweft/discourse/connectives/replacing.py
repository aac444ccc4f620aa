"""Puts another conjunction in a connective's place."""

import re

from docweft.discourse.connectives.lexicon import Lexicon
from docweft.discourse.connectives.renderings import Rendering
from docweft.discourse.connectives.senses import likeliest, relation
from docweft.document import Edit, Span
from docweft.language.locales import locale_module
from docweft.language.pairs import Pair

_GAP = re.compile(r"(['’]\s*|\s*)(\w*)")


def conjunctions_for(rendering: Rendering, pair: Pair, lexicon: Lexicon) -> list[str]:
    """Those that have the connective's likeliest relation and can stand in its place, the best first."""
    from docweft.language.inflection.rewriting import opens_sentence

    assert rendering.span is not None
    first = next(token.i for token in pair.target if token.idx + len(token) > rendering.span.start)
    wanted = relation(likeliest(rendering.connective.senses, 2)[0])
    barred = lexicon.only_first if wanted == "cause" else []
    if opens_sentence(pair.target, first):
        barred = lexicon.never_first
    return [one for one in lexicon.conjunctions.get(wanted, ()) if one not in (*barred, rendering.phrase)]


def replacement(text: str, span: Span, phrase: str, language: str) -> Edit:
    """In the letter case of the place, and with elision."""
    from docweft.language.inflection.rewriting import cased_like

    gap = _GAP.match(text, span.end)
    assert gap is not None
    elision = locale_module(language, "elision")
    is_elided = gap[1].strip() != ""
    if elision and elision.shortens(phrase, gap[2].lower()):
        phrase = phrase[:-1] + (gap[1] if is_elided else "’" if "’" in text else "'")
    elif is_elided:
        phrase += " "
    else:
        return Edit(span, cased_like(phrase, span.of(text)))
    return Edit(Span(span.start, gap.end(1)), cased_like(phrase, span.of(text)))
