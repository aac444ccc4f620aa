"""The beam decoder's score and speed, beside Moses's and moses2's. One thread, in CPU seconds.

    python -m benchmarks.decoder [--moses PROGRAM] [--moses2 PROGRAM] [--runs 3]

For each setting of a peer, docweft takes its narrowest beam that scores as well. Both sides are whole
processes, run in turn and equally often; the best run counts. Speeds leave out loading: a run on one word.
Without a peer's program, its recorded figures are shown, and they come from another machine.
"""

import argparse
import os
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import phrase_peers as peers
from docweft.engines.protocol import Request

WIDTHS = (1, 2, 5, 10, 20, 50, 100, 200, 1000)
CUBE = "-search-algorithm 1 -cube-pruning-pop-limit"
# The documents that it translates; for each setting, the score and the words a second that were recorded.
PEERS = {
    "moses": (
        10,
        {f"{CUBE} 100": (-39_045.4, 3400), f"{CUBE} 1000": (-38_988.2, 698), "-stack 200": (-38_981.0, 235)},
    ),
    "moses2": (
        123,
        {
            f"{CUBE} 20": (-427_374, 32_500),
            f"{CUBE} 100": (-424_982, 11_700),
            f"{CUBE} 400": (-424_221, 3900),
            f"{CUBE} 1000": (-423_988, 1950),
        },
    ),
}


def narrowed(width):
    engine = peers.engine("moses.ini")
    return engine.changed(beam=replace(engine.configuration.beam, width=width))


def decode(width, *, scores_only):
    """docweft's side. Its scores come with every feature's value, so they are taken from an untimed run."""
    engine, requests = narrowed(width), list(map(Request, sys.stdin.buffer.read().decode().splitlines()))
    if scores_only:
        lines = [best.score for [best] in engine.decode(requests)]
    else:
        lines = [best.text for [best] in engine.translate(requests)]
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())


def own_command(width):
    return [sys.executable, "-m", "benchmarks.decoder", "--decode", width]


def total(output):
    return sum(float(line.split()[0]) for line in output.splitlines())


@cache
def own_score(width, text):
    return total(peers.run([*own_command(width), "--scores"], Path(), text).output)


def best_runs(sides, text, runs):
    """For each command and its folder, the quickest of its runs."""
    rounds = [[peers.run(command, folder, text) for command, folder in sides] for _ in range(runs)]
    return [min(own, key=lambda run: run.seconds) for own in zip(*rounds, strict=True)]


def compare(name, program, runs):
    documents, settings = PEERS[name]
    text = "".join(f"{request.text}\n" for document in peers.documents()[:documents] for request in document)
    words, sides = len(text.split()), [(own_command(1), Path())]
    command = program and [program.resolve(), "-f", "moses.ini", "-threads", "1", "-output-hypo-score"]
    loading = best_runs(sides + [(command, peers.PEERS)] * bool(program), "the\n", runs)
    print(f"loading, docweft{f' and {name}' * bool(program)}:", *(f"{one.seconds:.2f} s" for one in loading))
    for options, (score, speed) in settings.items():
        theirs = [([*command, *options.split()], peers.PEERS)] if program else []
        width = next(one for one in WIDTHS if own_score(one, text) >= score - 0.05)
        timed = best_runs([(own_command(width), Path()), *theirs], text, runs)
        speeds = [words / (run.seconds - idle.seconds) for run, idle in zip(timed, loading, strict=True)]
        peer = f"(recorded) {score:,.1f} at {speed:,} words/s"
        if program:
            peer = f"{total(timed[1].output):,.1f} at {speeds[1]:,.0f} words/s, {timed[1].megabytes:.0f} MB"
            peer += f"; ratio {speeds[0] / speeds[1]:.2f}"
        ours = f"{own_score(width, text):,.1f} at {speeds[0]:,.0f} words/s, {timed[0].megabytes:.0f} MB"
        print(f"stack {width}: {ours}; {name} {options}: {peer}", flush=True)


def first_loading():
    with TemporaryDirectory() as cache_folder:
        run = peers.run(own_command(1), Path(), "the\n", os.environ | {"DOCWEFT_CACHE": cache_folder})
    print(f"docweft's first loading of the text files: {run.seconds:.2f} s, {run.megabytes:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in PEERS:
        parser.add_argument(f"--{name}", type=Path, help="time this program, and only the peers so named")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--decode", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--scores", action="store_true", help=argparse.SUPPRESS)
    options = vars(parser.parse_args())
    if options["decode"]:
        return decode(options["decode"], scores_only=options["scores"])
    peers.run(own_command(1), Path(), "the\n")  # compiles the kernels, and fills the cache
    first_loading()
    for name in [name for name in PEERS if options[name]] or PEERS:
        compare(name, options[name], options["runs"])
    return None


if __name__ == "__main__":
    main()
