"""Shows what the fitted model makes of the examples: each rule at each bar, or those that are worth reading.

    python -m experiments.decision.report FOLDER
    python -m experiments.decision.report FOLDER --read ORIGIN [--rule PATTERN] [--least CHANCE]

`--read` lists the examples that have no verdict yet, the likeliest first.
"""

import argparse
import re
from collections import Counter, defaultdict
from itertools import groupby

from benchmarks.damage import marked
from docweft.language.maxent import MaxEnt
from docweft.pipeline.weighing import chances
from experiments.decision.examples import load
from experiments.decision.fit import verdicts

BARS = (chances.FOR_A_NOTE, chances.FOR_A_DRAFT, chances.FOR_A_WARNING, chances.FOR_A_PERSON)


def best_of_each_place(examples):
    model = MaxEnt.load(chances.MODEL)
    for _, rivals in groupby((one for one in examples if one.place), lambda one: one.place):
        scored = [(model.log_odds(chances.features_of(one.rule, one.signs)), one) for one in rivals]
        odds, best = max(scored, key=lambda both: both[0])
        yield chances.chance_of(odds), best


def table(folder):
    """For each rule and origin, the right and the wrong candidates over each bar."""
    read, counts = verdicts(), defaultdict(Counter)
    for origin in ("untouched", "held-out", "planted", "machine"):
        examples = load(folder, origin)
        planted = Counter(one.origin for one in examples if one.rule == "planted")
        for chance, one in best_of_each_place(examples):
            is_right = read[one.id] == "better" if one.id in read else one.is_right
            name = f"{one.origin} of {planted[one.origin]}" if origin == "planted" else origin
            counts[one.rule, name].update((bar, is_right) for bar in BARS if chance >= bar)
    print("rule | origin", *(f"right/wrong/unknown from {bar}" for bar in BARS), sep=" | ")
    for names, own in sorted(counts.items()):
        print(*names, *(f"{own[bar, True]}/{own[bar, False]}/{own[bar, None]}" for bar in BARS), sep=" | ")


def unread(options):
    read = verdicts()
    examples = [one for one in load(options.folder, options.read) if re.search(options.only, one.text)]
    for chance, one in sorted(best_of_each_place(examples), key=lambda both: -both[0]):
        if (
            options.least <= chance <= options.most
            and one.id not in read
            and re.search(options.rule, one.rule)
        ):
            read[one.id] = None
            print(one.id, f"{chance:.2f}", one.text, one.message)
            context = f"({one.context[-160:]}) " * ("pronoun" in one.rule or "address" in one.rule)
            print(f"  {one.source[:260]}\n  {context}{marked(one.before, one.after, 70)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--read", choices=["untouched", "held-out", "machine"])
    parser.add_argument("--rule", default="")
    parser.add_argument("--only", default="", help="a pattern for the names of the texts")
    parser.add_argument("--least", type=float, default=chances.FOR_A_DRAFT)
    parser.add_argument("--most", type=float, default=1)
    options = parser.parse_args()
    unread(options) if options.read else table(options.folder)


if __name__ == "__main__":
    main()
