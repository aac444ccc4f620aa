"""Runs `check` and `fix` on a share of a test set, for the benchmarks of checking."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora

SHARES = {
    "dev": lambda index: index % 3 == 0,
    "test": lambda index: index % 3 != 0,
    "all": lambda index: True,
}
"""Which of wmt24's documents settings were chosen on, and which are kept for reporting."""
_FOLDER = TemporaryDirectory()


@cache
def share_of(corpus, side, share):
    """A file with those lines of `side` that belong to the share's documents."""
    documents = [
        lines for index, lines in enumerate(corpora.documents(corpus).values()) if SHARES[share](index)
    ]
    lines = corpora.lines(corpus, side)
    path = Path(_FOLDER.name, f"{corpus}.{share}.{side.replace('/', '.')}")
    return corpora.write(path, (lines[number] for each in documents for number in each))


def arguments(corpus, language, side=None, share="all"):
    """For `docweft.check` and `docweft.fix`. `corpus` may name a catalogue, such as `gimp`."""
    corpora.keep_annotations()
    if (catalogue := corpora.DATA / "software" / language / f"{corpus}.po").exists():
        return {"source": catalogue}
    for source in corpora.DATA.glob(f"resources/*/{corpus}.en.*"):
        target = source.with_name(f"{corpus}.{language}{source.suffix}")
        return {"source": source, "target": target, "target_language": language}
    return {
        "source": share_of(corpus, "en", share),
        "target": share_of(corpus, side or language, share),
        "docids": share_of(corpus, "docids", share),
        "source_language": "en",
        "target_language": language,
    }


def shown(finding):
    def marked(excerpt):
        start, end = excerpt.span or (0, 0)
        text = excerpt.text
        return f"{text[max(start - 110, 0) : start]}⟦{text[start:end]}⟧{text[end : end + 110]}"

    heading = f"{finding.id} {finding.kind} {finding.severity}{' sure' * finding.sure}, line {finding.line}"
    return f"{heading}: {finding.message}\n    {marked(finding.source)}\n    {marked(finding.target)}"
