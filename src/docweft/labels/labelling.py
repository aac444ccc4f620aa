"""Runs the labellers over a source text, part by part."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from docweft.discourse.classifiers import Classifier
from docweft.discourse.connectives.english import AMBIGUOUS
from docweft.discourse.connectives.senses import cut
from docweft.discourse.labels import Label, Labeller, SourceText
from docweft.document import Span
from docweft.errors import InputError
from docweft.formats.conllu import Tree, spaced_words
from docweft.language.locales import languages_that, trait
from docweft.pipeline.jobs.parts import packed
from docweft.runtime.progress import report

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Home(NamedTuple):
    function: str
    """`module:function` under `docweft`, of a `Labeller`."""
    takes_any_language: bool = False


LABELLERS = {
    "connectives": Home("discourse.connectives.classifier:label_connectives"),
    "narrativity": Home("discourse.tense.classifier:label_narrativity"),
    "tense": Home("discourse.tense.classifier:label_french_tense"),
    "it": Home("discourse.it.labelling:label_it"),
    "it-cs": Home("discourse.it.labelling:label_czech_it"),
    "units": Home("discourse.units:label_units", takes_any_language=True),
}
SENSE_JOINER = "/"
"""Between two senses that hold at once."""


@dataclass
class Passage:
    """A segment to label. Each labeller's labels count their `sentence` within it."""

    document: str
    line: int | None
    text: str
    sentences: list[Span]
    tree: Tree | None = None
    """The one sentence as the user's CoNLL-U has it."""
    labels: dict[str, list[Label]] = field(default_factory=dict)
    docs: list[Doc] = field(default_factory=list)


def labellers(names: Iterable[str], language: str, own: Iterable[Classifier] = ()) -> dict[str, Labeller]:
    chosen = {}
    for name in names:
        if name not in LABELLERS:
            raise InputError(f"unknown label {name!r}; choose from {', '.join(LABELLERS)}")
        home = LABELLERS[name]
        if not home.takes_any_language and not trait(language, "analysed"):
            known = ", ".join(languages_that("analysed"))
            raise InputError(f"{name} can be labelled in {known}, not in {language}")
        chosen[name] = resolve_name(f"docweft.{home.function}")
    if not chosen:
        raise InputError(f"say what to label with --with: {', '.join(LABELLERS)}")
    for one in own:
        if one.kind not in chosen:
            raise InputError(f"a classifier for {one.kind} needs --with {one.kind}")
        chosen[one.kind] = partial(chosen[one.kind], own=one)
    return chosen


def labelled(passages: Sequence[Passage], chosen: dict[str, Labeller], language: str) -> Iterator[Passage]:
    """Copies of the passages, tagged and labelled. Labels that they come with are kept, not predicted."""
    done = 0
    for batch in packed((passage, len(passage.text) + 1) for passage in passages):
        report("Labelling", done, len(passages))
        for _, document in groupby(_tagged(batch, language), lambda passage: passage.document):
            yield from _with_labels(list(document), chosen)
        done += len(batch)
    report("Labelling", done, len(passages))


def narrowed(passage: Passage, depth: int, ambiguous_only: bool) -> Passage:
    """Below full depth, a second sense is dropped too (Meyer and Poláková 2013, section 5)."""
    if "connectives" not in passage.labels:
        return passage
    kept = [
        label if depth > 2 else replace(label, value=cut(label.value.split(SENSE_JOINER)[0], depth))
        for label in passage.labels["connectives"]
        if not ambiguous_only
        or " ".join(passage.docs[label.sentence][i].lower_ for i in label.tokens) in AMBIGUOUS
    ]
    return replace(passage, labels=passage.labels | {"connectives": kept})


def _tagged(passages: Sequence[Passage], language: str) -> list[Passage]:
    from spacy.tokens import Doc

    from docweft.language.tagging import tag, tagger

    texts = [
        Doc(tagger(language).vocab, *spaced_words(passage.tree)) if passage.tree else span.of(passage.text)
        for passage in passages
        for span in passage.sentences
    ]
    docs = iter(tag(texts, language))
    return [
        replace(one, docs=[next(docs) for _ in one.sentences], labels=dict(one.labels)) for one in passages
    ]


def _with_labels(document: list[Passage], chosen: dict[str, Labeller]) -> list[Passage]:
    places = [(passage, number) for passage in document for number in range(len(passage.docs))]
    text = SourceText([passage.docs[number] for passage, number in places])
    for name, labeller in chosen.items():
        if name not in document[0].labels:
            for passage in document:
                passage.labels[name] = []
            for label in labeller(text):
                passage, number = places[label.sentence]
                passage.labels[name].append(replace(label, sentence=number))
    return document
