"""Time and peak memory of `docweft check` on one document of growing length, start-up included.

python -m benchmarks.check_speed [WORDS...] [--language fr] [--command fix] [--format text] [--set ntrex]
                                 [--catalogue gimp] [--beside FOLDER]

The text is the news of 2008 to 2012, about 290,000 words. Longer runs repeat it with each sentence's last
mark changed, which defeats the sharing of equal sentences. `--beside` times another version too, given its
`src` folder.
"""

import argparse
import os
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks import corpora
from benchmarks.processes import timed

NEWS = [f"newstest{year}" for year in (2011, 2012, 2009, 2008, 2010)]


def text_of(words, language, sets=NEWS):
    for repeat in count():
        for name in sets:
            for pair in zip(*(corpora.lines(name, side) for side in ("en", language)), strict=True):
                yield [line + "." * repeat for line in pair]
                words -= len(pair[0].split())
                if words <= 0:
                    return


def race(label, arguments, beside):
    usage = timed("-m", "docweft", *arguments)
    print(f"{label}: {usage}", flush=True)
    if beside:
        with patch.dict(os.environ, PYTHONPATH=os.pathsep.join([beside, os.environ.get("PYTHONPATH", "")])):
            other = timed("-m", "docweft", *arguments)
        print(f"  the other version: {other}; this one is {other.seconds / usage.seconds:.2f} times as fast")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--language", default="es")
    parser.add_argument("--command", default="check", choices=["check", "fix"])
    parser.add_argument("--format", default="lines", help="with `text`, every 50th target line is left out")
    parser.add_argument("--set", help="in place of the news")
    parser.add_argument("--catalogue", help="one of the PO files in `software`, in place of any text")
    parser.add_argument("--beside")
    options = parser.parse_args()
    if options.catalogue:
        path = corpora.DATA / "software" / options.language / f"{options.catalogue}.po"
        race(options.catalogue, [options.command, path, "--to", options.language], options.beside)
        return
    for words in options.words:
        with TemporaryDirectory() as folder:
            paths = Path(folder, "source"), Path(folder, "target")
            sources, targets = zip(
                *text_of(words, options.language, [options.set] if options.set else NEWS), strict=True
            )
            if options.format != "lines":
                targets = [line for number, line in enumerate(targets) if number % 50 != 10]
            for path, lines in zip(paths, (sources, targets), strict=True):
                path.write_text(("\n" if options.format == "lines" else "\n\n").join(lines), encoding="utf-8")
            arguments = [options.command, *paths, "--to", options.language, "--format", options.format]
            race(f"{words:,} words", arguments, options.beside)


if __name__ == "__main__":
    main()
