"""What tuning gains, and how long it takes.

    python -m benchmarks.tuning gain|context|time MODELS [--documents 50] [--rounds 6] [--beam 20]

gain     de-en on newstest2012, standard features, three runs: untuned, tuned on sentences, tuned on documents
context  en-es on newstest2011, both tuned: sentence-level against document mode
time     one run with default settings on 200 documents

MODELS is a folder in which models are trained once and kept.
"""

import argparse
import time
from pathlib import Path

from benchmarks import tuning_data as data

PAPERS_SIZES = range(8, 41)
DEVELOPMENT = ["newstest2008", "newstest2009", "newstest2010"]


def show(name, runs):
    print(f"{name}: BLEU {{}}, NIST {{}}, length ratio {{}}".format(*data.summary(runs)), flush=True)


def gain(arguments):
    engine, test = data.engine("de-en", arguments.models), data.documents("de-en", "newstest2012")
    tuning_set = data.documents("de-en", *DEVELOPMENT, count=arguments.documents, sizes=PAPERS_SIZES)

    def tested(weights):
        return data.scores(test, data.translations(engine, test, weights, True, beam=arguments.beam))

    show("untuned", [tested(None)])
    methods = {"sentences": {"sentence_level": True}, "documents": {"features": data.NO_DOCUMENT_FEATURES}}
    for name, options in methods.items():
        runs = (
            data.tune(engine, tuning_set, rounds=arguments.rounds, seed=seed, **options) for seed in range(3)
        )
        show(f"tuned on {name}", [tested(run.weights) for run in runs])


def context(arguments):
    engine, test = data.engine("en-es", arguments.models), data.documents("en-es", "newstest2011")
    tuning_set = data.documents("en-es", "newstest2010", count=arguments.documents)
    for name, sentence_level in {"sentence-level": True, "document mode": False}.items():
        weights = data.tune(
            engine, tuning_set, rounds=arguments.rounds, sentence_level=sentence_level
        ).weights
        print({name: round(weight, 3) for name, weight in weights.items()})
        show(
            name,
            [
                data.scores(
                    test, data.translations(engine, test, weights, sentence_level, beam=arguments.beam)
                )
            ],
        )


def duration(arguments):
    engine = data.engine("de-en", arguments.models)
    tuning_set = data.documents("de-en", *DEVELOPMENT, count=200, sizes=PAPERS_SIZES)
    wall, processor = time.perf_counter(), time.process_time()
    rounds = data.tune(engine, tuning_set).rounds
    print(f"{len(tuning_set)} documents, {sum(map(len, tuning_set))} sentences, {len(rounds)} rounds:")
    print(f"{time.perf_counter() - wall:.0f} s, {time.process_time() - processor:.0f} CPU s")
    print(*(f"{each.score:.2f}" for each in rounds))


if __name__ == "__main__":
    figures = {"gain": gain, "context": context, "time": duration}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figure", choices=figures)
    parser.add_argument("models", type=Path)
    parser.add_argument("--documents", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--beam", type=int, default=20)
    chosen = parser.parse_args()
    figures[chosen.figure](chosen)
