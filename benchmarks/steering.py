"""What the connective and tense phenomena do to an engine's drafts, each phenomenon alone.

    python -m benchmarks.steering newstest2011 --to fr [--engine ENGINE] [--kinds tense] [--drafts FILE]

Only the lines with a simple past or one of ACT's connectives are translated; chrF is taken on those.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
import sacrebleu

import docweft
from benchmarks import corpora
from docweft.discourse.brief import Brief
from docweft.discourse.connectives import act, english
from docweft.discourse.connectives.phenomenon import Connectives
from docweft.discourse.tense.english import simple_pasts
from docweft.discourse.tense.phenomenon import Tense
from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.language.annotation import Annotator
from docweft.metrics.column import Column
from docweft.metrics.significance import Significance
from docweft.pipeline.proposing import Work
from docweft.pipeline.rounds import Rounds

PHENOMENA = {"connective": Connectives, "tense": Tense}


def is_concerned(doc, kinds):
    has_connective = any(one.form in act.FORMS for one in english.candidates(0, doc))
    return ("connective" in kinds and has_connective) or ("tense" in kinds and any(simple_pasts(0, doc)))


def drafted(sources, engine, language, store):
    """Sentence-level translations. `store` is a JSON file that keeps them between runs."""
    known = json.loads(store.read_text(encoding="utf-8")) if store and store.exists() else {}
    if new := [source for source in dict.fromkeys(sources) if source not in known]:
        options = {"engine": engine, "sentence_level": True, "format": "lines"}
        text = docweft.translate_text("\n".join(new) + "\n", target_language=language, **options)
        known.update(zip(new, text.removesuffix("\n").split("\n"), strict=True))
        if store:
            store.write_text(json.dumps(known), encoding="utf-8")
    return [known[source] for source in sources]


def prepared(corpus, language, engine, kinds, store):
    """Each document's drafts and references. A line that is left out keeps its place, with no target."""
    references = list(corpora.annotated(corpus, language).values())
    sources = [pair.source for document in references for pair in document]
    chosen = [source.text for source in sources if is_concerned(source, kinds)]
    drafts = dict(zip(chosen, drafted(chosen, engine, language, store), strict=True))
    texts = [source.text for source in sources]
    pairs = iter(Annotator(LanguagePair("en", language)).pairs(texts, [drafts.get(one, "") for one in texts]))
    documents = [[next(pairs) for _ in document] for document in references]
    return documents, [
        [reference if pair.target.text else pair for pair, reference in zip(*both, strict=True)]
        for both in zip(documents, references, strict=True)
    ]


def revised(documents, phenomenon, engine, brief, weights=None):
    annotator = Annotator(brief.languages)
    works = [Work(document, [phenomenon(brief)]) for document in documents]
    Rounds(annotator, engine, is_draft=True, weights=weights).run(works)
    return [work.bitext for work in works]


def compared(measure, systems, references):
    """Each system's score, and the p-value of each after the first, by a paired bootstrap over documents."""
    statistics = [
        np.array([[measure.statistics(*both) for both in zip(system, references, strict=True)]], float)
        for system in systems
    ]
    column = Column(
        measure.name, True, "", lambda sums: np.apply_along_axis(measure.formula, -1, sums), statistics
    )
    scores = [measure.formula(rows[0].sum(axis=0)) for rows in statistics]
    return scores, Significance.named("bootstrap").assess(column)[1], statistics[0].sum(axis=(0, 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--to", default="fr")
    parser.add_argument("--engine", default="google-t5/t5-small")
    parser.add_argument("--kinds", default="connective,tense")
    parser.add_argument("--drafts", type=Path)
    parser.add_argument("--weights", type=json.loads, help="feature weights, as JSON")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    brief, kinds = Brief(LanguagePair("en", options.to)), options.kinds.split(",")
    engine = load_engine(options.engine, brief.languages)
    drafts, references = prepared(options.corpus, options.to, engine, kinds, options.drafts)
    words = sum(len(line.split()) for line in corpora.lines(options.corpus, "en"))
    for kind in kinds:
        revised(drafts[:15], PHENOMENA[kind], engine, brief)  # loads the models and the search
        start = time.process_time()
        final = revised(drafts, PHENOMENA[kind], engine, brief, options.weights)
        cost = (time.process_time() - start) * 1000 / words
        rows = [
            [pair.source.text, *(one.target.text for one in (pair, after, reference))]
            for documents in zip(drafts, final, references, strict=True)
            for pair, after, reference in zip(*documents, strict=True)
            if pair.target.text
        ]
        changed = [row for row in rows if row[1] != row[2]]
        chrf = [
            sacrebleu.corpus_chrf([row[n] for row in rows], [[row[3] for row in rows]]).score for n in (1, 2)
        ]
        print(
            f"{kind}: {len(changed)} of {len(rows)} lines changed, {cost:.3f} CPU ms a word of the whole set"
        )
        print(f"  chrF {chrf[0]:.2f} to {chrf[1]:.2f}")
        for measure in PHENOMENA[kind](brief).measures():
            (before, after), [p], counts = compared(measure, [drafts, final], references)
            print(f"  {measure.name} {before:.2f} to {after:.2f} (p = {p:.3f}; before: {counts.astype(int)})")
        for row in changed if options.show else ():
            print(*row, sep="\n    ", end="\n\n")


if __name__ == "__main__":
    main()
