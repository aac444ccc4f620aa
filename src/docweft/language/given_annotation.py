"""The user's own tags (CoNLL-U or `word|lemma|tag`) and word alignment (Pharaoh), in place of ours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from docweft.document import LanguagePair, Span
from docweft.errors import InputError
from docweft.formats import read_lines
from docweft.language.alignment import align_words
from docweft.language.embedding import embedder
from docweft.language.pairs import Pair
from docweft.language.tagged_text import TaggedWord, read_tagged_words, take_words, universal_tag
from docweft.language.tagging import tag, tagger


@dataclass(frozen=True)
class GivenFiles:
    """Each follows the text line by line. What is not given is computed as usual."""

    source_tags: Path | None = None
    target_tags: Path | None = None
    alignment: Path | None = None


class _Side(NamedTuple):
    doc: Doc
    units: list[list[int]]
    """For each position that an alignment can name, the tokens of `doc` at it."""


class GivenAnnotation:
    """Annotates a text's lines, all of them and in order, over any number of calls.

    With `parse`, our tagger adds the syntax that agreement needs under the given lemmas and tags.
    """

    def __init__(self, files: GivenFiles, languages: LanguagePair, lines: int, *, parse: bool) -> None:
        self._files, self._languages, self._parse = files, languages, parse
        self._words = [
            read_tagged_words(path) if path else None for path in (files.source_tags, files.target_tags)
        ]
        self._links = read_lines(files.alignment) if files.alignment else None
        self._vocabulary, self._done, self._lines = spacy.blank("xx").vocab, 0, lines
        if self._links is not None and (len(self._links) < lines or any(map(str.strip, self._links[lines:]))):
            raise InputError(f"{files.alignment} has {len(self._links)} lines, but the text has {lines}")

    def pairs(self, sources: Sequence[str], targets: Sequence[str]) -> list[Pair]:
        sides = self._sides(0, sources), self._sides(1, targets)
        pairs = [Pair(source.doc, target.doc, []) for source, target in zip(*sides, strict=True)]
        if self._links is None:
            vectors = (embedder().embed_docs(each.doc for each in side) for side in sides)
            for pair, source, target in zip(pairs, *vectors, strict=True):
                pair.links, pair.source_vectors, pair.target_vectors = (
                    align_words(source, target),
                    source,
                    target,
                )
        else:
            for line, (pair, *both) in enumerate(zip(pairs, *sides, strict=True), start=self._done):
                pair.links = self._given_links(self._links[line], line + 1, *both)
        self._done += len(pairs)
        return pairs

    def _sides(self, side: int, texts: Sequence[str]) -> list[_Side]:
        words, language = self._words[side], self._languages[side]
        if words is None:
            return [_Side(doc, _units_between_spaces(doc)) for doc in tag(texts, language)]
        name = str(self._files.target_tags if side else self._files.source_tags)
        placed = [
            take_words(words, text, name, line) for line, text in enumerate(texts, start=self._done + 1)
        ]
        if self._done + len(texts) == self._lines and words:
            raise InputError(
                f"{name}, line {words[-1].line}: “{words[-1].form}” comes after the end of the text"
            )
        sides = [self._tokenised(text, each, language) for text, each in zip(texts, placed, strict=True)]
        if self._parse:
            docs = tag([each.doc for each in sides], language)
            sides = [each._replace(doc=doc) for each, doc in zip(sides, docs, strict=True)]
        for each, its_words in zip(sides, placed, strict=True):
            for [index], (word, _) in reversed(list(zip(each.units, its_words, strict=True))):
                token = each.doc[index]
                token.lemma_, token.tag_, token.pos_ = word.lemma, word.tag, universal_tag(word.tag)
                if word.features:
                    token.set_morph(word.features)  # type: ignore[attr-defined]
        return sides

    def _tokenised(self, text: str, placed: list[tuple[TaggedWord, Span]], language: str) -> _Side:
        forms: list[str] = []
        spaces: list[bool] = []
        units, position = [], 0
        for word, span in placed:
            if word.form:
                gap = text[position : span.start]
                if gap.startswith(" ") and spaces:
                    spaces[-1], gap = True, gap[1:]
                forms += [gap, span.of(text)] if gap else [span.of(text)]
                spaces += [False] * (len(forms) - len(spaces))
                position = span.end
            units.append([len(forms) - 1])
        return _Side(Doc(tagger(language).vocab if self._parse else self._vocabulary, forms, spaces), units)

    def _given_links(self, written: str, line: int, source: _Side, target: _Side) -> list[tuple[int, int]]:
        links: set[tuple[int, int]] = set()
        for link in written.split():
            if not (match := re.fullmatch(r"(\d{1,6})[-?p](\d{1,6})", link)):
                raise InputError(f"{self._files.alignment}, line {line}: “{link}” is not a link such as 0-1")
            i, j = int(match[1]), int(match[2])
            if i >= len(source.units) or j >= len(target.units):
                raise InputError(
                    f"{self._files.alignment}, line {line}: {link} lies outside {len(source.units)} source "
                    f"and {len(target.units)} target words; links are source-target, counted from 0"
                )
            links |= {(one, other) for one in source.units[i] for other in target.units[j]}
        return sorted(links)


def _units_between_spaces(doc: Doc) -> list[list[int]]:
    """A link to "house," is a link to the word, not to its comma. A token may span several: *EE. UU.*"""
    units = (
        doc.char_span(*word.span(), alignment_mode="expand") or () for word in re.finditer(r"\S+", doc.text)
    )
    return [[one.i for one in unit if not one.is_punct] or [one.i for one in unit] for unit in units]
