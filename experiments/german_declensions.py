"""Trains the model that tells a German noun's gender and declension from its ending.

    pip install --no-deps german-nouns
    python -m experiments.german_declensions

The training data is the `german-nouns` package, compiled from the German Wiktionary (CC BY-SA 4.0). The
model is a pruned tree of endings: an ending is kept only where it overrules a shorter one.
"""

import csv
import lzma
from collections import Counter, defaultdict
from importlib.metadata import distribution

from simplemma.strategies import DefaultDictionaryFactory

from docweft.language.locales.de.inflection.declensions import ADJECTIVAL, MODEL, NAME, START, with_umlaut

NAMES = ("Toponym", "Vorname", "Nachname", "Eigenname", "Buchstabe", "Wortverbindung")


def change(lemma, form):
    """`¨0e` makes Verträge of Vertrag, and `2en` Daten of Datum."""
    options = []
    for mark, stem in (("", lemma), ("¨", with_umlaut(lemma))):
        kept = next(size for size in range(len(stem), -1, -1) if form.startswith(stem[:size]))
        options.append((len(stem) - kept, f"{mark}{len(stem) - kept}{form[kept:]}"))
    return min(options)[1]


def declensions(row):
    lemma = row["lemma"]

    def changes(column, variants):
        forms = dict.fromkeys(row[column + variant] for variant in variants)
        return ",".join(change(lemma, form) for form in forms if form.isalpha())

    if "adjektivische" in row["pos"]:
        return [ADJECTIVAL]
    every = ("", "*", " 1", " 2", " 3", " 4")
    plurals = changes("nominativ plural", every)
    genders = {row["genus" + variant]: variant for variant in reversed(every) if variant != "*"}
    found = []
    for gender, variant in sorted(genders.items(), key=lambda item: item[1]):
        if gender in ("m", "f", "n"):
            own = ("", "*", variant) if len(genders) > 2 else every
            genitives = changes("genitiv singular", own) or "0"
            found.append(f"{gender}:{genitives}:{changes('akkusativ singular', own) or '0'}:{plurals}")
    return found or ([f"p:::{plurals}"] if plurals == "0" else [])


def examples():
    labels = defaultdict(list)
    with distribution("german-nouns").locate_file("german_nouns/nouns.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["lemma"].isalpha() and row["lemma"].istitle():
                is_name = any(kind in row["pos"] for kind in NAMES)
                labels[row["lemma"].lower()] += [] if is_name else declensions(row)
    found = {lemma: "|".join(dict.fromkeys(label)) or NAME for lemma, label in labels.items()}
    # The model is asked about simplemma's nouns, so it must know which of those it has no table for.
    for lemma in set(DefaultDictionaryFactory().get_dictionary("de").values()):
        word = lemma.lower()
        if lemma.isalpha() and lemma.istitle() and word not in found:
            heads = (found.get(word[cut:], NAME) for cut in range(3, len(word) - 2))
            if all(label == NAME for label in heads):
                found[word] = NAME
    return {START + lemma: label for lemma, label in found.items()}


def homographs(labels):
    """Nouns that simplemma knows only as a form of another word, as Weste of West."""
    dictionary = DefaultDictionaryFactory().get_dictionary("de")
    lemmas = set(dictionary.values())
    words = {key: key[1:].capitalize() for key, label in labels.items() if ":" in label}
    return {key: labels[key] for key, word in words.items() if word in dictionary and word not in lemmas}


def rules(words, ending="", inherited=None):
    counts = Counter(label for _, label in words)
    # Names have all endings, so they are never the general rule.
    best = max(sorted(counts), key=lambda label: (label != NAME, counts[label], label == inherited))
    if best != inherited:
        yield ending, best
    if len(counts) > 1:
        longer = defaultdict(list)
        for word, label in words:
            longer[word[-len(ending) - 1 :]].append((word, label))
        for key in sorted(longer, key=lambda key: key[::-1]):
            yield from rules(longer[key], key, best)


if __name__ == "__main__":
    labels = examples()
    endings = dict(rules(list(labels.items()))) | homographs(labels)
    lines = [f"{ending}\t{label}\n" for ending, label in endings.items()]
    MODEL.write_bytes(lzma.compress("".join(lines).encode()))
    print(f"{len(lines)} endings, {MODEL.stat().st_size} bytes")
