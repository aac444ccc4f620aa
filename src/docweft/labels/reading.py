"""What is to be labelled: a file's segments, or sentences in CoNLL-U, which may bring gold labels."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from docweft.discourse.labels import Label
from docweft.document import Span
from docweft.errors import InputError
from docweft.formats import ParsedFile, read_text
from docweft.formats.conllu import Tree, Word, read_trees, spaced_words
from docweft.labels.labelling import SENSE_JOINER, Passage, labelled
from docweft.language.pairs import span_of
from docweft.language.sentences import split_sentences
from docweft.pipeline.pairing.files import Reading
from docweft.pipeline.segments.segmenting import sentences_of

CONTINUES = "Of"
"""In CoNLL-U a label's first word has `Tense=perfect`, and each other word `TenseOf=` and the first's id."""
_JOINED = re.compile(r"\b(\w+)\|(\w+(?:[-.+/]\w+)*)")


def file_passages(file: ParsedFile, language: str) -> list[Passage]:
    return [
        Passage(
            document.id,
            segment.line,
            segment.text.plain,
            [sentence.parts[0].span for sentence in sentences_of([segment], language)],
        )
        for document in file.documents
        for segment in document.segments
    ]


def tree_passages(trees: Sequence[Tree], name: str, gold: Sequence[str]) -> list[Passage]:
    """`gold` names the labellers whose labels are to be read from the trees, if they have any."""
    passages, document = [], name
    for tree in trees:
        document = tree.comments.get("newdoc id", document)
        text = "".join(word + " " * space for word, space in zip(*spaced_words(tree), strict=True))
        passages.append(Passage(document, tree.line, text, [Span(0, len(text))], tree))
    for labeller in gold:
        found = [list(_noted_labels(tree, labeller.capitalize(), name)) for tree in trees]
        if labeller == "connectives" and not any(found):
            found = [
                labels
                for _, some in groupby(passages, lambda passage: passage.document)
                for labels in _treebank_senses([one.tree for one in some if one.tree], name)
            ]
        for passage, labels in zip(passages, found, strict=True) if any(found) else ():
            passage.labels[labeller] = labels
    if gold and not any(passage.labels for passage in passages):
        raise InputError(f"{name} holds no gold labels for {' or '.join(gold)}")
    return passages


def annotated_passages(path: Path, labeller: str, reading: Reading) -> Iterator[Passage]:
    """Tagged, and with the labels that the file gives them: in CoNLL-U, or else as `word|Label`."""
    language = reading.source_language or "en"
    if path.suffix.lower() == ".conllu":
        yield from labelled(conllu_passages(path, reading, [labeller]), {}, language)
        return
    given = file_passages(reading.read(path, "source"), language)
    texts = [_JOINED.sub(r"\1", one.text) for one in given]
    plain = [
        replace(one, text=text, sentences=split_sentences(text, language))
        for one, text in zip(given, texts, strict=True)
    ]
    for one, tagged in zip(given, labelled(plain, {}, language), strict=True):
        yield replace(tagged, labels={labeller: list(_joined_labels(one.text, tagged))})


def _joined_labels(written: str, passage: Passage) -> Iterator[Label]:
    removed = 0
    for match in _JOINED.finditer(written):
        word = Span(*match.span(1)).shifted(-removed)
        removed += match.end() - match.end(1)
        for number, (doc, place) in enumerate(zip(passage.docs, passage.sentences, strict=True)):
            if tokens := tuple(one.i for one in doc if span_of(one).shifted(place.start).overlaps(word)):
                yield Label(number, tokens, match[2])


def conllu_passages(path: Path, reading: Reading, gold: Sequence[str]) -> list[Passage]:
    if reading.docids:
        raise InputError("--docids goes with --format lines; CoNLL-U has `# newdoc id`")
    return tree_passages(list(read_trees(read_text(path), str(path))), str(path), gold)


def syntactic_words(tree: Tree) -> list[Word]:
    return [word for word in tree.words if word.id.isdecimal()]


def _noted_labels(tree: Tree, key: str, name: str) -> Iterator[Label]:
    words = syntactic_words(tree)
    others = defaultdict(list)
    for index, word in enumerate(words):
        if first := word.note(key + CONTINUES):
            others[first].append(index)
    for index, word in enumerate(words):
        if value := word.note(key):
            yield Label(0, tuple(sorted({index, *others.pop(word.id, ())})), value)
    if others:
        raise InputError(
            f"{name}, line {tree.line}: {key}{CONTINUES}={min(others)} names a word without {key}"
        )


def _treebank_senses(document: Sequence[Tree], name: str) -> list[list[Label]]:
    """GUM writes `PDTB=Explicit:sense:words:327-328:...`, counting words through the document."""
    places = [(number, i) for number, tree in enumerate(document) for i in range(len(syntactic_words(tree)))]
    senses: dict[tuple[int, ...], dict[str, None]] = defaultdict(dict)
    for tree in document:
        entries = (one.split(":") for word in tree.words for one in word.note("PDTB").split(";"))
        for fields in (one for one in entries if one[0] == "Explicit" and len(one) > 5 and one[-3] != "_"):
            for piece in fields[-3].split(","):
                ends = [int(end) if end.isdecimal() else 0 for end in piece.split("-")]
                if not 0 < ends[0] <= ends[-1] <= len(places):
                    raise InputError(f"{name}, line {tree.line}: the document has no word {piece}")
                senses[tuple(range(ends[0] - 1, ends[-1]))][fields[1]] = None
    labels: list[list[Label]] = [[] for _ in document]
    taken: set[int] = set()
    for words, both in sorted(senses.items()):
        number = places[words[0]][0]
        if taken.isdisjoint(words):
            tokens = tuple(places[word][1] for word in words if places[word][0] == number)
            labels[number].append(Label(0, tokens, SENSE_JOINER.join(both)))
            taken.update(words)
    return labels
