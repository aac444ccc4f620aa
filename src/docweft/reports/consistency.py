"""The consistency study as tables, charts and JSON."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from heapq import nlargest
from itertools import islice
from typing import Any

from docweft.analysis.consistency import CLASSES, Consistency, Mean, Word, means
from docweft.analysis.noun_depths import companies, depth_and_steadiness
from docweft.language.wordnet import NounDepths
from docweft.reports import study as views
from docweft.reports.charts import Chart, Point
from docweft.reports.printing import json_line, p_value, plain, rounded
from docweft.reports.study import Section, Table

_MOST_FREQUENT, _RENDERINGS = 8, 4
_LISTED = ("noun", "adjective", "light verb", "mid-range verb", "rare verb")
_NOTE = "Each cell: mean HHI by surface form / by lemma (repeated words). 1 is one rendering throughout."

Means = dict[str, dict[str, Mean]]
"""By translation and class."""


def _grouped(study: Consistency, keys: Sequence[Hashable]) -> dict[Any, Means]:
    """`keys` has each document's group."""
    words: dict[Any, dict[str, list[Word]]] = {key: {name: [] for name in study.translations} for key in keys}
    for name, own in study.translations.items():
        for word in own:
            words[keys[word.document]][name].append(word)
    return {key: {name: means(own) for name, own in group.items()} for key, group in words.items()}


def _overall(study: Consistency) -> Means:
    return {name: means(words) for name, words in study.translations.items()}


def _table(title: str, found: Means, note: str = "", is_detail: bool = False) -> Table:
    rows = [
        [kind, *(f"{one.hhi:.3f} / {one.lemma_hhi:.3f} ({one.words})" if one.words else "-" for one in row)]
        for kind in CLASSES
        for row in [[own[kind] for own in found.values()]]
        if any(one.words for one in row)
    ]
    return Table(
        title, ["", *found], rows or [["no repeated words", *["-"] * len(found)]], note, (0,), is_detail
    )


def _chart(title: str, found: Means, value: Callable[[Mean], float]) -> Chart:
    kinds = [kind for kind in CLASSES if any(own[kind].words for own in found.values())]
    series = {
        name: [
            Point(at, value(own[kind]), f"{name}, {kind}: {value(own[kind]):.3f}")
            for at, kind in enumerate(kinds)
        ]
        for name, own in found.items()
    }
    return Chart(title, "bars", "", "mean HHI", series, kinds)


def _frequent(study: Consistency) -> Iterator[Table]:
    """The first translation picks the words."""
    indexes = {
        name: {(word.document, word.word, word.part_of_speech): word for word in words}
        for name, words in study.translations.items()
    }
    first = next(iter(indexes.values()))
    for kind in _LISTED:
        keys = (key for key, word in first.items() if kind in (word.part_of_speech, word.subclass))
        rows = [
            [key[1], study.documents[key[0]], name, str(word.count), f"{word.hhi:.3f}", _listed(word.forms)]
            for key in nlargest(_MOST_FREQUENT, keys, key=lambda key: first[key].count)
            for name, index in indexes.items()
            if (word := index.get(key))
        ]
        header = ["word", "document", "translation", "count", "HHI", "renderings"]
        yield Table(f"The most frequent {kind}s", header, rows, "", (0, 1, 2, 5), is_detail=kind != "noun")


def _listed(forms: Counter[str]) -> str:
    shown = [f"{form} {count}" for form, count in forms.most_common(_RENDERINGS)]
    return ", ".join(shown + ["..."] * (len(forms) > _RENDERINGS))


def _depths(study: Consistency, wordnet: NounDepths) -> Table:
    """In the first translation."""
    found = companies(next(iter(study.translations.values())), wordnet)
    rows = [
        [
            *(word.word, study.documents[word.document], str(word.count), f"{word.lemma_hhi:.3f}"),
            *(f"{mean.least:.1f} / {mean.most:.1f}", f"{light:.0%}"),
            ", ".join(f"{noun} {depth.least}" for noun, depth in islice(depths.items(), _RENDERINGS)),
        ]
        for word, depths, mean, light in found[:_MOST_FREQUENT]
    ]
    link, (least, most) = depth_and_steadiness(found), wordnet.mean
    note = (
        f"Depth: the fewest / the most steps to the root. WordNet's mean is {least:.2f} / {most:.2f}, "
        f"and light nouns have fewer.\nDepth against HHI by lemma, over {link.size} adjectives: "
        f"r {rounded(link.statistic, 2)}, p {p_value(link.p_value)}."
    )
    header = ["adjective", "document", "count", "HHI", "depth", "light", "nouns"]
    return Table("The nouns of the most frequent adjectives", header, rows, note, (0, 1, 6))


def _depths_as_json(study: Consistency, words: list[Word]) -> dict[str, Any]:
    if not study.wordnet:
        return {}
    found = companies(words, study.wordnet)
    adjectives = [
        one._asdict() | {"adjective": one.adjective.word, "document": study.documents[one.adjective.document]}
        for one in found
    ]
    link = depth_and_steadiness(found)
    return {"wordnet": {"mean": study.wordnet.mean, "correlation": link, "adjectives": adjectives}}


def sections(study: Consistency) -> Iterator[Section]:
    overall = _overall(study)
    copied = ", ".join(f"{name} {study.passed_through[name]}" for name in overall)
    yield _table("All documents", overall, f"{_NOTE}\nOccurrences left out as passed through: {copied}.")
    yield _chart("By surface form", overall, lambda mean: mean.hhi)
    yield _chart("By lemma", overall, lambda mean: mean.lemma_hhi)
    for genre, found in _grouped(study, study.genres).items() if study.genres else ():
        yield _table(f"Genre: {genre}", found)
    yield from _frequent(study)
    if study.wordnet:
        yield _depths(study, study.wordnet)
    for number, found in _grouped(study, range(len(study.documents))).items() if study.documents[1:] else ():
        yield _table(f"Document: {study.documents[number]}", found, is_detail=True)


def as_html(study: Consistency) -> str:
    summary = (
        "{} to {}. How many ways each repeated word is rendered within its document, after Guillou (2013)."
    )
    return views.as_html("Lexical consistency", summary.format(*study.languages), sections(study))


def as_json(study: Consistency) -> str:
    overall, documents = _overall(study), _grouped(study, range(len(study.documents)))
    genres = _grouped(study, study.genres) if study.genres else {}
    translations = [
        {
            "name": name,
            "passed_through": study.passed_through[name],
            "classes": overall[name],
            "genres": {genre: found[name] for genre, found in genres.items()},
            "documents": [
                {"id": study.documents[at], "classes": found[name]} for at, found in documents.items()
            ],
            "words": [
                vars(word)
                | {"document": study.documents[word.document], "count": word.count}
                | {"hhi": word.hhi, "lemma_hhi": word.lemma_hhi}
                for word in words
            ],
            **_depths_as_json(study, words),
        }
        for name, words in study.translations.items()
    ]
    return json_line(
        plain({"from": study.languages[0], "to": study.languages[1], "translations": translations})
    )
