"""The beam decoder's score and speed, beside Moses's. One thread, CPU seconds, loading left out.

python -m benchmarks.decoder [--moses PROGRAM]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import sacrebleu

from benchmarks import phrase_peers as peers

WIDTHS = (5, 10, 20, 50, 100, 200, 1000)
# Moses's options, with the score and the words a second that were recorded.
MOSES = {
    "-search-algorithm 1 -cube-pruning-pop-limit 100": (-39_045.4, 3400),
    "-search-algorithm 1 -cube-pruning-pop-limit 1000": (-38_988.2, 698),
    "-stack 200": (-38_981.0, 235),
}


def words(requests):
    return sum(len(request.text.split()) for request in requests)


def moses_figures(program, options, requests):
    command = [program.resolve(), "-f", "moses.ini", "-threads", "1", *options.split()]
    text = "".join(f"{request.text}\n" for request in requests)
    loading = peers.run_peer(command, peers.PEERS)[1]
    seconds = peers.run_peer(command, peers.PEERS, text)[1] - loading
    scored = peers.run_peer([*command, "-n-best-list", "-", "1"], peers.PEERS, text)[0].stdout
    return sum(float(line.split("|||")[3]) for line in scored.splitlines() if "|||" in line), words(
        requests
    ) / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moses", type=Path, help="time this program, in place of the recorded figures")
    program = parser.parse_args().moses
    engine, documents = peers.engine("moses.ini"), peers.documents()
    first10 = [request for document in documents[:10] for request in document]
    engine.decode(first10[:1])
    curve = []
    for width in WIDTHS:
        narrowed = engine.changed(beam=replace(engine.configuration.beam, width=width))
        replies, seconds = peers.timed(lambda one=narrowed: one.decode(first10), 3 if width < 200 else 1)
        curve.append((sum(best.score for [best] in replies), words(first10) / seconds))
        print(f"first10, stack {width}: {curve[-1][0]:,.1f} at {curve[-1][1]:,.0f} words/s")
    for options, recorded in MOSES.items():
        score, speed = moses_figures(program, options, first10) if program else recorded
        ours = max((rate for reached, rate in curve if reached >= score - 0.05), default=0)
        origin = "timed" if program else "recorded"
        print(f"Moses {options} ({origin}): {score:,.1f} at {speed:,.0f} words/s; ratio {ours / speed:.1f}")

    everything = [request for document in documents for request in document]
    replies, seconds = peers.timed(lambda: engine.decode(everything))
    texts = [best.text for [best] in replies]
    bleu = sacrebleu.corpus_bleu(texts, [peers.lines("test.es")], tokenize="none", force=True).score
    score = sum(best.score for [best] in replies)
    print(f"all, stack 200: {score:,.1f} at {words(everything) / seconds:,.0f} words/s, BLEU {bleu:.2f}")
    print("Moses, stack 200 (recorded): -423,888.2 at 180 words/s, BLEU 18.71")
    seconds = peers.timed(lambda: engine.decode(first10, 100))[1]
    print(f"first10, stack 200, distinct 100-best lists: {words(first10) / seconds:,.0f} words/s")


if __name__ == "__main__":
    main()
