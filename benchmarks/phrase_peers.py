"""The model in ../shared/peers, and Moses's and Docent's figures on it.

The recorded figures come from another, slower machine. Given a peer's program, a benchmark times it instead.
"""

import os
import subprocess
import time
from itertools import groupby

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


def run_peer(command, folder, text=""):
    """The finished process, and its user CPU seconds."""
    before = os.times().children_user
    arguments = list(map(str, command))
    done = subprocess.run(
        arguments, cwd=folder, input=text, capture_output=True, encoding="utf-8", check=True
    )
    return done, os.times().children_user - before
