"""A negation on one side only."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

import regex
from spacy.tokens import Doc, Token

from docweft.discourse.phenomenon import Fault, Severity
from docweft.document import LanguagePair, Span
from docweft.language.embedding import cosines
from docweft.language.locales import facts
from docweft.language.pairs import Pair, span_of

_SAME_WORD = 0.6
"""Below this likeness the counterpart may be the opposite word, as "forget" is for "not remember"."""
_REACH = 6
"""How many words a negator may stand from the word that it negates."""
_SHORT_SENTENCE = 16
"""In tokens. A longer one leaves room to say the same thing the other way round."""
_PREDICATES = {"VERB", "ADJ", "NOUN", "ADV"}


@dataclass(frozen=True)
class _Patterns:
    plain: regex.Pattern[str]
    idioms: regex.Pattern[str]
    implied: regex.Pattern[str]
    affixed: regex.Pattern[str]


class _Side(NamedTuple):
    doc: Doc
    text: str
    patterns: _Patterns
    negators: list[Span]
    is_source: bool


def knows_negation(language: str) -> bool:
    return "negation" in facts(language)


def negation_faults(
    pair: Pair, texts: tuple[str, str], languages: LanguagePair, sentence: int
) -> Iterator[Fault]:
    """`texts` are the pair's two sides with their placeholders blanked out."""
    source, target = map(_side, (pair.source, pair.target), texts, languages, (True, False))
    if len(source.negators) == len(target.negators) or _has_moved(pair, languages):
        return
    is_lost = len(source.negators) > len(target.negators)
    negative, other = (source, target) if is_lost else (target, source)
    links = dict(pair.links if is_lost else [(j, i) for i, j in pair.links])
    for negator in negative.negators:
        tokens = negative.doc.char_span(*negator, alignment_mode="expand")
        if not tokens or _is_idiom(negative, negator) or not (word := _negated_word(tokens[-1], links)):
            continue
        counterpart = other.doc[links[word.i]]
        origins = {j: negative.doc[i] for i, j in links.items() if not tokens.start <= i < tokens.end}
        if _is_negated(counterpart, other, negative, origins):
            continue
        words = (word, counterpart) if is_lost else (counterpart, word)
        is_plain = tokens[-1].i not in links and not _is_negative(word, negative) and "?" not in source.text
        is_plain = is_plain and _is_of_a_verb(tokens[-1], negative) and not _has_cue(other, origins, negative)
        severity: Severity = "warning" if is_plain and _is_close(pair, tokens[-1], *words) else "note"
        if is_lost:
            message = f"the negation “{negator.of(source.text)}” seems to be lost"
            yield Fault(
                "omission", severity, message, sentence, span_of(counterpart), negator, rule="negation"
            )
        else:
            message = f"the source has no negation for “{negator.of(target.text)}”"
            yield Fault(
                "omission", severity, message, sentence, negator, span_of(counterpart), rule="negation"
            )
        return


def _has_moved(pair: Pair, languages: LanguagePair) -> bool:
    """In a string of several lines, the negation may be on another."""
    if not (pair.segment and pair.segment.translation) or pair.source.text == pair.segment.text.plain:
        return False
    texts = pair.segment.text.plain, pair.segment.translation.plain
    return len(negators(texts[0], languages.source)) == len(negators(texts[1], languages.target))


def negators(text: str, language: str) -> list[Span]:
    return [Span(*match.span()) for match in _patterns(language).plain.finditer(text)]


@cache
def _patterns(language: str) -> _Patterns:
    written = facts(language)["negation"]
    flags = regex.IGNORECASE | regex.VERBOSE
    return _Patterns(**{name: regex.compile(rf"\b(?:{text})\b", flags) for name, text in written.items()})


def _side(doc: Doc, text: str, language: str, is_source: bool) -> _Side:
    return _Side(doc, text, _patterns(language), negators(text, language), is_source)


def _is_idiom(side: _Side, negator: Span) -> bool:
    if side.text[negator.start - 1 : negator.start] == "-":  # all-or-nothing
        return True
    idioms = side.patterns.idioms.finditer(side.text, overlapped=True)
    return any(negator.overlaps(Span(*match.span())) for match in idioms)


def _negated_word(negator: Token, links: dict[int, int]) -> Token | None:
    """The content word that the negator bears on, or else the next that has a counterpart."""
    head = negator.head
    nearby = [*head.rights, head] if head.pos_ == "AUX" else [head]
    after = negator.doc[negator.i + 1 : negator.i + 1 + _REACH]
    words = (word for word in (*nearby, *after) if word.pos_ in _PREDICATES and word.i != negator.i)
    others = sorted(links, key=lambda i: abs(i - negator.i)) if len(negator.doc) <= _SHORT_SENTENCE else []
    anything = (negator.doc[i] for i in others if negator.doc[i].is_alpha and i != negator.i)
    return next((word for word in chain(words, anything) if word.i in links), None)


def _is_of_a_verb(negator: Token, side: _Side) -> bool:
    """Other negations are often recast: "no sleep" as "sleepless", "is nothing" as "is a trifle"."""
    is_pronoun = negator.pos_ in ("PRON", "NOUN") and negator.dep_ in ("attr", "acomp")
    has_verb = any(token.pos_ in ("VERB", "AUX") for token in side.doc)
    return has_verb and not is_pronoun


def _has_cue(side: _Side, origins: dict[int, Token], negative: _Side) -> bool:
    """Whether any word of the sentence may carry the negation, and translates no word of its own kind."""
    cues = {match.start() for match in side.patterns.implied.finditer(side.text)}
    return bool(side.negators) or any(
        token.idx in cues and not (token.i in origins and _is_negative(origins[token.i], negative))
        for token in side.doc
    )


def _is_negative(word: Token, side: _Side) -> bool:
    """Two negatives, as in "not uncommon", are often put as a positive."""
    return bool(side.patterns.implied.fullmatch(word.text)) or word.lower_.startswith("un")


def _is_negated(word: Token, side: _Side, negative: _Side, origins: dict[int, Token]) -> bool:
    """Whether something near `word` can stand for the negator. `origins` are the tokens' links."""
    near = side.doc[
        max(min(word.i - _REACH, word.left_edge.i), 0) : max(word.i + _REACH, word.right_edge.i) + 1
    ]
    around = Span(near.start_char, near.end_char)
    if any(len(negative.negators) == 1 or span.overlaps(around) for span in side.negators):
        return True
    cues = {match.start() for match in side.patterns.implied.finditer(side.text, *around)}
    for token in near:
        origin = origins[token.i].text if token.i in origins else None
        # "Sólo" for "only" cannot stand for the negator too, but "neither" does for "no ... ninguno".
        is_taken = origin and negative.patterns.implied.fullmatch(origin) and negative.is_source
        if not is_taken and not cues.isdisjoint(range(*span_of(token))):
            return True
        is_free = origin is None or (token.i == word.i and not negative.patterns.affixed.fullmatch(origin))
        if is_free and abs(token.i - word.i) <= 2 and side.patterns.affixed.fullmatch(token.text):
            return True
    return False


def _is_close(pair: Pair, negator: Token, source: Token, target: Token) -> bool:
    """Whether the translation is too close for the negation to have been recast."""
    is_short = len(negator.doc) <= _SHORT_SENTENCE
    if pair.source_vectors is None or pair.target_vectors is None:
        return is_short
    likeness = cosines(pair.source_vectors, pair.target_vectors)
    is_same_word = likeness[source.i, target.i] >= _SAME_WORD
    if negator.doc is pair.target:
        # Translators often negate a word's opposite: "mixed" becomes "nicht eindeutig".
        return bool(is_short and is_same_word and source.pos_ == "VERB")
    if is_short:
        return bool(
            likeness.max(axis=0).mean() >= _SAME_WORD - 0.1 and (is_same_word or source.pos_ != "ADJ")
        )
    around = likeness[:, max(target.i - 3, 0) : target.i + 4].max(axis=0)
    is_of_a_clause = negator.head.pos_ in ("VERB", "AUX")
    return bool(is_of_a_clause and is_same_word and around.mean() >= _SAME_WORD + 0.1)
