"""Time and peak memory of `docweft check` on one document of growing length, start-up included.

python -m benchmarks.check_speed [WORDS...] [--language fr] [--command fix] [--format text]

The text is the news of 2008 to 2012, about 290,000 words. Longer runs repeat it with each sentence's last
mark changed, which defeats the sharing of equal sentences.
"""

import argparse
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora
from benchmarks.processes import timed

YEARS = (2011, 2012, 2009, 2008, 2010)


def text_of(words, language):
    for repeat in count():
        for year in YEARS:
            for pair in zip(
                *(corpora.lines(f"newstest{year}", side) for side in ("en", language)), strict=True
            ):
                yield [line + "." * repeat for line in pair]
                words -= len(pair[0].split())
                if words <= 0:
                    return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--language", default="es")
    parser.add_argument("--command", default="check", choices=["check", "fix"])
    parser.add_argument("--format", default="lines", help="with `text`, every 50th target line is left out")
    options = parser.parse_args()
    for words in options.words:
        with TemporaryDirectory() as folder:
            paths = Path(folder, "source"), Path(folder, "target")
            sources, targets = zip(*text_of(words, options.language), strict=True)
            if options.format != "lines":
                targets = [line for number, line in enumerate(targets) if number % 50 != 10]
            for path, lines in zip(paths, (sources, targets), strict=True):
                path.write_text(("\n" if options.format == "lines" else "\n\n").join(lines), encoding="utf-8")
            arguments = [options.command, *paths, "--to", options.language, "--format", options.format]
            usage = timed("-m", "docweft", *arguments)
        print(f"{words:>9,} words: {usage}, {words / usage.seconds:.0f} words/s", flush=True)


if __name__ == "__main__":
    main()
