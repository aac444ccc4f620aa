"""What tuning gains, and how long it takes.

    python -m benchmarks.tuning gain|time MODELS [--jobs N]

gain  de-en, tuned on newstest2010 and tested on newstest2012, three runs: untuned, on sentences, on documents
time  one run with default settings on 200 de-en documents

MODELS is a folder in which models are trained once and kept.
"""

import argparse
import time
from pathlib import Path

import docweft
from benchmarks import tuning_data as data

BEAM = 20


def show(name, runs):
    print(f"{name}: BLEU {{}}, NIST {{}}, length ratio {{}}".format(*data.summary(runs)), flush=True)


def gain(arguments):
    engine, test = data.engine("de-en", arguments.models), data.documents("de-en", "newstest2012")
    tuning_set = data.documents("de-en", "newstest2010")

    def tested(weights):
        return data.scores(test, data.translations(engine, test, weights, True, beam=BEAM))

    show("untuned", [tested(None)])
    methods = {"sentences": {"sentence_level": True}, "documents": {"features": data.NO_DOCUMENT_FEATURES}}
    for name, options in methods.items():
        runs = (data.tune(engine.name, tuning_set, seed=seed, **options) for seed in range(3))
        show(f"tuned on {name}", [tested(run.weights) for run in runs])


def duration(arguments):
    engine = data.engine("de-en", arguments.models)
    tuning_set = data.documents("de-en", *data.PAPERS_NEWS, count=200, sizes=data.PAPERS_SIZES)
    wall, processor = time.perf_counter(), time.process_time()
    rounds = data.tune(engine.name, tuning_set).rounds
    print(f"{len(tuning_set)} documents, {sum(map(len, tuning_set))} sentences, {len(rounds)} rounds:")
    print(f"{time.perf_counter() - wall:.0f} s, {time.process_time() - processor:.0f} CPU s in this process")
    print(*(f"{each.score:.2f}" for each in rounds))


if __name__ == "__main__":
    figures = {"gain": gain, "time": duration}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figure", choices=figures)
    parser.add_argument("models", type=Path)
    parser.add_argument("--jobs", type=int)
    chosen = parser.parse_args()
    with docweft.workers(chosen.jobs):
        figures[chosen.figure](chosen)
