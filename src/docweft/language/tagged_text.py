"""Reads tagged text, in CoNLL-U or as `word|lemma|tag`, and finds its words in the plain text."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.parts_of_speech import IDS

from docweft.document import Span
from docweft.errors import InputError
from docweft.formats import read_lines
from docweft.formats.conllu import read_trees
from docweft.formats.moses_escapes import moses_unescaped

# Penn Treebank, STTS, EAGLES (FreeLing) and TreeTagger's French tags, by how they begin.
_TAG_CLASSES = {
    "PROPN": r"NNP|NP|NE$|NAM",
    "NOUN": r"NN|NC|NOM|N$",
    "ADJ": r"JJ|ADJ|A[QO]|A$",
    "VERB": r"V|MD",
    "ADV": r"RB|R[GN]|ADV",
    "DET": r"D|ART",
    "ADP": r"IN$|TO$|SP|AP[PZ]|PREP",
    "PRON": r"P[PRDIET0]|WP",
    "CCONJ": r"CC|KON",
    "NUM": r"CD|CARD|Z",
    "PUNCT": r"\W|F[a-z]|PUN|SENT",
}
_FEATURES = re.compile(r"[^=|]+=[^=|]+(\|[^=|]+=[^=|]+)*")


class TaggedWord(NamedTuple):
    line: int
    form: str
    """Empty for the later words of a contraction, such as *el* in *del*."""
    lemma: str
    tag: str
    features: str = ""


def read_tagged_words(path: Path) -> list[TaggedWord]:
    """The file's words, the last first."""
    lines = [unicodedata.normalize("NFC", line) for line in read_lines(path)]
    is_conllu = any(re.match(r"1(-\d+)?\t", line) for line in lines)
    return list((_conllu_words if is_conllu else _factored_words)(lines, path))[::-1]


def _conllu_words(lines: list[str], path: Path) -> Iterator[TaggedWord]:
    for tree in read_trees("\n".join(lines), str(path)):
        for token, words in tree.written():
            for word in words:
                yield TaggedWord(
                    tree.line,
                    token.form if word is words[0] else "",
                    word.form if word.lemma == "_" else word.lemma,
                    word.xpos if word.upos == "_" else word.upos,
                    word.feats if _FEATURES.fullmatch(word.feats) else "",
                )


def _factored_words(lines: list[str], path: Path) -> Iterator[TaggedWord]:
    for number, line in enumerate(lines, start=1):
        for token in re.findall(r"[^ \t]+", line):
            factors = list(map(moses_unescaped, token.split("|")))
            if len(factors) < 3 or not all(factors[:3]):
                raise InputError(f"{path}, line {number}: “{token}” is not word|lemma|tag")
            yield TaggedWord(number, factors[0], factors[1], factors[2])


def take_words(words: list[TaggedWord], text: str, name: str, line: int) -> list[tuple[TaggedWord, Span]]:
    """Takes from `words` those that spell `text`, whatever its tokenisation and case."""
    placed, position = [], 0
    while words and (not words[-1].form or text[position:].strip()):
        word = words.pop()
        start = len(text) - len(text[position:].lstrip())
        span = Span(start, start + len(word.form))
        if _plain(span.of(text)) != _plain(word.form):
            found = text[position:].split()[0]
            raise InputError(
                f"{name}, line {word.line}: “{word.form}” where line {line} of the text has “{found}”"
            )
        placed.append((word, span))
        position = span.end if word.form else position
    if text[position:].strip():
        raise InputError(f"{name} ends before line {line} of the text does")
    return placed


def universal_tag(tag: str) -> str:
    if tag.upper() in IDS and tag.upper() not in ("CONJ", "EOL"):
        return tag.upper()
    return next((name for name, start in _TAG_CLASSES.items() if re.match(start, tag, re.IGNORECASE)), "X")


def _plain(form: str) -> str:
    """FreeLing joins the words of a name or a phrase with underscores."""
    return form.lower().replace("_", " ").replace("’", "'")
