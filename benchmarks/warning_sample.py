"""Draws errors and warnings on the wmt24 systems, evenly over kinds and systems, to be judged.

python -m benchmarks.warning_sample [dev|test] [--size 100] [--kinds term]
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import zip_longest

import docweft
from benchmarks import corpora, reviews


def in_turns(groups):
    return [item for turn in zip_longest(*groups) for item in turn if item is not None]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", nargs="?", default="test", choices=reviews.SHARES)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--kinds", default="term,agreement,placeholder,omission")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    chance, found = random.Random(options.seed), defaultdict(lambda: defaultdict(list))
    for language in ("es", "de"):
        for system in corpora.systems(language):
            given = reviews.arguments("wmt24", language, system, options.share)
            for finding in docweft.check(**given, kinds=options.kinds.split(",")).findings:
                if finding.severity != "note":
                    found[finding.kind][system].append((system, finding))
    queues = []
    for kind, systems in sorted(found.items()):
        print(kind, dict(Counter({system: len(each) for system, each in systems.items()})))
        shuffled = [chance.sample(each, len(each)) for each in systems.values()]
        queues.append(in_turns(chance.sample(shuffled, len(shuffled))))
    for system, finding in sorted(in_turns(queues)[: options.size], key=lambda each: each[1].kind):
        print(system, reviews.shown(finding))


if __name__ == "__main__":
    main()
