"""Reads people's scores of translations, and averages them over each document."""

from bisect import bisect_right
from math import isfinite, nan
from pathlib import Path
from statistics import fmean

from docweft.errors import InputError
from docweft.formats.content import Content, read_bytes
from docweft.formats.spreadsheet import read_delimited
from docweft.metrics.corpus import Corpus

_UNSCORED = ("", "none", "na", "n/a", "nan")


def read_human_scores(path: Path, corpus: Corpus) -> dict[str, list[float]]:
    """By system and document; NaN where there is none. A system's file may be named without its folder."""
    rows = iter(read_delimited(Content(read_bytes(path), str(path))))
    for row in rows:
        header = [cell.strip().lower() for cell in row.cells]
        if {"system", "score"} <= set(header) and {"segment", "document"} & set(header):
            break
    else:
        raise InputError(f"{path} lacks the column names system, score, and segment or document")
    scores: dict[str, list[list[float]]] = {}
    systems = _aliases(list(corpus.systems))
    documents = {id: number for number, id in enumerate(corpus.document_ids)}
    for row in rows:
        cells = dict.fromkeys(header, "") | dict(zip(header, map(str.strip, row.cells), strict=False))
        if cells["system"] in systems and cells["score"].lower() not in _UNSCORED:
            where = f"{path}, line {row.line}"
            own = scores.setdefault(systems[cells["system"]], [[] for _ in corpus.starts])
            own[_document(cells, corpus, documents, where)].append(_number(cells["score"], where))
    if not scores:
        raise InputError(f"{path} scores none of {', '.join(corpus.systems)}")
    return {name: [fmean(values or [nan]) for values in own] for name, own in scores.items()}


def _aliases(names: list[str]) -> dict[str, str]:
    """Each name, and its shorter forms that no other has."""
    forms = [(form, name) for name in names for form in {Path(name).name, Path(name).stem}]
    short = {form: name for form, name in forms if sum(other == form for other, _ in forms) == 1}
    return short | {name: name for name in names}


def _document(cells: dict[str, str], corpus: Corpus, documents: dict[str, int], where: str) -> int:
    if "segment" not in cells:
        if cells["document"] not in documents:
            raise InputError(f"{where}: there is no document {cells['document']!r}")
        return documents[cells["document"]]
    segment = cells["segment"].removesuffix(".0")
    if not (segment.isdecimal() and 1 <= int(segment) <= corpus.segments):
        raise InputError(f"{where}: the segment must be a number from 1 to {corpus.segments}")
    return bisect_right(corpus.starts, int(segment) - 1) - 1


def _number(cell: str, where: str) -> float:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = nan
    if not isfinite(value):
        raise InputError(f"{where}: the score {cell!r} is not a number")
    return value
