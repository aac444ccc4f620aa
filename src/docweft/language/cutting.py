"""Cuts text that has no spaces into words, for a language whose own tokeniser is not installed."""

from collections.abc import Callable, Iterator

import regex
from spacy.tokens import Doc

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_RUN = regex.compile(
    rf"[\p{{Katakana}}ー]+|(?P<unspaced>(?:(?!\p{{Katakana}})[{_UNSPACED}])+)"
    rf"|[^{_UNSPACED}、。「」『』（），：；！？]+|.",
    regex.DOTALL,
)


class PieceCutter:
    """The aligner's vocabulary was learnt from such text, and its pieces are mostly words."""

    def __init__(self, by_spaces: Callable[[str], Doc]) -> None:
        self._by_spaces = by_spaces

    def __call__(self, text: str) -> Doc:
        doc = self._by_spaces(text)
        words: list[str] = []
        spaces: list[bool] = []
        for token in doc:
            own = list(_words(token.text))
            words += own
            spaces += [False] * (len(own) - 1) + [bool(token.whitespace_)]
        return Doc(doc.vocab, words, spaces)


def _words(text: str) -> Iterator[str]:
    from docweft.language.embedding import embedder

    for run in _RUN.finditer(text):
        # The vocabulary is normalised, so a piece is taken only if the text is spelt so.
        rest = run[0]
        for piece in embedder().spellings(rest) if run["unspaced"] else ():
            piece = piece.replace("\u0e4d\u0e32", "\u0e33")  # Thai's *am*, which normalising takes apart
            if (start := rest.find(piece)) >= 0 and not regex.match(r"\p{M}", rest[start + len(piece) :]):
                yield rest[: start + len(piece)]
                rest = rest[start + len(piece) :]
        yield from [rest] if rest else ()
