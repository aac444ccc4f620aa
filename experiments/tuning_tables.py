"""Tables 2 to 7 of Stymne, Hardmeier, Tiedemann and Nivre (2013), as Markdown.

    python -m experiments.tuning_tables MODELS [--share 0.5] [--rounds 8] [--runs 1] [--tables 2 7]

MODELS is a folder in which models are trained once and kept. `--share 1 --rounds 25 --runs 3` is the
paper's size; a smaller share takes that part of each de-en tuning set. As in the paper, the model has no
lexicalised reordering, the optimisers are plain, lists hold whole documents, the search restarts at random,
and test sets are translated by hill climbing from a random start.
"""

import argparse
from functools import cache
from pathlib import Path
from statistics import mean

from benchmarks import tuning_data as data
from benchmarks.tables import print_table

NEWS = data.PAPERS_NEWS
USUAL_SET = (NEWS, 200, data.PAPERS_SIZES)
NEWS_2009 = (("newstest2009",), 111, range(1, 1000))
FIGURE_1 = {"plain": True, "whole_documents": True, "restart": "random", "detours": 0}
READABILITY = {"TTR": "type_token", "OVIX": "ovix", "QW": "q_word", "QP": "q_phrase"}
TEST_STEPS_A_SENTENCE = 2_000
BEAM = 20


def without_reordering(engine):
    recipes = tuple(one for one in engine.configuration.recipes if not one.names[0].startswith("reordering"))
    return engine.changed(
        recipes=recipes, weights={name: engine.weights[name] for one in recipes for name in one.names}
    )


class Experiment:
    def __init__(self, pair, arguments):
        self.pair, self.arguments = pair, arguments
        self.engine = without_reordering(data.engine(pair, arguments.models))
        self.runs = range(arguments.runs if pair == "de-en" else 1)
        is_german = pair == "de-en"
        self.test = data.documents(pair, "newstest2012") if is_german else data.documents(pair, "ntrex")[1::2]
        self.tuned, self.scores = cache(self.tuned), cache(self.scores)

    def tuning_set(self, names, count, sizes):
        if self.pair == "en-sv":
            return data.documents(self.pair, "ntrex")[::2]
        return data.documents(self.pair, *names, count=round(count * self.arguments.share), sizes=sizes)

    def tuned(self, corpus, **settings):
        documents = self.tuning_set(*corpus)
        return [
            data.tune(self.engine, documents, rounds=self.arguments.rounds, seed=seed, **settings)
            for seed in self.runs
        ]

    def scores(self, weights, start, seed):
        lines = []
        for document in self.test:
            steps = TEST_STEPS_A_SENTENCE * len(document)
            search = {"start": start, "schedule": "hill-climbing", "steps": steps, "seed": seed}
            options = search | {"feature": data.NO_DOCUMENT_FEATURES} if start else {}
            lines += data.translations(
                self.engine, [document], dict(weights), not start, beam=BEAM, **options
            )
        return data.scores(self.test, lines)

    def tested(self, weights, start):
        """BLEU and NIST. Without a `start`, only the beam decoder runs."""
        runs = [
            self.scores(tuple(each.items()), start, seed if start else 0) for seed, each in enumerate(weights)
        ]
        return data.summary(runs)[:2]

    def on_sentences(self, start):
        return self.tested(
            [run.weights for run in self.tuned(NEWS_2009, sentence_level=True, plain=True)], start
        )

    def on_documents(
        self, corpus=USUAL_SET, feature=(), steps=20_000, start=10_000, interval=100, optimiser="mert"
    ):
        """Unique translations a k-list, BLEU and NIST."""
        sampling = {"steps": steps, "sample_start": start, "sample_interval": interval}
        features = (*data.NO_DOCUMENT_FEATURES, *feature)
        runs = self.tuned(corpus, features=features, optimiser=optimiser, **sampling, **FIGURE_1)
        unique = mean(each.unique for run in runs for each in run.rounds)
        return [f"{unique:.1f}", *self.tested([run.weights for run in runs], "random")]


def table_2(german, _):
    yield "search", "tuning", "BLEU", "NIST"
    starts = {"beam": None, "local, from the beam": "beam", "local, from random": "random"}
    for name, start in starts.items():
        yield name, "none", *german.tested([{} for _ in german.runs], start)
    for name, start in starts.items():
        yield name, "sentences", *german.on_sentences(start)
    yield "local, from random", "documents", *german.on_documents()[1:]


def table_3(german, _):
    yield "documents", "sentences", "min", "max", "BLEU", "NIST"
    corpora = [NEWS_2009, (NEWS, 345, range(1, 1000)), (NEWS, 100, range(8, 41)), USUAL_SET]
    for corpus in corpora + [(NEWS, count, range(8, 101)) for count in (100, 200, 300)]:
        sizes = list(map(len, german.tuning_set(*corpus)))
        yield len(sizes), sum(sizes), min(sizes), max(sizes), *german.on_documents(corpus)[1:]


def table_4(german, _):
    yield "steps", "k-list", "unique", "BLEU", "NIST"
    growing = [(steps, 10_000) for steps in (20_000, 30_000, 40_000, 50_000, 75_000, 100_000)]
    for steps, start in growing + [(steps, steps - 10_000) for steps in (30_000, 40_000, 50_000)]:
        yield steps, (steps - start) // 100 + 1, *german.on_documents(steps=steps, start=start)


def table_5(german, _):
    yield "interval", "start", "unique", "BLEU", "NIST"
    for interval, start in [(1, 19_900), (10, 19_000), (100, 10_000), (200, 0)]:
        yield interval, start, *german.on_documents(start=start, interval=interval)


def table_6(german, _):
    yield "optimiser", "BLEU", "NIST"
    for optimiser in ("mert", "pro", "pro+mert", "mira"):
        yield optimiser, *german.on_documents(steps=30_000, optimiser=optimiser)[1:]


def table_7(german, swedish):
    yield "system", "tuning", "de-en BLEU", "de-en NIST", "en-sv BLEU", "en-sv NIST"
    for name, start in {"beam": None, "local": "random"}.items():
        yield name, "sentences", *german.on_sentences(start), *swedish.on_sentences(start)
    for name, feature in {"local": (), **{name: (one,) for name, one in READABILITY.items()}}.items():
        yield (
            name,
            "documents",
            *german.on_documents(feature=feature)[1:],
            *swedish.on_documents(feature=feature)[1:],
        )


TABLES = dict(enumerate([table_2, table_3, table_4, table_5, table_6, table_7], 2))

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", type=Path)
    parser.add_argument("--share", type=float, default=0.5)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--tables", type=int, nargs="+", choices=TABLES, default=list(TABLES))
    chosen = parser.parse_args()
    experiments = [Experiment(pair, chosen) for pair in ("de-en", "en-sv")]
    for number in chosen.tables:
        print(f"\nTable {number}\n")
        print_table(TABLES[number](*experiments))
