"""Plants faults in shipped catalogues, and sees whether `check` and `msgfmt -c` refuse the same entries.

python -m benchmarks.msgfmt_agreement [django coreutils gimp] [--languages de,fr] [--seed N]
"""

import argparse
import os
import random
import re
import subprocess
import tempfile
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from benchmarks import corpora
from benchmarks.exact_checks import LANGUAGES, exact_faults
from docweft.formats.content import Content
from docweft.formats.po_syntax import escape_string, read_entries
from docweft.pipeline.pairing.files import Reading, open_files

DIRECTIVE = re.compile(r"%(?:\d\$|\(\w+\))?[-\d.*]*[lzj]*[a-zA-Z%]|\{\w*\}")


def _replacing(write):
    def plant(text, chance):
        if found := list(DIRECTIVE.finditer(text)):
            one = chance.choice(found)
            return text[: one.start()] + write(one[0], chance) + text[one.end() :]
        return text

    return plant


def _swapped(text, chance):
    found = DIRECTIVE.findall(text)
    chance.shuffle(found)
    return DIRECTIVE.sub(lambda _: found.pop(), text)


def _inserting(*pieces):
    def plant(text, chance):
        at = chance.choice([0, len(text), *(space.start() for space in re.finditer(" ", text))])
        return text[:at] + chance.choice(pieces) + text[at:]

    return plant


FAULTS = {
    "none": lambda text, _: text,
    "lost": _replacing(lambda one, _: ""),
    "doubled": _replacing(lambda one, _: f"{one} {one}"),
    "retyped": _replacing(
        lambda one, chance: one[:-1] + chance.choice(["s", "d", "i", "u", "f", "ld", "r", "S", ""])
    ),
    "spaced": _replacing(lambda one, _: f"{one[0]} {one[1:]}"),
    "renamed": _replacing(lambda one, _: re.sub(r"([({])\w", r"\1x", one)),
    "numbered": _replacing(lambda one, chance: f"{one[0]}{chance.randint(1, 2)}${one[1:]}"),
    "widened": _replacing(lambda one, _: f"{one[:-1]}5{one[-1]}"),
    "swapped": _swapped,
    "added": _inserting(" %s", " %d", " 50%", " 50 %", " %%", " {x}", " {", " }", " %(x)s", "%m"),
    "newline": lambda text, chance: chance.choice([f"{text}\n", f"\n{text}", text.strip("\n"), f"{text} "]),
}


def planted(text, chance):
    """The catalogue with a fault in each translated entry that is a format string, and in some others."""
    content, parts, position, names = Content(text.encode(), "catalogue.po"), [], 0, []
    for entry in read_entries(content):
        field, name = chance.choice(entry.translations), chance.choice(list(FAULTS))
        if not entry.flags:
            name = "newline" if chance.random() < 0.05 else "none"
        names.append(name)
        words = field.value(content)
        if words and entry.fields["msgid"].value(content) and (words := FAULTS[name](words, chance)).strip():
            keyword = field.span.of(content.text).split()[0]
            parts += [content.text[position : field.span.start], f'{keyword} "{escape_string(words)}"']
            position = field.span.end
    return "".join(parts) + content.text[position:], names


def verdicts(path):
    """The numbers of the entries that each refuses, and a function that shows an entry."""
    content = Content(path.read_bytes(), path.name)
    entries = list(read_entries(content))
    starts = [content.line_at(min(field.span.start for field in each.fields.values())) for each in entries]
    command = ["msgfmt", "--check", "--use-fuzzy", "--output-file", path.with_suffix(".mo"), path]
    said = subprocess.run(
        command, capture_output=True, text=True, errors="replace", env=os.environ | {"LC_ALL": "C"}
    ).stderr
    lines = [int(line) for line in re.findall(r"(?m)^\S+\.po:(\d+):(?! warning| nplurals)", said)]
    faults = exact_faults(open_files(path, None, Reading()), with_numbers=False)
    ours = [pair.segment.line for fault, pair in faults if fault.severity == "error"]

    def shown(number):
        return [field.value(content) for field in entries[number].fields.values()]

    return *({bisect_right(starts, line) - 1 for line in each} for each in (ours, lines)), shown


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogues", nargs="*", default=["django", "coreutils", "gimp"])
    parser.add_argument("--languages", default=LANGUAGES)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for catalogue in options.catalogues:
        counts = Counter()
        for language in options.languages.split(","):
            text = (corpora.DATA / "software" / language / f"{catalogue}.po").read_text(encoding="utf-8")
            text, names = planted(text, random.Random(f"{options.seed} {language}"))
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "planted.po")).write_text(text, encoding="utf-8")
                ours, theirs, shown = verdicts(path)
            counts.update(
                entries=len(names), changed=sum(name != "none" for name in names), both=len(ours & theirs)
            )
            for side, numbers in (("only check", ours - theirs), ("only msgfmt", theirs - ours)):
                counts[side] += len(numbers)
                for number in sorted(numbers):
                    print(side, language, names[number], str(shown(number))[:300])
        print(catalogue, dict(counts))


if __name__ == "__main__":
    main()
