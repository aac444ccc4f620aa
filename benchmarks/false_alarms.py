"""Errors and warnings per 1,000 words of professional translation. All count as false, though some are real.

python -m benchmarks.false_alarms [CORPUS...] [--languages es,fr,de] [--kinds term] [--show]
"""

import argparse
from collections import Counter

import docweft
from benchmarks import corpora, reviews


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["newstest2011", "ntrex"])
    parser.add_argument("--languages", default="es,fr,de")
    parser.add_argument("--kinds", type=lambda kinds: kinds.split(","))
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    for corpus in options.corpora:
        for language in options.languages.split(","):
            result = docweft.check(**reviews.arguments(corpus, language), kinds=options.kinds)
            alarms = [finding for finding in result.findings if finding.severity != "note"]
            if options.show:
                print(*map(reviews.shown, alarms), sep="\n")
            thousands = sum(len(line.split()) for line in corpora.lines(corpus, language)) / 1000
            kinds = Counter(finding.kind for finding in alarms)
            print(
                f"{corpus} en-{language}: {len(alarms) / thousands:.2f} in all",
                *(f"{kind} {count / thousands:.2f}" for kind, count in sorted(kinds.items())),
                f"sure edits {sum(finding.sure for finding in alarms) / thousands:.2f}",
                f"notes {result.count('note') / thousands:.1f}",
                sep="; ",
                flush=True,
            )


if __name__ == "__main__":
    main()
