"""The gold connectives of GUM and TED-MDB."""

from typing import NamedTuple

from benchmarks import corpora
from docweft.discourse.labels import SourceText
from docweft.language import annotation
from experiments import gum


class Gold(NamedTuple):
    text: SourceText
    senses: dict[tuple[int, int, int], set[str]]
    """By sentence, first character and last; each piece of "if ... then" is a connective, as in DISRPT."""


def key(candidate):
    return candidate.sentence, candidate.tokens.start_char, candidate.tokens.end_char


def source_text(texts):
    corpora.keep_annotations()
    return SourceText(*zip(*annotation.annotate(texts, "en"), strict=True))


def gum_documents(split, shippable=False):
    for name, sentences in gum.documents(split).items():
        if not shippable or gum.is_shippable(name):
            words = [(number, word) for number, sentence in enumerate(sentences) for word in sentence.words]
            senses = {}
            for entry in (entry for _, word in words for entry in word.columns.note("PDTB").split(";")):
                if entry.startswith("Explicit:"):
                    _, sense, *_, ranges, _, _ = entry.split(":")
                    for piece in (piece.split("-") for piece in ranges.split(",") if piece != "_"):
                        (number, first), (_, last) = words[int(piece[0]) - 1], words[int(piece[-1]) - 1]
                        senses.setdefault((number, first.start, last.end), set()).add(sense)
            yield Gold(source_text([sentence.text for sentence in sentences]), senses)


def ted_documents():
    from docweft.language.sentences import split_sentences

    folder = corpora.DATA / "ted-mdb/English"
    for raw in sorted((folder / "raw").iterdir()):
        if raw.stem.endswith("_inter"):  # the same talk as `_intra`
            continue
        text = raw.read_bytes().decode()
        spans, at = [], 0
        for line in text.split("\n"):
            spans += [span.shifted(at) for span in split_sentences(line, "en")]
            at += len(line) + 1
        senses = {}
        for notes in folder.glob(f"ann/{raw.stem.removesuffix('_intra')}*"):
            for fields in (line.split("|") for line in notes.read_text(encoding="utf-8").splitlines()):
                if fields[0] == "Explicit" and fields[8] and "Rejected" not in fields:
                    for start, end in (map(int, piece.split("..")) for piece in fields[1].split(";")):
                        number = max(n for n, span in enumerate(spans) if span.start <= start)
                        place = number, start - spans[number].start, end - spans[number].start
                        senses.setdefault(place, set()).update(filter(None, fields[8:10]))
        yield Gold(source_text([span.of(text) for span in spans]), senses)
