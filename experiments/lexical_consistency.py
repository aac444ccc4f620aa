"""Guillou (2013): are nouns steadier than verbs, light verbs least so, and machines more so than people?

python -m experiments.lexical_consistency [SET...] [--reports FOLDER]
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks import corpora
from docweft.analysis.statistics import paired_t_test
from docweft.api.analysing.consistency import analyze_consistency
from docweft.reports.consistency import sections
from docweft.reports.printing import p_value
from docweft.reports.study import as_text

# The corpus, the reference's language, the systems, and how many documents.
SETS = {
    "phrase-based": ("discomt", "fr", ["smt.fr"], 60),
    "neural": ("wmt24", "es", ["en-es/GPT-4", "en-es/ONLINE-B"], None),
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
    first, second = zip(*both, strict=True)
    test = paired_t_test(first, second)
    verdict = (
        "not shown" if not test.p_value < 0.05 else "holds" if test.statistic > 0 else "the reverse holds"
    )
    means = f"{fmean(first):.3f}, {fmean(second):.3f}"
    print(f"{text}: {verdict} ({means}; n {test.size}, p {p_value(test.p_value)})")


def run(name, reports):
    corpus, language, systems, limit = SETS[name]
    numbers = [line for lines in list(corpora.documents(corpus).values())[:limit] for line in lines]

    def side(which):
        lines = corpora.lines(corpus, which)
        return [lines[number] for number in numbers]

    study = analyze_consistency(
        side("en"),
        {system: side(system) for system in systems},
        reference=side(language),
        target_language=language,
        docids=side("docids"),
        genres=side("domain") if corpus == "wmt24" else None,
        report=reports and reports / f"consistency-{name}.html",
    )
    print(f"== {name}: {corpus}, en-{language}, {len(study.documents)} documents")
    print(as_text(sections(study)))
    human, *_ = study.translations.values()
    claim("nouns over verbs", by_document(human, "noun"), by_document(human, "verb"))
    claim(
        "other verbs over light ones",
        by_document(human, "mid-range verb", "rare verb"),
        by_document(human, "light verb"),
    )
    claim(
        "nouns in chains over others", by_document(human, "noun in a chain"), by_document(human, "other noun")
    )
    for system in systems:
        claim(f"{system} over the reference", by_document(study.translations[system]), by_document(human))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(SETS))
    parser.add_argument("--reports", type=Path)
    options = parser.parse_args()
    corpora.keep_annotations()
    for name in options.sets:
        run(name, options.reports)


if __name__ == "__main__":
    main()
