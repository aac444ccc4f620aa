"""The document search's time to a score, beside Docent's, and its steps a second as a document grows.

python -m benchmarks.search [--docent PROGRAM --docent-folder FOLDER]

One thread, CPU seconds. Times to a score include setting up the options, and leave out loading. A step of one
program is not worth one of the other's. The folder must hold lm.arpa.gz and the binarised phrase-table.top20.
"""

import argparse
import re
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import phrase_peers as peers
from docweft.search import Settings, search
from docweft.search.settings import Annealing
from docweft.search.starts import random_state
from docweft.search.walker import Walker

# Docent's steps for each document, with the score and the seconds that were recorded beside docweft 0.1.0.
DOCENT = {10_000: (-40_247, 1.47), 50_000: (-39_525, 4.9), 134_217_728: (-39_257, 59)}
MOSES_SCORE = -38_977.4


def problems(engine, documents, seed=1):
    return [engine.problem(one, random_state(one.options, seed)) for one in map(engine.phrases, documents)]


def climb(engine, posed, steps):
    """With the configuration's own operations: the steps a second, the steps, and the score."""
    settings, runs = engine.configuration.search, []
    for _ in range(3 if steps <= 500_000 else 1):
        walkers = [Walker(problem, replace(settings, max_steps=steps), 1) for problem in posed]
        seconds = peers.timed(lambda all=walkers: [one.advance(rejections=100_000) for one in all])[1]
        taken = sum(walker.walk.steps for walker in walkers)
        runs.append((taken / seconds, taken, sum(walker.best().score for walker in walkers)))
    return max(runs)


def docent_seconds(program, folder, steps):
    def seconds(limit):
        text = re.sub(r'(?<="max-steps">)\d+', str(limit), (peers.PEERS / "docent.xml").read_text())
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, "docent.xml")).write_text(text)
            return peers.run([program.resolve(), path, peers.PEERS / "first10.src.xml"], folder).seconds

    return seconds(steps) - seconds(1)


def race_docent(engine, documents, arguments):
    """With Docent's own operations and a random start, for as many steps as its score takes."""

    def reached(steps):
        settings = replace(engine.configuration.search, max_steps=steps)
        return sum(search(problem, settings, 1).score for problem in problems(engine, documents[:10]))

    reached(1)
    steps = 10_000
    for theirs, (wanted, recorded) in DOCENT.items():
        run, last = peers.timed(partial(reached, steps)), None
        while last != run[0] < wanted:  # Hill climbing may settle below it.
            steps, last = steps * 5 // 4, run[0]
            run = peers.timed(partial(reached, steps))
        seconds = (
            docent_seconds(arguments.docent, arguments.docent_folder, theirs)
            if arguments.docent
            else recorded
        )
        origin = "timed" if arguments.docent else "recorded"
        print(f"{run[0]:,.1f} in {run[1]:.2f} s; Docent: {wanted:,} in {seconds:.2f} s ({origin})")


def rates_by_length(engine, documents):
    posed = problems(engine, documents[:10])
    joined = {
        count: problems(engine, [[request for document in documents[:count] for request in document]])
        for count in (10, 100)
    }
    for steps in (30_000, 100_000, 500_000):
        rates = [
            climb(engine, posed, steps // 10)[0],
            *(climb(engine, one, steps)[0] for one in joined.values()),
        ]
        print(
            f"  {steps:,} steps in 10 documents, 10 as one, 100 as one:", *(f"{rate:,.0f}" for rate in rates)
        )


def time_to_scores(engine, documents):
    for effort, seeds in ((0, (1, 2, 3)), (1, (1, 2, 3)), (10, (1,)), (60, (1, 2, 3))):
        settings = Settings(schedule=Annealing(effort))
        for seed in seeds:
            results, seconds = peers.timed(
                lambda chosen=settings, seed=seed: [
                    search(problem, chosen, seed) for problem in problems(engine, documents[:10], seed)
                ]
            )
            score = sum(result.score for result in results)
            print(f"random start, effort {effort}, seed {seed}: {score:,.1f} in {seconds:.2f} s")
    print(f"Moses's translation: {MOSES_SCORE:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docent", type=Path, help="time this program, in place of the recorded figures")
    parser.add_argument("--docent-folder", type=Path, default=Path())
    arguments, documents = parser.parse_args(), peers.documents()
    engine = peers.engine("docent.xml")
    race_docent(engine, documents, arguments)
    for configuration in ("docent.xml", "docent-docfeatures.xml"):
        print(f"{configuration}, steps a second:")
        rates_by_length(peers.engine(configuration), documents)
    time_to_scores(engine, documents)


if __name__ == "__main__":
    main()
