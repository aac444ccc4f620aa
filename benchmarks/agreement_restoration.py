"""Breaks one determiner or adjective a sentence in a human translation, and counts what `fix` restores.

    python -m benchmarks.agreement_restoration [CORPUS] [--languages es,fr,de] [--sentences 300] [--show]

The word is one that the parser attaches to a common noun. In French and Spanish it gets the other
gender or the other number, by an outside word list; in German, another ending. Breaks that nobody could find,
such as *la* for *el* before *periodista*, stay in. The English source is in view.
"""

import argparse
import random

from benchmarks import corpora, planting
from docweft.discourse.agreement.phenomenon import Agreement
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair
from docweft.language.annotation import Annotator
from docweft.pipeline.proposing import Work
from docweft.pipeline.rounds import Rounds


def restoration(sound, brief, relation, options):
    annotator, generator = Annotator(brief.languages), random.Random(1)
    plants = list(planting.modifiers(relation, sound, brief, generator))
    broken, places = planting.planted(sound, corpora.spread(plants, options.sentences), annotator)
    work = Work([broken[at] for at in places], [Agreement(brief)])
    Rounds(annotator).run([work])
    reported = {fault.sentence for fault in work.faults if fault.severity != "note"}
    outcomes = []
    for number, (at, pair) in enumerate(zip(places, work.bitext, strict=True)):
        text, original, given = (one.target.text.replace("’", "'") for one in (pair, sound[at], broken[at]))
        left = "reported" if number in reported else "missed"
        outcomes.append("restored" if text == original else left if text == given else "changed otherwise")
        if options.show and text != original:
            [change] = places[at].make()
            print(
                outcomes[-1],
                change.edit.replacement,
                text[max(change.edit.span.start - 50, 0) :][:100],
                sep=" | ",
            )
    return ", ".join(
        f"{name} {outcomes.count(name) / len(outcomes):.1%}" for name in sorted(set(outcomes))[::-1]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default="newstest2012")
    parser.add_argument("--languages", default="es,fr,de")
    parser.add_argument("--documents", type=int, default=30)
    parser.add_argument("--sentences", type=int, default=300)
    parser.add_argument("--show", action="store_true", help="print what was not restored")
    options = parser.parse_args()
    for language in options.languages.split(","):
        documents = corpora.annotated(options.corpus, language, limit=options.documents).values()
        sound, brief = [pair for bitext in documents for pair in bitext], Brief(LanguagePair("en", language))
        for relation, name in (("det", "determiners"), ("amod", "adjectives")):
            print(f"{language} {name}: {restoration(sound, brief, relation, options)}", flush=True)


if __name__ == "__main__":
    main()
