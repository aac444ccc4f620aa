"""Sentence alignment on news in which lines were dropped and joined at random.

python -m benchmarks.sentence_alignment [CORPUS] [LINES]
"""

import random
import sys
import time

from benchmarks import corpora
from docweft.document import LanguagePair
from docweft.language.early_vectors import EarlyVectors
from docweft.language.locales import facts
from docweft.language.sentence_alignment import align_sentences


def disturbed(sources, targets, seed=1):
    """Each side loses 3% of its lines, has 5% joined to the next, and the target loses a run of 40."""
    chance, sides, beads = random.Random(seed), ([], []), []
    pairs = iter(enumerate(zip(sources, targets, strict=True)))
    for number, pair in pairs:
        bead, draw, side = [[pair[0]], [pair[1]]], chance.random(), chance.randrange(2)
        if 0 <= number - len(sources) // 2 < 40:
            bead[1] = []
        elif draw < 0.06:
            bead[side] = []
        elif draw < 0.16 and (following := next(pairs, None)):
            bead = [[*lines, line] for lines, line in zip(bead, following[1], strict=True)]
            bead[side] = [" ".join(bead[side])]
        beads.append(
            tuple(range(len(all_), len(all_) + len(new)) for all_, new in zip(sides, bead, strict=True))
        )
        for all_, new in zip(sides, bead, strict=True):
            all_ += new
    return sides, beads


def scores(found, gold):
    """F1 of whole beads, and the share of true links that lie inside some bead."""
    links = [{(i, j) for source, target in beads for i in source for j in target} for beads in (found, gold)]
    found, gold = set(found), set(gold)
    return 2 * len(found & gold) / (len(found) + len(gold)), len(links[0] & links[1]) / len(links[1])


def main(corpus="newstest2011", size="1000"):
    for language in ("fr", "de", "es"):
        sides, gold = disturbed(*(corpora.lines(corpus, side)[: int(size)] for side in ("en", language)))
        embed, start = EarlyVectors(LanguagePair("en", language)).embed, time.process_time()
        [found] = align_sentences([sides], facts(language)["length"], embed)
        seconds = time.process_time() - start
        beads, links = scores(found, gold)
        print(f"en-{language}: bead F1 {beads:.3f}, links found {links:.3f}, {seconds:.1f} CPU s")


if __name__ == "__main__":
    main(*sys.argv[1:])
