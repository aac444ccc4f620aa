"""Guillou (2013): which word classes people translate steadily, in which genres, and how machines differ.

python -m experiments.lexical_consistency [SET...] [--wordnet FOLDER] [--reports FOLDER]
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks import corpora
from docweft.analysis.noun_depths import companies
from docweft.analysis.statistics import paired_t_test
from docweft.api.analysing.consistency import analyze_consistency
from docweft.formats import read_file, segments_of
from docweft.reports.consistency import sections
from docweft.reports.printing import p_value
from docweft.reports.study import as_text

# The corpus, the reference's language, the systems, and which documents.
SETS = {
    "phrase-based": ("discomt", "fr", ["smt.fr"], slice(60)),
    "neural": ("wmt24", "es", ["en-es/GPT-4", "en-es/ONLINE-B"], slice(None)),
    "public-information": ("audit", "cs", [], slice(1, 6)),
}
INSTRUCTIONS = "software/fr/coreutils.po"
CLAIMS = {
    "nouns over verbs": (["noun"], ["verb"]),
    "nouns over adjectives": (["noun"], ["adjective"]),
    "adjectives over verbs": (["adjective"], ["verb"]),
    "mid-range verbs over light ones": (["mid-range verb"], ["light verb"]),
    "rare verbs over the others": (["rare verb"], ["light verb", "mid-range verb"]),
    "nouns in chains over others": (["noun in a chain"], ["other noun"]),
}


def by_document(words, *kinds):
    values = defaultdict(list)
    for word in words:
        if not kinds or {word.part_of_speech, word.subclass} & set(kinds):
            values[word.document].append(word.lemma_hhi)
    return {document: fmean(own) for document, own in values.items()}


def claim(text, higher, lower):
    """Tests mean HHI by lemma, over the documents that have both."""
    both = [(higher[document], lower[document]) for document in higher if document in lower]
    if not both:
        return
    first, second = zip(*both, strict=True)
    test = paired_t_test(first, second)
    verdict = (
        "not shown" if not test.p_value < 0.05 else "holds" if test.statistic > 0 else "the reverse holds"
    )
    means = f"{fmean(first):.3f}, {fmean(second):.3f}"
    print(f"{text}: {verdict} ({means}; n {test.size}, p {p_value(test.p_value)})")


def texts_of(name):
    """The keywords for the study."""
    if name == "instructions":
        units = [one for one in segments_of(read_file(corpora.DATA / INSTRUCTIONS)) if one.translation]
        sides = ((" ".join(text.plain.split()) for text in (one.text, one.translation)) for one in units)
        source, reference = zip(*sides, strict=True)
        return {"source": source, "reference": reference, "target_language": "fr"}
    corpus, language, systems, chosen = SETS[name]
    numbers = [line for lines in list(corpora.documents(corpus).values())[chosen] for line in lines]

    def side(which):
        lines = corpora.lines(corpus, which)
        return [lines[number] for number in numbers]

    return {
        "source": side("en"),
        "translations": {system: side(system) for system in systems},
        "reference": side(language),
        "target_language": language,
        "docids": side("docids"),
        "genres": side("domain") if corpus == "wmt24" else None,
    }


def run(name, wordnet, reports):
    report = reports and reports / f"consistency-{name}.html"
    study = analyze_consistency(**texts_of(name), wordnet=wordnet, report=report)
    print(f"== {name}: en-{study.languages.target}, {len(study.documents)} documents")
    print(as_text(sections(study)))
    (_, human), *systems = study.translations.items()
    if study.wordnet:
        light = fmean(one.light for one in companies(human, study.wordnet))
        print(f"light nouns among those of repeated adjectives: {light:.0%}")
    for text, (higher, lower) in CLAIMS.items() if study.documents[1:] else ():
        claim(text, by_document(human, *higher), by_document(human, *lower))
    for system, words in systems:
        claim(f"{system} over the reference", by_document(words), by_document(human))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*SETS, "instructions"])
    parser.add_argument("--wordnet", type=Path)
    parser.add_argument("--reports", type=Path)
    options = parser.parse_args()
    corpora.keep_annotations()
    for name in options.sets:
        run(name, options.wordnet, options.reports)


if __name__ == "__main__":
    main()
