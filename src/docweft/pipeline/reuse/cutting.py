"""Cuts a text into its sentences, codes and all, and puts texts together again."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

import regex

from docweft.document import Code, Span, Text
from docweft.language.sentences import split_sentences

_NEEDS_NO_SPACE = regex.compile(r"[。！？」』]")


class Cutter:
    """For one language. It remembers, since an update looks at each paragraph several times."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._known: dict[str, list[Span]] = {}

    def spans(self, plain: str) -> list[Span]:
        if plain not in self._known:
            self._known[plain] = split_sentences(plain, self._language)
        return self._known[plain]

    def sentences(self, plain: str) -> list[str]:
        return [span.of(plain) for span in self.spans(plain)]

    def cut(self, text: Text) -> list[Text]:
        """Whole, if markup runs across a sentence's end."""
        spans = self.spans(text.plain)
        if len(spans) < 2:
            return [text]
        starts = [span.start for span in spans[1:]]
        codes: list[list[Code]] = [[] for _ in spans]
        homes: dict[int, int] = {}
        for code in text.codes:
            home = (bisect_left if code.kind == "close" else bisect_right)(starts, code.span.start)
            start, end = (min(max(at, spans[home].start), spans[home].end) for at in code.span)
            if homes.setdefault(code.id, home) != home or end - start != code.span.end - code.span.start:
                return [text]
            codes[home].append(replace(code, span=Span(start, end).shifted(-spans[home].start)))
        return [Text(span.of(text.plain), tuple(own)) for span, own in zip(spans, codes, strict=True)]


def joined(texts: Sequence[Text], *, renumbered: bool = False) -> Text:
    """Texts from different segments need their codes `renumbered`."""
    plain, codes = "", list[Code]()
    for text in texts:
        plain += " " if plain and not _NEEDS_NO_SPACE.match(plain[-1]) else ""
        first = max((code.id for code in codes), default=0) if renumbered else 0
        codes += (replace(one, span=one.span.shifted(len(plain)), id=one.id + first) for one in text.codes)
        plain += text.plain
    return Text(plain, tuple(codes))
