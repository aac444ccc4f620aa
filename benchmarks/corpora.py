"""The test sets in ../shared/data, as the benchmarks read them.

Tagging and embedding take most of a benchmark's time. With DOCWEFT_ANNOTATED set to a folder, each text is
annotated once and kept there; empty the folder when a tagger or the encoder changes.
"""

import csv
import gzip
import os
import sqlite3
from functools import cache
from pathlib import Path

import numpy as np

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
_XL_WA = "word-alignment/xlwa.en-es.dev.tsv"
_STEMS = {
    "ntrex": "ntrex/ntrex",
    "wmt24": "wmt24/wmt24",
    "discomt": "discomt-smt-enfr/pronoun-test",
    "audit": "elitr-audit/audit",
    "europarl": "europarl-enfr-heldout/test",
}


def read(file):
    """The lines of a plain or gzipped file, given by its `Path` or by its name in the data."""
    file = DATA / file if isinstance(file, str) else file
    with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as opened:
        return [line.removesuffix("\n") for line in opened]


def write(file, lines):
    file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return file


def spread(items, count):
    """At most `count` items, evenly spaced."""
    return items if len(items) <= count else [items[n * len(items) // count] for n in range(count)]


def path(corpus, side):
    """`side` is a language, `docids`, or a system: `smt.fr` for discomt, `en-de/GPT-4` for wmt24."""
    if "/" in side:
        return DATA / corpus / "systems" / f"{side}.txt"
    return DATA / f"{_STEMS.get(corpus, f'wmt-newstest/{corpus}')}.{side}"


def lines(corpus, side):
    return read(path(corpus, side))


def systems(language):
    """The sides of wmt24 that are machine translations into a language."""
    return sorted(f"en-{language}/{file.stem}" for file in (DATA / f"wmt24/systems/en-{language}").iterdir())


def documents(corpus):
    """Each document's line numbers, from 0."""
    numbers = {}
    for number, name in enumerate(lines(corpus, "docids")):
        numbers.setdefault(name, []).append(number)
    return numbers


def gold_alignments():
    """XL-WA's English and Spanish sentences, and their links."""
    sources, targets, links = zip(*(line.split("\t") for line in read(_XL_WA)), strict=True)
    return sources, targets, [[tuple(map(int, link.split("-"))) for link in line.split()] for line in links]


def mqm_ratings():
    """A row for each error that a rater marked, with `<v>`, in the mqm-ted systems."""
    return list(csv.DictReader(read("mqm-ted/mqm_ted_ende.tsv.gz"), delimiter="\t", quoting=csv.QUOTE_NONE))


def annotated(corpus, language, side=None, limit=None):
    """The first `limit` documents, as bitexts of English with `side` or the reference; a pair a line."""
    from docweft.document import LanguagePair
    from docweft.language.annotation import Annotator

    keep_annotations()
    chosen = list(documents(corpus).items())[:limit]
    numbers = [number for _, document in chosen for number in document]
    sources, targets = lines(corpus, "en"), lines(corpus, side or language)
    annotator = Annotator(LanguagePair("en", language))
    pairs = iter(annotator.pairs([sources[n] for n in numbers], [targets[n] for n in numbers]))
    return {name: [next(pairs) for _ in document] for name, document in chosen}


@cache
def keep_annotations():
    """From now on the library annotates no text twice. Never call this in a timed run."""
    from spacy.tokens import Doc

    from docweft.language import annotation
    from docweft.language.tagging import tagger

    folder = os.environ.get("DOCWEFT_ANNOTATED")
    store = sqlite3.connect(Path(folder, "texts.sqlite") if folder else "", 120, check_same_thread=False)
    store.execute(
        "create table if not exists texts(language, text, doc, vectors, primary key(language, text))"
    )
    annotate = annotation.annotate

    def stored(text, language):
        query = "select doc, vectors from texts where language = ? and text = ?"
        if row := store.execute(query, (language, text)).fetchone():
            vectors = np.frombuffer(row[1], np.int8).reshape(-1, 384)
            return Doc(tagger(language).vocab).from_bytes(row[0]), vectors
        return None

    def annotate_once(texts, language, *known):
        results = {text: stored(text, language) for text in dict.fromkeys(texts)}
        if new := [text for text, result in results.items() if result is None]:
            results.update(zip(new, annotate(new, language, *known), strict=True))
            rows = [(language, text, results[text][0].to_bytes(), results[text][1].tobytes()) for text in new]
            with store:
                store.executemany("insert or ignore into texts values (?, ?, ?, ?)", rows)
        return [results[text] for text in texts]

    annotation.annotate = annotate_once
