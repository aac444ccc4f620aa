"""Two workers against one process on one core, and what Dask costs. Needs Linux and two idle cores.

    python -m benchmarks.workers [--job translate|book|check] [--lines N]

The text is newstest2010, as 1,000 documents of two or three sentences, or as one for `book`. Each time is
that of the whole command, with its start-up. For Dask's overhead, a scheduler in its default configuration,
one worker and the command all share the one core that the single process had.
"""

import argparse
import logging
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora
from benchmarks.processes import timed

DOCUMENTS = 1000
CORPUS = "newstest2010"


def command(job, count, folder):
    total = len(corpora.lines(CORPUS, "en"))
    texts = {side: corpora.lines(CORPUS, side)[:count] for side in ("en", "fr")}
    texts["ids"] = [
        str(0 if job == "book" else line * DOCUMENTS // total) for line in range(len(texts["en"]))
    ]
    for name, lines in texts.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    print(f"{job}: {len(set(texts['ids'])):,} documents, {len(' '.join(texts['en']).split()):,} words")
    options = ["--to", "fr", "--format", "lines", "--docids", folder / "ids"]
    if job == "check":
        return ["-m", "docweft", "check", folder / "en", folder / "fr", "--json", *options]
    return ["-m", "docweft", "translate", folder / "en", "--engine", "google-t5/t5-small", *options]


def on_one_worker(arguments):
    from distributed import LocalCluster

    start = time.perf_counter()
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.ERROR}
    with LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        usage = timed(*arguments, "--cluster", cluster.scheduler_address)
        return usage._replace(seconds=time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--job", choices=["translate", "book", "check"], default="translate")
    parser.add_argument("--lines", type=int, help="only the first of the text")
    options, cores = parser.parse_args(), sorted(os.sched_getaffinity(0))[:2]
    os.environ.pop("DOCWEFT_THREADS", None)
    with TemporaryDirectory() as folder:
        arguments = command(options.job, options.lines, Path(folder))
        os.sched_setaffinity(0, cores)
        two = timed(*arguments, "--jobs", 2)
        print(f"two workers: {two.seconds:.1f} s, {two.cpu_seconds:.1f} CPU s", flush=True)
        os.sched_setaffinity(0, cores[:1])
        alone = timed(*arguments)
        print(f"one process: {alone.seconds:.1f} s, {alone.cpu_seconds:.1f} CPU s", flush=True)
        print(f"two workers are {alone.seconds / two.seconds:.2f} times as fast", flush=True)
        one = on_one_worker(arguments)
        print(f"one worker: {one.seconds:.1f} s; Dask's overhead is {one.seconds / alone.seconds - 1:.1%}")
    if not alone.output == two.output == one.output:
        sys.exit("the outputs differ")
    print("the outputs are equal")


if __name__ == "__main__":
    main()
