"""Models, tuning sets and test scores for the tuning benchmark and for the paper's tables."""

from statistics import mean, stdev
from typing import NamedTuple

import docweft
from benchmarks import corpora
from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.protocol import Request
from docweft.metrics.catalogue import load_metric
from docweft.metrics.references import References
from docweft.pipeline.phrase.features import DEFAULT_FEATURES
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.pipeline.phrase.search import PhraseSearch

NEWS = ["newstest2008", "newstest2009", "newssyscomb2009"]
TRAINING_SETS = {
    "en-es": "europarl-head europarl-2000.tok europarl-sample.tok medical subtitles tatoeba tico19 wiki.tok",
    "de-en": "europarl-docs ted-docs europarl-2000.tok wmt2015-2023 opennmt-sample.tok multi30k tatoeba-anki",
    "en-sv": "europarl-2000.tok",
}
PAPERS_NEWS, PAPERS_SIZES = ("newstest2008", "newstest2009", "newstest2010"), range(8, 41)
"""Where Stymne et al. take their 200 tuning documents from, and how many sentences each has."""
NO_DOCUMENT_FEATURES = tuple(f"{name}=0" for name in DEFAULT_FEATURES)


class Scores(NamedTuple):
    bleu: float
    nist: float
    length_ratio: float


def train(pair, folder):
    source, target = sides = pair.split("-")
    data = corpora.DATA / f"train-en-{source if target == 'en' else target}"
    files = [corpora.path(name, side) for name in NEWS for side in sides if pair == "en-es"]
    files += [data / f"{name}.{side}.gz" for name in TRAINING_SETS[pair].split() for side in sides]
    return docweft.train(*files, source_language=source, target_language=target, output=folder)


def engine(pair, models):
    """The model is trained into `models` unless it is there."""
    if not (models / pair).exists():
        train(pair, models / pair)
    return load_phrase_engine(models / pair, LanguagePair(*pair.split("-")))


def documents(pair, *names, count=None, sizes=range(1, 1000)):
    """Each a list of (source, reference); `count` of those whose length is in `sizes`, evenly spread."""
    found = []
    for name in names:
        lines = list(zip(*(corpora.lines(name, side) for side in pair.split("-")), strict=True))
        found += [[lines[n] for n in numbers] for numbers in corpora.documents(name).values()]
    found = [document for document in found if len(document) in sizes]
    return corpora.spread(found, count or len(found))


def tune(engine, documents, **settings):
    sources, references = zip(*(pair for document in documents for pair in document), strict=True)
    docids = [str(number) for number, document in enumerate(documents) for _ in document]
    return docweft.tune(sources, references, docids=docids, engine=engine, **settings)


def translations(engine, documents, weights=None, sentence_level=False, **options):
    search = PhraseSearch(engine, PhraseOptions(**options), weights, sentence_level=sentence_level)
    requests = [[Request(source) for source, _ in document] for document in documents]
    if sentence_level:
        return [
            reply[0].text for reply in search.engine.translate([one for each in requests for one in each])
        ]
    return [candidate.text for document in search.translate(requests) for candidate in document]


def scores(documents, lines):
    """Cased and detokenised, as `docweft score` gives them."""
    references = References([[reference for document in documents for _, reference in document]])
    bleu, nist = (load_metric(name, references) for name in ("bleu", "nist"))
    counts = bleu.statistics(lines).sum(axis=0)
    return Scores(
        float(bleu.score(counts)),
        float(nist.score(nist.statistics(lines).sum(axis=0))),
        counts[0] / counts[1],
    )


def summary(runs):
    """Each score's mean over the runs, with its standard deviation."""
    return [
        f"{mean(column):.2f}" + (f" ({stdev(column):.2f})" if len(runs) > 1 else "")
        for column in zip(*runs, strict=True)
    ]
