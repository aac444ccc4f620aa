"""The shipped files in ../shared/data/resources: what reading and writing them costs, and what `check` says.

    python -m benchmarks.resources cost [FOLDER] [NAMES]    the share of a translate run with t5-small, en-fr
    python -m benchmarks.resources alarms [LANGUAGES] [STRINGS]    errors and warnings per 1,000 source words

`cost` also reads and writes each file at ten times its size, and sets that against ten runs; it keeps the
translations in FOLDER, and NAMES is a pattern that chooses files. `alarms` takes
comma-separated languages, and checks each file's first STRINGS translated strings, by default all.
"""

import logging
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import docweft
from benchmarks import corpora
from benchmarks.formats import read_and_write
from docweft.discourse.brief import Brief
from docweft.formats import format_of
from docweft.pipeline.pairing.files import Reading, open_files
from docweft.pipeline.review.checking import Review

FOLDER = corpora.DATA / "resources"
SOURCES = sorted(FOLDER.glob("*/*.en.*"))


def tenfold(text, format):
    """Ten copies, each with keys of its own."""
    if format == "json":
        return "{" + ",".join(f'"c{n}": {text}' for n in range(10)) + "}"
    if format == "android":
        start, end = text.index("<string"), text.rindex("</resources>")
        copies = (text[start:end].replace(' name="', f' name="c{n}_') for n in range(10))
        return text[:start] + "".join(copies) + text[end:]
    if format == "yaml":
        body = text.partition("en:\n")[2]
        return "en:\n" + "".join(re.sub(r"(?m)^  (?=\w)", f"  c{n}_", body) for n in range(10))
    key = {"strings": r'(?m)(?<=^")', "properties": r"(?m)^(?=\w)"}.get(format)
    return "\n".join(re.sub(key, f"c{n}.", text) if key else text for n in range(10))


def cost(keep=None, names=""):
    """The models are loaded beforehand, which makes the run shorter and the share larger."""
    options = {"target_language": "fr", "engine": "google-t5/t5-small"}
    docweft.translate_text("The <b>old</b> house is near the house.", format="html", **options)
    with tempfile.TemporaryDirectory() as folder:
        for path in [*SOURCES, *sorted(FOLDER.glob("sites/*"))]:
            if not re.search(names, path.name):
                continue
            start = time.process_time()
            docweft.translate(path, output=Path(keep or folder, path.name), fresh=True, **options)
            whole, format = time.process_time() - start, format_of(path.name) or "android"
            once = sum(read_and_write(path.read_bytes(), format))
            ten = sum(read_and_write(tenfold(path.read_text("utf-8"), format).encode(), format))
            print(
                f"{path.name:34}{whole:6.1f} s {once / whole:7.2%} {ten / whole / 10:7.2%} at ten times",
                flush=True,
            )


def alarms(languages="de,fr,ru", most=None):
    """Missing and surplus keys are counted apart, as they are facts and no guesses."""
    words, found = 0, Counter()
    for language in languages.split(","):
        for source in SOURCES:
            files = open_files(source, Path(str(source).replace(".en.", f".{language}.")), Reading())
            segments = files.files[0].target.documents[0].segments
            paired = [each for each in segments if each.translation and each.text.plain]
            unpaired, segments[:] = len(segments) - len(paired), paired[: most and int(most)]
            result = Review(files, Brief(files.languages)).check()
            raised = [each for each in result.findings if each.severity != "note"]
            words += result.words
            found.update(each.rule for each in raised)
            print(f"# {files.files[0].path.name}: {len(raised)} in {result.words} words; {unpaired} unpaired")
            for each in raised:
                print(
                    f"{each.line} {each.rule}: {each.message}\n    {each.source.text}\n    {each.target.text}"
                )
    print(f"{found.total()} in {words} words: {1000 * found.total() / words:.1f} per 1,000", dict(found))


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    {"cost": cost, "alarms": alarms}[sys.argv[1]](*sys.argv[2:])
