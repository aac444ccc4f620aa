"""The parallel training and held-out text in ../shared/data, with each line's predecessor."""

from typing import NamedTuple

from benchmarks import corpora


class Line(NamedTuple):
    source: str
    target: str
    previous: str
    """The source line before it in its document; empty where the corpus has no documents."""


def read(stem, side):
    """`stem` is a path in the data, such as `train-en-fr/tatoeba`. Empty if there is no such side."""
    files = corpora.DATA / f"{stem}.{side}", corpora.DATA / f"{stem}.{side}.gz"
    return next((corpora.read(file) for file in files if file.exists()), [])


def lines(stem, language):
    sources, documents = read(stem, "en"), read(stem, "docids")
    return [
        Line(source, target, sources[n - 1] if documents and n and documents[n] == documents[n - 1] else "")
        for n, (source, target) in enumerate(zip(sources, read(stem, language), strict=True))
    ]


def training_sets(language):
    files = sorted((corpora.DATA / f"train-en-{language}").glob("*.en.gz"))
    return [f"train-en-{language}/{file.name.removesuffix('.en.gz')}" for file in files]


def annotated(chosen, language):
    """Each line with its Pair, a thousand at a time."""
    from docweft.document import LanguagePair
    from docweft.language.annotation import Annotator

    corpora.keep_annotations()
    annotator = Annotator(LanguagePair("en", language))
    for start in range(0, len(chosen), 1000):
        some = chosen[start : start + 1000]
        pairs = annotator.pairs([line.source for line in some], [line.target for line in some])
        yield from zip(some, pairs, strict=True)
