"""Annotates drafts, and makes sure that each mask of the source stands once in its translation."""

from collections.abc import Sequence
from dataclasses import replace

from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.language.annotation import Annotator
from docweft.language.embedding import embedder
from docweft.language.inflection import grammar_for
from docweft.language.judge.model import masked_model
from docweft.language.pairs import Pair, span_of
from docweft.language.tagging import tagger
from docweft.pipeline.segments.masks import find_mask
from docweft.pipeline.segments.preparing import Source

_ALWAYS_JUDGED = 100
"""Among this many sentences, one is all but sure to raise a question for the judge."""


def load_models(languages: LanguagePair) -> None:
    """Ahead of their first use, as while an engine is at work on its first batch."""
    embedder.begin()
    for language in languages:
        tagger(language)
    grammar_for(languages.target)
    embedder()


def expect_the_judge(sentences: int) -> None:
    if sentences >= _ALWAYS_JUDGED:
        masked_model.begin()


def aligned(sources: Sequence[Source], drafts: Sequence[str], annotator: Annotator) -> list[Pair]:
    pairs = annotator.pairs([source.text for source in sources], drafts)
    for source, pair in zip(sources, pairs, strict=True):
        pair.segment, pair.source_atoms = source.sentence.parts[0].segment, source.masks
    mended = {
        index: text for index, pair in enumerate(pairs) if (text := _with_masks(pair)) != pair.target.text
    }
    for index, pair in zip(
        mended, reworded([pairs[i] for i in mended], list(mended.values()), annotator), strict=True
    ):
        pairs[index] = pair
    return list(map(_located, pairs))


def reworded(pairs: Sequence[Pair], texts: Sequence[str], annotator: Annotator) -> list[Pair]:
    """The pairs with other translations, which must hold their masks."""
    if not pairs:
        return []
    return list(
        map(_located, annotator.retargeted([replace(pair, target_atoms=()) for pair in pairs], texts))
    )


def masks_of(pair: Pair) -> list[str]:
    return [atom.of(pair.source.text) for atom in pair.source_atoms]


def _located(pair: Pair) -> Pair:
    pair.target_atoms = tuple(find_mask(mask, pair.target.text)[0] for mask in masks_of(pair))
    return pair


def _with_masks(pair: Pair) -> str:
    """The target without repeated masks, and with each lost one after the word that preceded it."""
    if not pair.source_atoms:
        return pair.target.text
    text, edits = pair.target.text, []
    for atom, mask in zip(pair.source_atoms, masks_of(pair), strict=True):
        found = find_mask(mask, text)
        edits += [Edit(Span(start - (text[start - 1] == " "), end), "") for start, end in found[1:]]
        if not found:
            before = [j for i, j in pair.links if pair.source[i].idx < atom.start]
            place = span_of(pair.target[before[-1]]).end if before else 0
            edits.append(Edit(Span(place, place), f" {mask}" if before else f"{mask} "))
            if before and text[place : place + 1].isalnum():
                edits.append(Edit(Span(place, place), " "))
    return apply_edits(text, edits)
