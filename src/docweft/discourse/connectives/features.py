"""What the classifiers see of a possible connective: its place in the tree, and the clauses that it joins."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from docweft.discourse.connectives.english import Candidate, possible_senses
from docweft.language.maxent import Instance, side_by_side
from docweft.language.pairs import Vectors

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_VERBAL = ("VERB", "AUX")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_NEGATIONS = frozenset({"not", "n't", "n’t", "no", "never", "nothing", "nobody", "none", "neither"})
_PERSONAL = frozenset({"i", "we", "you", "he", "she", "it", "they", "there", "this", "that"})
_REACH = 15


class Clauses(NamedTuple):
    own: Token
    """The head of the clause that the connective belongs to: the PDTB's second argument."""
    other: Token | None
    """The head of the clause that it is joined to, if that is in the same sentence."""


def clauses(candidate: Candidate) -> Clauses:
    word, end = candidate.tokens.root, candidate.tokens.end
    if word.dep_ == "cc" and word.i > word.head.i:
        later = [one for one in word.head.conjuncts if one.i >= end]
        if later:
            return Clauses(min(later, key=lambda one: one.i), word.head)
    inner = [child for child in word.rights if child.dep_ in ("pcomp", "pobj", "advcl", "ccomp")]
    own = inner[0] if inner else word.head
    above = word if inner else own
    return Clauses(own, above.head if above.head.i != above.i else None)


def ends_a_comparison(candidate: Candidate) -> bool:
    """As in "as quickly as she could"."""
    start = candidate.tokens.start
    return any(word.lower_ == "as" for word in candidate.tokens.doc[max(start - 8, 0) : start])


def use_instance(candidate: Candidate, vectors: Vectors) -> Instance:
    """For telling a connective from other uses of its words."""
    own, other = clauses(candidate)
    tokens = candidate.tokens
    features = [*_surroundings(candidate), *_shape("own", own), *_shape("other", other)]
    features.append(f"joins={_kind(other)}>{_kind(own)}")
    features.append(f"joins={_kind(other)}>{_kind(own)} {tokens.root.dep_} {_place(candidate)}")
    features += _stretches(candidate, own, other)
    before, after = vectors[max(tokens.start - 1, 0)], vectors[min(tokens.end, len(vectors) - 1)]
    parts = [vectors[tokens.start : tokens.end].mean(axis=0), before, after, vectors[own.i]]
    return Instance(_with_form(candidate.form, features), side_by_side(parts))


def sense_instance(candidate: Candidate, vectors: Vectors, previous: Doc | None) -> Instance:
    own, other = clauses(candidate)
    tokens = candidate.tokens
    if other is None:
        before = (
            tokens.doc[tokens.sent.start - 1].sent if tokens.sent.start else previous and previous[-1].sent
        )
        first = before.root if before else None
    else:
        first = other
    features = [*_surroundings(candidate), *_content("own", own, own), *_content("other", first, own)]
    features += [
        f"tenses={_tense(first)}>{_tense(own)}",
        f"tenses={_tense(first)}>{_tense(own)} {_place(candidate)}",
        f"same verb={first is not None and first.lemma == own.lemma}",
        f"same subject={_subject(first) == _subject(own)}",
        f"order={other and other.i < own.i}",
    ]
    features += _stretches(candidate, own, other)
    if first is not None:
        shared = {one.lemma for one in own.children} & {one.lemma for one in first.children if one.is_alpha}
        features.append(f"shared={min(len(shared), 3)}")
    features += [f"state={_is_state(own)} {_tense(own)[-3:]}", f"states={_is_state(first)}>{_is_state(own)}"]
    features.append(f"compares={ends_a_comparison(candidate)}")
    inside = vectors[own.left_edge.i : own.right_edge.i + 1].mean(axis=0)
    outside = vectors[other.i] if other else np.zeros_like(inside)
    parts = [vectors[tokens.start : tokens.end].mean(axis=0), vectors[own.i], inside, outside]
    return Instance(
        _with_form(candidate.form, features),
        side_by_side(parts),
        possible_senses()[candidate.form],
    )


def _with_form(form: str, features: list[str]) -> list[str]:
    """Each feature twice: as rare connectives share it, and for this one alone."""
    form = "while" if form == "whilst" else form
    return ["bias", form, *features, *(f"{form}:{feature}" for feature in features)]


def _surroundings(candidate: Candidate) -> Iterator[str]:
    tokens, word = candidate.tokens, candidate.tokens.root
    doc = tokens.doc
    near = [doc[i] if 0 <= i < len(doc) else None for i in (tokens.start - 2, tokens.start - 1)]
    near += [doc[i] if i < len(doc) else None for i in range(tokens.end, tokens.end + 3)]
    words = [one.lower_ if one else "#" for one in near]
    tags = [one.tag_ if one else "#" for one in near]
    yield from (f"word{n}={each}" for n, each in enumerate(words[:4]))
    yield from (f"tag{n}={each}" for n, each in enumerate(tags))
    yield f"tags={tags[1]}_{tags[2]}"
    yield f"tags=_{tags[2]} {tags[3]}"
    yield f"tags={tags[0]} {tags[1]}_"
    yield f"self={word.tag_} {word.dep_}"
    yield f"head={word.dep_} {word.head.pos_} {word.head.dep_}"
    yield f"place={_place(candidate)} {word.dep_}"
    yield f"capital={tokens[0].is_title}"
    yield f"children={' '.join(child.dep_ for child in word.children)}"


def _stretches(candidate: Candidate, own: Token, other: Token | None) -> Iterator[str]:
    """Whether a clause stands on either side, by the tags too, since the parser is often wrong here."""
    tokens = candidate.tokens
    doc, sentence = tokens.doc, tokens.sent
    left = doc[max(sentence.start, tokens.start - _REACH) : tokens.start]
    right = doc[tokens.end : min(sentence.end, tokens.end + _REACH)]
    for name, words in (("left", list(left)[::-1]), ("right", list(right))):
        steps, verb = next(((n, one) for n, one in enumerate(words) if one.pos_ in _VERBAL), (0, None))
        yield f"{name} verb={verb and verb.tag_} {steps.bit_length()}"
        yield f"{name} verb={verb and verb.dep_}"
        pause = next((n for n, one in enumerate(words) if one.is_punct), len(words))
        yield f"{name} pause={pause.bit_length()} {verb is not None and steps < pause}"
    if other:
        yield f"gaps={abs(tokens.start - other.i).bit_length()} {_kind(other)}>{_kind(own)}"
        yield f"verbs={other.tag_} {other.dep_}>{own.tag_} {own.dep_}"
        yield f"governor={other.lemma_} {own.dep_} {' '.join(one.dep_ for one in other.rights)}"


def _place(candidate: Candidate) -> str:
    tokens = candidate.tokens
    before = tokens.doc[max(tokens.start - 1, 0) : tokens.start]
    if all(token.is_punct for token in tokens.doc[tokens.sent.start : tokens.start][-3:]):
        return "first"
    return "after a pause" if before[0].is_punct else "inside"


def _kind(head: Token | None) -> str:
    if head is None:
        return "none"
    if head.pos_ not in _VERBAL:
        return head.pos_
    return "clause" if any(child.dep_ in SUBJECTS for child in head.children) else head.tag_


def _shape(name: str, head: Token | None) -> Iterator[str]:
    yield f"{name}={_kind(head)}"
    if head is not None:
        yield f"{name} role={head.tag_} {head.dep_}"
        yield f"{name} above={head.dep_} {head.head.pos_}"
        yield f"{name} lemma={head.lemma_}"
        yield f"{name} length={(head.right_edge.i - head.left_edge.i + 1).bit_length()}"
        yield f"{name} right={min(head.right_edge.i - head.i, 5)}"
        yield from (f"{name} has={child.dep_}" for child in head.children)


def _content(name: str, head: Token | None, own: Token) -> Iterator[str]:
    yield from _shape(name, head)
    if head is None:
        return
    children = [child for child in head.children if child != own]
    yield f"{name} tense={_tense(head)}"
    yield f"{name} verb={head.lemma_ if head.lemma_ in ('be', 'have') else 'other'} {_tense(head)}"
    yield f"{name} subject={subject if (subject := _subject(head)) in _PERSONAL else 'noun'}"
    near = [*children, *(word for child in children for word in child.children if word.dep_ == "det")]
    yield f"{name} negated={any(word.lower_ in _NEGATIONS for word in near)}"
    for child in children:
        if child.dep_ in ("aux", "advmod", "acomp", "npadvmod", "mark", "prep"):
            yield f"{name} with={child.lemma_}"
        yield f"{name} part={child.dep_} {child.tag_}"


def _is_state(head: Token | None) -> bool:
    return head is not None and (
        head.lemma_ in ("be", "have") or any(one.dep_ in ("auxpass", "neg") for one in head.lefts)
    )


def _subject(head: Token | None) -> str:
    return next((one.lower_ for one in head.children if one.dep_ in SUBJECTS), "") if head else ""


def _tense(head: Token | None) -> str:
    if head is None:
        return ""
    helpers = [child for child in head.lefts if child.dep_ in ("aux", "auxpass")]
    return " ".join(
        [*(one.lower_ if one.tag_ == "MD" else one.lemma_ + one.tag_ for one in helpers), head.tag_]
    )
