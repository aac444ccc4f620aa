"""Recall of term warnings: one occurrence of a repeated noun gets another wmt24 system's rendering.

python -m benchmarks.term_swaps [dev|test] [--languages es,de] [--each 40] [--show]

Swaps are chosen without the term module: a source noun whose every occurrence in a document is linked to one
target noun, and another system's noun for one occurrence that shares no stem with it. One swap a trial.
"""

import argparse
import random
from collections import Counter, defaultdict

from benchmarks import corpora, reviews
from docweft.discourse.brief import Brief
from docweft.discourse.terms.phenomenon import Terms
from docweft.document import Edit, LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.language.pairs import span_of
from docweft.pipeline.pairing.files import Reading, open_files
from docweft.pipeline.review.bitexts import read_parts
from docweft.pipeline.weighing.faults import faults_in


def nouns_of(part):
    """By source lemma and place in the source: the sentence, and the linked target noun if there is one."""
    nouns = defaultdict(dict)
    for index, (sentence, pair) in enumerate(zip(part.sentences, part.bitext, strict=True)):
        for token in pair.source:
            if token.pos_ == "NOUN" and token.is_alpha:
                segment, span = sentence.source.locate(span_of(token))[0]
                linked = [word for word in pair.targets_of(token) if word.pos_ == "NOUN" and word.is_alpha]
                nouns[token.lemma_.lower()][segment.line, span.start] = index, linked[0] if linked else None
    return nouns


def alike(first, second):
    short, long = sorted((first.lemma_.lower(), second.lemma_.lower()), key=len)
    return short[:-1] in long or long.startswith(short[: max(len(short) - 3, 4)])


def swaps(nouns, others, chance):
    for lemma, places in nouns.items():
        words = [word for _, word in places.values()]
        if len(words) < 2 or None in words or len({word.lemma_.lower() for word in words}) > 1:
            continue
        rivals = [
            (index, word, rival)
            for place, (index, word) in places.items()
            for other in others
            if (rival := other.get(lemma, {}).get(place, (0, None))[1]) is not None and not alike(word, rival)
        ]
        if rivals:
            yield lemma, len(words), *chance.choice(rivals)


def verdict(bitext, index, pair, span, lemma, count, languages):
    """With two occurrences nothing says which is the slip, so a warning at either counts."""
    changed = [*bitext[:index], pair, *bitext[index + 1 :]]
    severities = set()
    for fault in faults_in(phenomena=[Terms(Brief(languages))], bitext=changed):
        words = fault.source_span and changed[fault.sentence].source.char_span(*fault.source_span)
        is_its_twin = count == 2 and words and words[-1].lemma_.lower() == lemma
        if is_its_twin or (fault.sentence == index and fault.span.overlaps(span)):
            severities.add(fault.severity)
    return "warning" if severities - {"note"} else "note" if severities else "nothing"


def run(language, options):
    languages, chance = LanguagePair("en", language), random.Random(1)
    parts = {}
    for system in corpora.systems(language):
        given = reviews.arguments("wmt24", language, system, options.share)
        files = open_files(given["source"], given["target"], Reading("en", language, docids=given["docids"]))
        parts[system] = [(part.bitext, nouns_of(part)) for part in read_parts(files)]
    tally = defaultdict(Counter)
    for system, documents in parts.items():
        trials = [
            (bitext, *swap)
            for number, (bitext, nouns) in enumerate(documents)
            for swap in swaps(
                nouns, [each[number][1] for name, each in parts.items() if name != system], chance
            )
        ]
        trials = chance.sample(trials, min(options.each, len(trials)))
        edits = [Edit(span_of(word), rival.text) for *_, word, rival in trials]
        texts = [apply_edits(trial[4].doc.text, [edit]) for trial, edit in zip(trials, edits, strict=True)]
        pairs = Annotator(languages).retargeted([trial[0][trial[3]] for trial in trials], texts)
        for (bitext, lemma, count, index, word, rival), pair in zip(trials, pairs, strict=True):
            span = span_of(word)._replace(end=word.idx + len(rival))
            result = verdict(bitext, index, pair, span, lemma, count, languages)
            for group in ("all", "twice" if count == 2 else "three or more times"):
                tally[group][result] += 1
            if options.show and result != "warning":
                print(f"{result}: {lemma} ×{count}, {word} → {rival} | {pair.source.text[:150]}")
    for group, counts in sorted(tally.items()):
        shares = ", ".join(f"{name} {counts[name] / counts.total():.0%}" for name in ("warning", "note"))
        print(f"en-{language}, {group}: {shares} of {counts.total()}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", nargs="?", default="test", choices=reviews.SHARES)
    parser.add_argument("--languages", default="es,de")
    parser.add_argument("--each", type=int, default=40, help="swaps for each system")
    parser.add_argument("--show", action="store_true")
    chosen = parser.parse_args()
    for each in chosen.languages.split(","):
        run(each, chosen)
