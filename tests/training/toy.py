"""A small made-up language pair, in which adjectives follow their nouns."""

import random

import docweft

NOUNS = {"house": "casa", "table": "mesa", "cow": "vaca", "door": "puerta", "chair": "silla", "girl": "niña"}
ADJECTIVES = {"red": "roja", "old": "vieja", "tall": "alta", "white": "blanca"}
VERBS = {"sees": "ve", "wants": "quiere", "finds": "encuentra"}


def pairs(count, seed=0, adjectives=ADJECTIVES):
    draw, made = random.Random(seed), []
    for _ in range(count):
        source, target = [], []
        for place in range(2):
            noun, adjective = draw.choice(list(NOUNS)), draw.choice([*adjectives, None, None])
            source += ["the", adjective, noun]
            target += ["la", NOUNS[noun], ADJECTIVES.get(adjective)]
            if place == 0:
                source.append(draw.choice(list(VERBS)))
                target.append(VERBS[source[-1]])
        made.append(tuple(" ".join(filter(None, words)).capitalize() + "." for words in (source, target)))
    return made


def align_without_chance(monkeypatch, sources):
    """eflomal cannot be seeded, and on so few words it now and then learns another model."""

    def links(source):
        words = [*source.split(), "."]
        shifts = [(word in ADJECTIVES) - (words[at - 1] in ADJECTIVES) for at, word in enumerate(words)]
        return " ".join(f"{at}-{at + shift}" for at, shift in enumerate(shifts))

    def align(work):
        for name in ("forward", "backward"):
            (work / name).write_text("".join(f"{links(source)}\n" for source in sources))

    monkeypatch.setattr("docweft.training.aligning._run_eflomal", align)


def write_columns(folder, rows):
    """One file for each column."""
    paths = [folder / f"column-{number}" for number in range(len(rows[0]))]
    for path, lines in zip(paths, zip(*rows, strict=True), strict=True):
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return paths


def train_aligned(folder, rows, name="model", **settings):
    """From rows of tokenised source, target and alignment."""
    source, target, links = write_columns(folder, rows)
    languages = {"source_language": "en", "target_language": "es"}
    docweft.train(
        source, target, alignments=[links], tokenised=True, output=folder / name, **languages, **settings
    )
    return folder / name


def entries(table, phrase):
    """The table's row for each translation of a whole phrase, and all the matches."""
    words = phrase.split()
    found = table.lookup([words])
    rows = {}
    for row in ((found.start == 0) & (found.end == len(words))).nonzero()[0]:
        ids = found.target_words[found.target_offsets[row] : found.target_offsets[row + 1]]
        rows[" ".join(table.target_vocabulary.words[word] for word in ids)] = row
    return rows, found
