"""Times every command, its API call and its route in the server, and prints the table of docs/evaluation.md.

    python -m benchmarks.commands [--commands check fix] [--sizes page chapter] [--ways command api]

A command is a whole process. API calls and requests are timed after one on the start-up passage, so their
models are loaded. Each timing goes to standard error as it is taken, with its CPU seconds.
"""

import argparse
import logging
import os
import shutil
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands.inputs import SIZES, make_models, write_inputs
from benchmarks.commands.jobs import ENGINE, JOBS, USUAL
from benchmarks.processes import Usage, timed
from benchmarks.tables import print_table

START_UP, *TEXTS = SIZES
WAYS = ("command", "api", "server")


class Timings(dict):
    """Each `Usage`, by way, job and size."""

    def __init__(self, folder, sizes):
        self.folder, self.sizes = folder, [START_UP, *sizes]

    def take(self, way, name, measure):
        for size in self.sizes:
            with chdir(self.folder / size):
                shutil.rmtree("output", ignore_errors=True)
                self[way, name, size] = usage = measure(JOBS[name])
            print(f"{name}, {way}, {size}: {usage}", file=sys.stderr, flush=True)


def as_command(job):
    return timed("-m", "docweft", *job.command.split())._replace(output=b"")


def clocked(call, cpu_seconds=lambda: sum(os.times()[:4])):
    start, cpu = time.perf_counter(), cpu_seconds()
    call()
    return Usage(time.perf_counter() - start, cpu_seconds() - cpu)


def time_server(timings, names):
    from benchmarks.server import server

    start = time.perf_counter()
    with server(ENGINE) as (client, process):
        ready = time.perf_counter() - start

        def post(job):
            texts = [Path(word) for word in job.command.split() if word.endswith(".md")]
            uploads = [(path.name, path.read_bytes()) for path in texts]
            files = dict(zip(("file", "translation"), uploads, strict=False))
            client.post(
                job.route, files=files, data={"source": "en", "target": "fr"}, timeout=None
            ).raise_for_status()

        for name in names:
            timings.take(
                "server", name, lambda job: clocked(lambda: post(job), lambda: sum(process.cpu_times()[:2]))
            )
        return f"`serve` is ready after {ready:.1f} s, and ends at {process.memory_info().rss >> 20:,} MB."


def table(timings, names):
    def seconds(way, name, sizes):
        found = (timings.get((way, name, size)) for size in sizes)
        return [f"{each.seconds:.{2 if each.seconds < 1 else 1}f}" if each else "" for each in found]

    texts = timings.sizes[1:]
    yield "", *timings.sizes, *(f"API: {size}" for size in texts), *(f"MB: {size}" for size in texts)
    for name in names:
        whole = (timings.get(("command", name, size)) for size in texts)
        memory = [f"{each.megabytes:,.0f}" if each else "" for each in whole]
        yield name, *seconds("command", name, timings.sizes), *seconds("api", name, texts), *memory
    for name in names:
        if ("server", name, START_UP) in timings:
            empty = [""] * len(texts)
            yield f"`POST {JOBS[name].route}`", "", *empty, *seconds("server", name, texts), *empty


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commands", nargs="+", choices=JOBS, default=list(USUAL))
    parser.add_argument("--sizes", nargs="+", choices=TEXTS, default=TEXTS)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    options = parser.parse_args()
    logging.getLogger("docweft").setLevel(logging.ERROR)
    notes = [f"`--help` takes {min(timed('-m', 'docweft', '--help').seconds for _ in range(3)):.2f} s."]
    with TemporaryDirectory() as folder:
        timings = Timings(Path(folder), options.sizes)
        for size in timings.sizes:
            write_inputs(timings.folder / size, size)
        make_models(
            timings.folder, {word for name in options.commands for word in JOBS[name].command.split()}
        )
        # The commands go first, while this process is small.
        for way, measure in {"command": as_command, "api": lambda job: clocked(job.call)}.items():
            for name in options.commands if way in options.ways else ():
                timings.take(way, name, measure)
        if "server" in options.ways and (routed := [name for name in options.commands if JOBS[name].route]):
            notes.append(time_server(timings, routed))
    print_table(table(timings, options.commands))
    print("\n" + " ".join(notes))


if __name__ == "__main__":
    main()
