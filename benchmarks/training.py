"""Trains en-es on the 85,000 pairs of ../shared/peers, and shows time and BLEU beside Moses's recorded ones.

    python -m benchmarks.training [FOLDER]

The model is kept if a folder is given. BLEU needs `sacremoses`, to tokenise as the peers' reference is.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

from sacrebleu import corpus_bleu
from sacremoses import MosesTokenizer

from benchmarks import corpora, phrase_peers, tuning_data
from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.phrase.folder import load_folder
from docweft.engines.protocol import Request

MOSES = {"alignment": 82.5, "rest": 205, "bleu": 18.71}


def train(folder):
    summary = tuning_data.train("en-es", folder)
    # eflomal is the only child process.
    own, aligner = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(summary)
    for name, usage in (("alignment", aligner), ("rest", own)):
        seconds = usage.ru_utime + usage.ru_stime
        print(f"{name}: {seconds:.1f} CPU s (Moses {MOSES[name]}), peak {usage.ru_maxrss / 1024:.0f} MB")
    started = time.process_time()
    load_folder(folder).text.tokenise("Loaded.")
    print(f"loading: {time.process_time() - started:.2f} CPU s", flush=True)


def score(folder):
    engine = load_phrase_engine(folder, LanguagePair("en", "es"))
    replies = engine.translate([Request(line) for line in corpora.lines("ntrex", "en")])
    tokeniser = MosesTokenizer("es")
    tokenised = [tokeniser.tokenize(reply[0].text, return_str=True).lower() for reply in replies]
    reference = phrase_peers.lines("test.es")
    print(corpus_bleu(tokenised, [reference], tokenize="none", force=True), f"(Moses {MOSES['bleu']})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        model = Path(sys.argv[1] if sys.argv[1:] else temporary)
        train(model)
        score(model)
