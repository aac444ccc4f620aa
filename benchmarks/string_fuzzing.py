"""Fuzzes the parsers of strings and the checks on them, and translates catalogues with a careless engine.

python -m benchmarks.string_fuzzing [--strings 20000] [--length 10000] [--seed N] [--catalogues]
"""

import argparse
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

import docweft
from benchmarks import corpora
from docweft.discourse.omission.text import text_faults
from docweft.discourse.placeholders import placeholder_faults
from docweft.discourse.segment_pairs import SegmentPair, Side
from docweft.discourse.typography.slips import slip_faults
from docweft.document import LanguagePair, Segment, Text, apply_edits
from docweft.engines.protocol import Candidate
from docweft.pipeline.segments.message_syntax import to_translate
from docweft.pipeline.segments.restoring import restored
from docweft.pipeline.segments.shielding import Shield, revealed
from docweft.pipeline.segments.typesetting import Typesetter
from tests.language.test_string_syntaxes import PIECES, SYNTAXES

MORE = ['"', "«", "»", "„", "“", "‘", "?", ")", "-", "3 km", "5万", "$", "1,000", "\u00a0", "miles"]
LANGUAGES = LanguagePair("en", "fr")


def exercise(source, target, syntaxes):
    segment = Segment(Text(source), syntaxes=syntaxes)
    hidden = Shield([source], str.isascii).hide(to_translate(segment), segment)
    assert revealed(hidden) == segment.text
    restored(hidden, segment)
    Typesetter([], "fr").set(Text(target), segment)
    both = SegmentPair(Side(source), Side(target), segment)
    faults = [*placeholder_faults(both, LANGUAGES), *text_faults(source, target, LANGUAGES)]
    for fault in [*faults, *(slip_faults(both, "fr") if source and target else ())]:
        apply_edits(target, [change.edit for change in fault.changes])


def random_strings(count, chance):
    failures = 0
    for _ in range(count):
        source = chance.choices(PIECES + MORE, k=chance.randint(1, 14))
        target = [chance.choice(PIECES + MORE) if chance.random() < 0.2 else piece for piece in source]
        arguments = "".join(source), "".join(target), chance.choice(SYNTAXES)
        try:
            exercise(*arguments)
        except Exception as error:
            failures += 1
            print(repr(error), arguments)
    print(f"{failures} failures in {count} random pairs")


def long_strings(length):
    """One piece over and over is what makes a pattern slow."""
    times = {}
    for piece in [
        *dict.fromkeys(PIECES + MORE),
        "<a ",
        "[a](",
        "** ",
        "{n, select, a {",
        "%(",
        "<b>x</b> ",
        "a_",
    ]:
        text, start = piece * (length // len(piece)), time.process_time()
        exercise(text, text[1:] + "x", ())
        times[piece] = round(time.process_time() - start, 2)
    print(
        f"slowest of {length:,} characters, in CPU seconds:",
        sorted(times.items(), key=lambda one: -one[1])[:8],
    )


class CarelessEngine:
    """Turns the words round, and adds signs that mean something to programs."""

    name = fingerprint = "careless"
    abilities = frozenset()

    def can_copy(self, text):
        return text.isascii()

    def translate(self, requests, n_best=1):
        return [[Candidate(" ".join(each.text.split()[::-1]) + " l'a % {")] for each in requests]


def careless_translations():
    for name, language in (("django", "ru"), ("django", "ar"), ("coreutils", "pl")):
        text = (corpora.DATA / "software/fr" / f"{name}.po").read_text(encoding="utf-8")
        entries = [each for each in text.split("\n\n")[1:] if each.startswith("#,")]
        emptied = (re.sub(r"(?s)\n(msgstr(?:\[0\])?) .*", r'\n\1 ""', each) for each in entries)
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "a.pot")).write_text("\n\n".join(emptied) + "\n", encoding="utf-8")
            result = docweft.translate(
                path, target_language=language, engine=CarelessEngine(), sentence_level=True
            )
            command = ["msgfmt", "--check", "--use-fuzzy", "--statistics", "-o", path.with_suffix(".mo"), "-"]
            done = subprocess.run(command, input=result.files[0].data, capture_output=True)
        said = [line for line in done.stderr.decode().splitlines() if "warning" not in line]
        print(name, language, f"msgfmt exits with {done.returncode}:", *said[-5:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strings", type=int, default=20_000)
    parser.add_argument("--length", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--catalogues", action="store_true")
    options = parser.parse_args()
    random_strings(options.strings, random.Random(options.seed))
    if options.length:
        long_strings(options.length)
    if options.catalogues:
        careless_translations()


if __name__ == "__main__":
    main()
