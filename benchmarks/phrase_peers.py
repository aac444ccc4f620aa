"""The model in ../shared/peers, and Moses's and Docent's figures on it.

The recorded figures come from other machines. Given a peer's program, a benchmark times it instead.
"""

import os
import subprocess
import sys
import time
from itertools import groupby
from tempfile import TemporaryFile
from typing import NamedTuple

from benchmarks import corpora
from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.protocol import Request

PEERS = corpora.DATA.parent / "peers"


def engine(configuration):
    os.environ["DOCWEFT_THREADS"] = "1"
    return load_phrase_engine(PEERS / configuration, LanguagePair("en", "es"))


def lines(name):
    return corpora.read(PEERS / name)


def documents():
    rows = groupby(zip(lines("test.docids"), lines("test.en"), strict=True), key=lambda row: row[0])
    return [[Request(text) for _, text in document] for _, document in rows]


def timed(work, repeats=1):
    """The result, and the least CPU seconds that it took."""
    seconds = []
    for _ in range(repeats):
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
    return result, min(seconds)


class Run(NamedTuple):
    output: str
    seconds: float
    """Of the CPU, for the user and the system."""
    megabytes: float


def run(command, folder, text="", environment=None):
    with TemporaryFile() as given, TemporaryFile() as written:
        given.write(text.encode())
        given.seek(0)
        streams = {"stdin": given, "stdout": written, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, **streams)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        written.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(written.read().decode(), usage.ru_utime + usage.ru_stime, megabytes)
