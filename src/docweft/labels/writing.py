"""Writes labelled text: as CoNLL-U, as JSON, with tags joined to words, or as Moses's factors."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from docweft.document import Edit, Span, apply_edits
from docweft.engines.phrase.labels import SEPARATOR
from docweft.engines.phrase.tokenising import Token, tokenise
from docweft.formats.conllu import Word
from docweft.formats.moses_escapes import moses_escaped
from docweft.labels.labelling import Passage
from docweft.labels.reading import CONTINUES, syntactic_words
from docweft.language.pairs import span_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

NO_LABEL = "null"


@dataclass(frozen=True, slots=True)
class PlacedLabel:
    labeller: str
    value: str
    probability: float
    words: str
    spans: tuple[Span, ...]
    """Of each word, in the segment's text."""


@dataclass(frozen=True, slots=True)
class LabelledSegment:
    document: str
    line: int | None
    text: str
    labels: tuple[PlacedLabel, ...]


def segment_of(passage: Passage) -> LabelledSegment:
    labels = []
    for name, found in passage.labels.items():
        for label in found:
            doc, start = passage.docs[label.sentence], passage.sentences[label.sentence].start
            spans = tuple(span_of(doc[index]).shifted(start) for index in label.tokens)
            words = " ".join(span.of(passage.text) for span in spans)
            labels.append(PlacedLabel(name, label.value, round(label.probability, 3), words, spans))
    return LabelledSegment(
        passage.document, passage.line, passage.text, tuple(sorted(labels, key=lambda one: one.spans))
    )


def joined(segment: LabelledSegment, language: str, separator: str = SEPARATOR) -> str:
    """The text as it was, with a tag after each labelled word: what `train --labels` reads."""
    edits = [
        Edit(Span(token.span.end, token.span.end), separator + "_".join(tags.values()))
        for token, tags in _tagged_tokens(segment, language)
        if tags
    ]
    if separator == SEPARATOR:  # the text's own bars must not read as labels
        edits += [Edit(Span(bar.end(), bar.end()), " ") for bar in re.finditer(r"\|(?=[\w-])", segment.text)]
    return apply_edits(segment.text, edits)


def factored(segment: LabelledSegment, language: str, labellers: Sequence[str]) -> str:
    """Tokens, each with one factor for each labeller."""
    return " ".join(
        SEPARATOR.join([moses_escaped(word), *(tags.get(name, NO_LABEL) for name in labellers)])
        for token, tags in _tagged_tokens(segment, language)
        for word in token.text.split()
    )


def _tagged_tokens(segment: LabelledSegment, language: str) -> Iterator[tuple[Token, dict[str, str]]]:
    """A phrase model cuts words otherwise than the tagger, so a label goes where its word starts."""
    starts: dict[int, dict[str, str]] = {}
    for label in segment.labels:
        for span in label.spans:
            starts.setdefault(span.start, {})[label.labeller] = re.sub(r"[^\w-]", "-", label.value)
    for token in tokenise(segment.text, language):
        yield token, {name: tag for at in range(*token.span) for name, tag in starts.get(at, {}).items()}


def conllu(passages: Iterable[Passage]) -> Iterator[str]:
    """A block for each sentence. Given trees keep their columns and comments."""
    document, count = None, 0
    for passage in passages:
        for number, doc in enumerate(passage.docs):
            count += 1
            comments = {"newdoc id": passage.document} if passage.document != document else {}
            comments |= {"newpar": ""} if not number else {}
            comments |= {"sent_id": str(count), "text": doc.text}
            document = passage.document
            if passage.tree:
                comments, words = passage.tree.comments, passage.tree.words
                ids = dict(enumerate(word.id for word in syntactic_words(passage.tree)))
            else:
                ids = {token.i: str(n) for n, token in enumerate((one for one in doc if not one.is_space), 1)}
                words = list(_words(doc, ids))
            lines = [
                f"# {key} = {' '.join(value.split())}" if value else f"# {key}"
                for key, value in comments.items()
            ]
            lines += map("\t".join, _with_notes(words, passage, number, ids))
            yield "\n".join(lines) + "\n\n"


def _words(doc: Doc, ids: dict[int, str]) -> Iterator[Word]:
    """A tree has one root, so further ones hang from the first."""
    root = "0"
    for index, own in ids.items():
        token = doc[index]
        head = next((ids[one.i] for one in token.ancestors if one.i in ids), None)
        role = token.dep_ if head else "root" if root == "0" else "parataxis"
        is_glued = not token.whitespace_ and index + 1 in ids
        columns = token.lemma_, token.pos_, token.tag_, str(token.morph), head or root, role
        if not token.dep_:
            columns = *columns[:4], "", ""
        yield Word(own, token.text, *(one or "_" for one in (*columns, "", "SpaceAfter=No" * is_glued)))
        root = own if role == "root" else root


def _with_notes(
    words: Sequence[Word], passage: Passage, sentence: int, ids: dict[int, str]
) -> Iterator[Word]:
    notes: dict[str, list[str]] = {}
    for name, labels in passage.labels.items():
        for label in (label for label in labels if label.sentence == sentence):
            first, *others = (ids[index] for index in label.tokens if index in ids)
            notes.setdefault(first, []).append(f"{name.capitalize()}={label.value}")
            for other in others:
                notes.setdefault(other, []).append(f"{name.capitalize()}{CONTINUES}={first}")
    ours = tuple(f"{name.capitalize()}{end}=" for name in passage.labels for end in ("", CONTINUES))
    for word in words:
        kept = [note for note in word.misc.split("|") if note != "_" and not note.startswith(ours)]
        yield word._replace(misc="|".join(kept + notes.get(word.id, [])) or "_")
