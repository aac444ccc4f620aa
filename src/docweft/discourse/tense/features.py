"""What the tense classifiers see of a verb phrase (Meyer, Grisot and Popescu-Belis 2013, section 3.2)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from docweft.discourse.tense.english import VerbPhrase
from docweft.language.locales import locale_table
from docweft.language.maxent import Instance, side_by_side
from docweft.language.pairs import Vectors
from docweft.language.phrase_lists import Phrases, listed

if TYPE_CHECKING:
    from spacy.tokens import Token

_WORD = re.compile(r"\w+")
_TELLING_VERBS = frozenset(
    {"was", "were", "had", "did", "could", "would", "is", "are", "has", "have", "will"}
)


@cache
def _classes(table: str) -> dict[str, str]:
    lists = locale_table("en", "source-tense")[table]
    return {word: name for name, words in lists.items() for word in listed(words)}


@cache
def _markers() -> Phrases:
    return Phrases(_classes("markers"))


def instance(phrase: VerbPhrase, vectors: Vectors, previous: str, language: str) -> Instance:
    """`previous` is the sentence before. `language` is the one whose tense is asked for."""
    main = phrase.main
    verb = main.lemma_ + " passive" * phrase.is_passive
    event = _classes("events").get(main.lemma_, "occurrence") + " passive" * phrase.is_passive
    own = [*_syntax(phrase), *_time(phrase)]
    features = ["bias", f"verb={verb}", f"event={event}", f"form={phrase.form} {event}", *own]
    features += [f"{language}:{one}" for one in features]
    features += [f"{event}:{one}" for one in own]
    features += [f"{verb}:{one}" for one in _complements(main)]
    features += _previous(previous)
    complement = next((one for one in main.rights if one.dep_ in ("acomp", "attr", "dobj", "xcomp")), main)
    parts = [vectors[main.i], vectors[phrase.verbs[0].i], vectors[complement.i]]
    return Instance(features, side_by_side(parts))


def _syntax(phrase: VerbPhrase) -> Iterator[str]:
    main, subject = phrase.main, phrase.subject
    yield f"form={phrase.form}"
    yield f"tags={' '.join(one.tag_ for one in phrase.verbs)}"
    yield f"role={main.dep_}"
    if subject:
        yield f"subject={subject.lemma_.lower()}"
        yield f"subject tag={subject.tag_}"
    above = next((one for one in main.ancestors if one.pos_ in ("VERB", "AUX")), None)
    if above:
        yield f"above={main.dep_} {above.tag_} {above.i < main.i}"
        yield f"above={main.dep_} {above.lemma_}"
        yield f"above={main.dep_} {above.tag_} {_classes('events').get(above.lemma_)}"
        yield from (f"above={main.dep_} {one.lower_}" for one in above.lefts if one.dep_ == "aux")
    for child in main.children:
        yield f"has={child.dep_} {child.tag_}"
    yield from _complements(main)


def _complements(main: Token) -> Iterator[str]:
    for child in main.children:
        if child.dep_ != "punct":
            yield f"has={child.dep_}"
        if child.dep_ not in ("punct", "nsubj", "nsubjpass", "conj", "advcl", "ccomp"):
            yield f"{child.dep_}={child.lemma_.lower()}"
        if child.dep_ in ("prep", "npadvmod", "attr", "dobj", "acomp"):
            link = child.lower_ if child.dep_ == "prep" else child.dep_
            yield from (f"{link}+{word.shape_ if word.like_num else word.lemma_}" for word in child.children)


def _time(phrase: VerbPhrase) -> Iterator[str]:
    main = phrase.main
    sentence = main.sent
    for start, end, marker in _markers().find([token.lower_ for token in sentence]):
        word = sentence[start:end].root
        verb = next((one for one in word.ancestors if one.pos_ in ("VERB", "AUX")), None)
        scope = "own" if verb == main else "other"
        yield f"{scope} marker={marker}"
        yield f"{scope} marker={_classes('markers')[marker]}"
    for token in sentence:
        if token.tag_ in ("VBD", "VBZ", "VBP", "MD") and token not in phrase.verbs:
            yield f"beside={token.tag_} {token.lower_ if token.lower_ in _TELLING_VERBS else ''}"
    yield f"end={sentence[-1].text if sentence[-1].is_punct else ''}"


@lru_cache(maxsize=16)
def _previous(text: str) -> tuple[str, ...]:
    """From the words alone, so that training need not tag twice the text."""
    words = _WORD.findall(text.lower())
    markers = (_classes("markers")[marker] for _, _, marker in _markers().find(words))
    verbs = (
        word if word in _TELLING_VERBS else "-ed"
        for word in words
        if word in _TELLING_VERBS or word[-2:] == "ed"
    )
    return tuple(f"previous={one}" for one in (*markers, *verbs))
