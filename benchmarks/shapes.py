"""What ten times the input costs, for inputs whose shape invites work that grows faster than they do.

    python -m benchmarks.shapes [SHAPE...] [--size 300] [--commands check fix translate]

These are warm API calls, in CPU seconds. `translate` gets its drafts from a table, which costs nothing.
"""

import argparse
import json
import logging
import re
import time
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import docweft
from benchmarks.tables import print_table
from docweft.engines.protocol import Candidate

PHRASES = {
    "the shop": "le magasin",
    "the big shop": "la grande boutique",
    "opens on day": "ouvre le jour",
    "she is a doctor in room": "elle est médecin dans la salle",
    "the table is old": "la table est vieille",
    "it stands in room": "il se trouve dans la salle",
    "you have file": "vous avez le fichier",
    "you want file": "tu veux le fichier",
    "said Anna": "dit Anna",
}
_PHRASE = re.compile("|".join(PHRASES), re.IGNORECASE)


def french(text):
    def rendered(match):
        words = next(new for old, new in PHRASES.items() if old.lower() == match[0].lower())
        return words[0].upper() + words[1:] if match[0][0].isupper() else words

    return _PHRASE.sub(rendered, text)


class TableEngine:
    name = fingerprint = "table"
    abilities = frozenset()

    def can_copy(self, text):
        return True

    def translate(self, requests, n_best=1):
        return [[Candidate(french(request.text))] for request in requests]


def numbered(size, *patterns):
    return [pattern.format(number) for number, pattern in enumerate(islice(cycle(patterns), size), 1)]


def shops(size, end="."):
    return numbered(size, *[f"The shop opens on day {{}}{end}"] * 3, f"The big shop opens on day {{}}{end}")


def catalogue(size):
    return "".join(f'msgid "{text}"\nmsgstr "{french(text)}"\n\n' for text in shops(size, " %s"))


def cues(texts):
    def moment(seconds):
        return time.strftime("%H:%M:%S,000", time.gmtime(seconds))

    return "".join(
        f"{n}\n{moment(3 * n)} --> {moment(3 * n + 3)}\n{one}\n\n" for n, one in enumerate(texts, 1)
    )


SHAPES = {
    "one-term": ("txt", lambda size: "\n\n".join(shops(size))),
    "one-paragraph": ("txt", lambda size: " ".join(shops(size))),
    "no-full-stops": ("txt", lambda size: " ".join(shops(size, "")).lower()),
    "pronouns": ("txt", lambda size: " ".join(numbered(size, "The table is old.", "It stands in room {}."))),
    "people": ("txt", lambda size: " ".join(numbered(size, "She is a doctor in room {}, said Anna."))),
    "address": (
        "txt",
        lambda size: "\n\n".join(numbered(size, *["You have file {}."] * 3, "You want file {}.")),
    ),
    "open-quotations": ("txt", lambda size: " ".join(f"“{one}" for one in shops(size))),
    "figures": ("txt", lambda size: "The shop opens on day " + ", ".join(numbered(size, "{}"))),
    "links": ("md", lambda size: " ".join(numbered(size, "[The shop](#a{0}) opens on day *{0}*,"))),
    "table": ("md", lambda size: "|a|b|\n|-|-|\n" + "\n".join(numbered(size, "|The shop|opens on day {}|"))),
    "inline-tags": (
        "html",
        lambda size: "<p>" + " ".join(f"<b>{one}</b><br>" for one in shops(size)) + "</p>",
    ),
    "unending-cues": ("srt", lambda size: cues(one.lower() for one in shops(size, ""))),
    "keys": ("json", lambda size: json.dumps({f"k{n}": one for n, one in enumerate(shops(size, " {{n}}"))})),
    "catalogue": ("po", catalogue),
}
COMMANDS = {
    "check": lambda *files: docweft.check(*files, target_language="fr"),
    "fix": lambda *files: docweft.fix(*files, target_language="fr"),
    "translate": lambda source, *_: docweft.translate(source, target_language="fr", engine=TableEngine()),
}


def cpu_seconds(shape, command, size):
    suffix, written = SHAPES[shape]
    texts = {"en": written(size)}
    if suffix != "po":
        texts["fr"] = french(texts["en"])
    elif command == "translate":
        texts["en"] = re.sub('msgstr ".*"', 'msgstr ""', texts["en"])
    with TemporaryDirectory() as folder, chdir(folder):
        for language, text in texts.items():
            Path(f"{language}.{suffix}").write_text(text, encoding="utf-8")
        start = time.process_time()
        COMMANDS[command](*(f"{language}.{suffix}" for language in texts))
        return time.process_time() - start


def rows(shapes, commands, size):
    yield "", *(f"{command}: {head}" for command in commands for head in (size, 10 * size, "ratio"))
    for shape in shapes:
        row = [shape]
        for command in commands:
            _, small, large = (cpu_seconds(shape, command, each) for each in (20, size, 10 * size))
            row += (f"{one:.1f}" for one in (small, large, large / small))
        logging.getLogger(__name__).warning(" ".join(row))
        yield row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    options = parser.parse_args()
    logging.getLogger("docweft").setLevel(logging.ERROR)
    print_table(rows(options.shapes, options.commands, options.size))


if __name__ == "__main__":
    main()
