"""Time and peak memory of `translate` on one document of growing length.

    python -m benchmarks.book [WORDS...] [--engine ENGINE]

A 300-page book has about 90,000 words. Without --engine, the drafts are the news text's reference
translations, which shows what everything but the engine costs.
"""

import argparse
import logging
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import docweft
from benchmarks.check_speed import text_of
from docweft.engines.protocol import Candidate


class Replay:
    name = fingerprint = "replay"
    abilities = frozenset()

    def __init__(self, pairs):
        self.replies = dict(pairs)

    def can_copy(self, text):
        return True

    def translate(self, requests, n_best=1):
        return [[Candidate(self.replies.get(request.text, request.text))] for request in requests]


def measured(words, engine):
    logging.disable()
    pairs = list(text_of(words, "de"))
    with TemporaryDirectory() as folder:
        source = Path(folder, "book.md")
        source.write_text("\n\n".join(line for line, _ in pairs), encoding="utf-8")
        start = time.perf_counter()
        docweft.translate(source, target_language="de", engine=engine or Replay(pairs))
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", type=int, default=[90_000, 900_000])
    parser.add_argument("--engine")
    options = parser.parse_args()
    for size in options.words:
        with ProcessPoolExecutor(1) as process:
            seconds, cpu, megabytes = process.submit(measured, size, options.engine).result()
        print(f"{size:,} words: {seconds:.0f} s, {cpu:.0f} CPU s, {megabytes:.0f} MB", flush=True)
