"""The document search's steps a second and time to a score, beside Docent's.

python -m benchmarks.search [--docent PROGRAM --docent-folder FOLDER]

One thread, CPU seconds. As in Docent's figures, rates leave out loading and setting up the options; times to
a score include the set-up. The folder must hold lm.arpa.gz and the binarised phrase-table.top20.
"""

import argparse
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks import phrase_peers as peers
from docweft.search import Settings, search
from docweft.search.settings import Annealing
from docweft.search.starts import random_state
from docweft.search.walker import Walker

# Steps for each document, with the steps a second that were recorded for Docent.
BUDGETS = {
    "docent.xml": {10_000: 49_000, 50_000: 58_200, 134_217_728: 53_100},
    "docent-docfeatures.xml": {3000: 2820},
}
DOCENT_SCORE, DOCENT_SECONDS, MOSES_SCORE = -39_285.7, 104.2, -38_977.4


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


def docent_rate(program, folder, configuration, steps):
    def seconds(limit):
        text = re.sub(r'(?<="max-steps">)\d+', str(limit), (peers.PEERS / configuration).read_text())
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, configuration)).write_text(text)
            return peers.run_peer([program.resolve(), path, peers.PEERS / "first10.src.xml"], folder)[1]

    return 10 * steps / (seconds(steps) - seconds(1))


def compare_rates(engine, configuration, documents, arguments):
    posed = problems(engine, documents[:10])
    for steps, rate in BUDGETS[configuration].items():
        is_timed = arguments.docent and steps <= 50_000
        if is_timed:
            rate = docent_rate(arguments.docent, arguments.docent_folder, configuration, steps)
        ours, taken, score = climb(engine, posed, steps)
        peer = f"Docent ({'timed' if is_timed else 'recorded'}) {rate:,.0f}, {ours / rate:.0f} times"
        print(f"{configuration}, {taken:,} steps: {ours:,.0f} steps/s, score {score:,.1f}; {peer}")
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
    print(f"Docent (recorded): {DOCENT_SCORE:,} in {DOCENT_SECONDS} s; Moses's translation: {MOSES_SCORE:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docent", type=Path, help="time this program, in place of the recorded figures")
    parser.add_argument("--docent-folder", type=Path, default=Path())
    arguments, documents = parser.parse_args(), peers.documents()
    engines = {configuration: peers.engine(configuration) for configuration in BUDGETS}
    for configuration, engine in engines.items():
        compare_rates(engine, configuration, documents, arguments)
    time_to_scores(engines["docent.xml"], documents)


if __name__ == "__main__":
    main()
