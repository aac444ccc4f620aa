"""CoNLL-U, the format of Universal Dependencies and CorefUD."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docweft.errors import InputError


class Word(NamedTuple):
    """A line's ten columns."""

    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str

    def note(self, key: str) -> str:
        """A value in the last column; empty if it has none."""
        notes = (note.partition("=") for note in self.misc.split("|"))
        return next((value for name, _, value in notes if name == key), "")


@dataclass
class Tree:
    line: int
    comments: dict[str, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)
    """Every line: also those of contractions (id `1-2`) and of empty nodes (id `1.1`)."""

    def written(self) -> Iterator[tuple[Word, list[Word]]]:
        """Each token as the text has it, with the words that it stands for."""
        words = iter(word for word in self.words if "." not in word.id)
        for token in words:
            first, _, last = token.id.partition("-")
            count = int(last) - int(first) + 1 if last else 0
            yield token, [word for _, word in zip(range(count), words, strict=False)] or [token]


def spaced_words(tree: Tree) -> tuple[list[str], list[bool]]:
    """Each word, and whether a space follows it. "do" and "n't" stay together; "de" and "el" do not."""
    forms, spaces = [], []
    for token, words in tree.written():
        parts = [word.form or "_" for word in words]
        forms += parts
        spaces += ["".join(parts) != token.form] * (len(parts) - 1) + [token.note("SpaceAfter") != "No"]
    return forms, [*spaces[:-1], False][: len(forms)]


def read_trees(text: str, name: str) -> Iterator[Tree]:
    tree = Tree(1)
    for number, line in enumerate([*unicodedata.normalize("NFC", text).split("\n"), ""], start=1):
        line = line.rstrip("\r")
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            tree.comments[key.strip()] = value.strip()
        elif line.strip():
            columns = line.split("\t")
            numbers = columns[0].replace("-", ".", 1).split(".", 1)
            if len(columns) != len(Word._fields) or not all(map(str.isdecimal, numbers)):
                raise InputError(f"{name}, line {number}: not CoNLL-U, which has a number and 9 more columns")
            tree.words.append(Word(*columns))
        elif tree.words:
            yield tree
            tree = Tree(number + 1)
