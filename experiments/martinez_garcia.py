"""Tables 1 to 6 of Martínez Garcia, España-Bonet and Màrquez (2014), on newstest2011 en-es, as Markdown.

    python -m experiments.martinez_garcia FOLDER [--rounds 0] [--documents 110]

The steps are those of docs/postprocessing.md. The model, its weights (tuned on newstest2010 for `--rounds`)
and each system's translation are kept in FOLDER, and whatever is missing there is made.
"""

import argparse
from functools import cached_property
from pathlib import Path

import docweft
from benchmarks import corpora, tuning_data
from benchmarks.tables import print_table
from docweft.edits import differences
from docweft.engines.markup import parse_markup
from docweft.language.inflection import grammar_for
from docweft.pipeline.phrase.options import PhraseOptions

STRATEGIES = ("restrictive", "probabilistic")
AGREEMENT = ("determiners", "adjectives")
OURS = ("search",)
METRICS = {
    "ter": "TER",
    "bleu": "BLEU",
    "nist": "NIST",
    "meteor": "METEOR-ex",
    "rouge_l": "ROUGE-L",
    "ulc": "ULC",
}
COUNTED_DOCUMENTS, SCORED_DOCUMENTS = 10, 5


class Experiment:
    def __init__(self, folder, rounds, documents):
        self.models, self.rounds = folder, rounds
        self.folder = folder / f"newstest2011-{documents}-documents-{rounds}-rounds"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.documents = list(corpora.documents("newstest2011").values())[:documents]
        self.source, self.reference, self.docids = (
            corpora.lines("newstest2011", side)[: self.documents[-1][-1] + 1]
            for side in ("en", "es", "docids")
        )
        self.engine = tuning_data.engine("en-es", folder)
        self.as_lines = {"target_language": "es", "docids": self.kept("docids", lambda: self.docids)}

    def kept(self, name, make):
        path = self.folder / name
        if not path.exists():
            corpora.write(path, make())
        return path

    def weights(self, sentence_level):
        if not self.rounds:
            return None
        name = "sentence" if sentence_level else "document"
        path = self.models / f"en-es-{name}-weights-{self.rounds}-rounds.toml"
        if not path.exists():
            documents = tuning_data.documents("en-es", "newstest2010")
            settings = {"rounds": self.rounds, "sentence_level": sentence_level}
            tuning_data.tune(self.engine, documents, output=path, **settings)
        return path

    def translated(self, path, name, sentence_level=True, **phrase):
        options = PhraseOptions(alignments=self.folder / f"{name}.links", **phrase)
        settings = {"weights": self.weights(sentence_level), "sentence_level": sentence_level}
        result = docweft.translate(path, engine=self.engine, phrase=options, **settings, **self.as_lines)
        return result.files[0].text.splitlines()

    @cached_property
    def english(self):
        return self.kept("source.en", lambda: self.source)

    def marked(self, strategy):
        def lines():
            draft, links = self.system("baseline"), self.folder / "baseline.links"
            listing = docweft.terms(self.source, draft, markup=strategy, alignment=links, **self.as_lines)
            return listing.data.decode().splitlines()

        return self.kept(f"{strategy}.marked", lines)

    def marked_lemmas(self, strategy):
        """For each line, the lemma of every word that has a tag."""
        lemma = grammar_for("en").word_lemma
        return [
            [lemma(one.span.of(line.text).lower()) for one in line.suggestions]
            for line in map(parse_markup, corpora.read(self.marked(strategy)))
        ]

    def system(self, name):
        return corpora.read(self.kept(f"{name}.es", lambda: self._system(name)))

    def _system(self, name):
        if name in AGREEMENT:
            options = {"kinds": ["agreement"], "agreement": name, **self.as_lines}
            return docweft.fix(self.source, self.system("baseline"), **options).files[0].text.splitlines()
        if name == "inclusive":
            return self.translated(self.marked("restrictive"), name, markup="inclusive")
        source = self.marked(name) if name in STRATEGIES else self.english
        return self.translated(source, name, sentence_level=name != "search")

    def changed_words(self, name):
        """For each line, how many of the baseline's words a system changed."""
        return [
            sum(len(gone) for gone, _ in differences(old.split(), new.split()))
            for old, new in zip(self.system("baseline"), self.system(name), strict=True)
        ]

    def scored(self, names, lines, **options):
        def chosen(text):
            return [text[line] for line in lines]

        systems = {name: chosen(self.system(name)) for name in ("baseline", *names)}
        return docweft.score(
            systems, [chosen(self.reference)], docids=chosen(self.docids), metrics="papers", **options
        ).systems


def counts_table(experiment, columns):
    """Each column is a function of a document's line numbers."""
    yield "document", *columns
    rows = [[count(lines) for count in columns.values()] for lines in experiment.documents]
    for number, row in enumerate(rows[:COUNTED_DOCUMENTS], 1):
        yield f"news{number}", *row
    yield f"all {len(rows)}", *map(sum, zip(*rows, strict=True))


def ambiguous_words(experiment):
    """The probabilistic strategy marks every ambiguous word, so its count is theirs."""
    restrictive, probabilistic = map(experiment.marked_lemmas, STRATEGIES)

    def distinct(lemmas):
        return lambda lines: len({lemma for line in lines for lemma in lemmas[line]})

    def tags(lemmas):
        return lambda lines: sum(len(lemmas[line]) for line in lines)

    columns = {"ambiguous words": distinct(probabilistic), "restrictive": distinct(restrictive)}
    columns |= {"tags, restrictive": tags(restrictive), "tags, probabilistic": tags(probabilistic)}
    return counts_table(experiment, columns)


def agreement_changes(experiment):
    def total(changes):
        return lambda lines: sum(changes[line] for line in lines)

    return counts_table(experiment, {name: total(experiment.changed_words(name)) for name in AGREEMENT})


def whole_set(experiment, names):
    yield "system", *METRICS.values(), "p for BLEU"
    for system in experiment.scored(names, range(len(experiment.source)), significance="randomisation"):
        p_value = f"{system.p_values['bleu']:.4f}" if system.p_values else ""
        yield system.name, *(f"{system.scores[metric]:.2f}" for metric in METRICS), p_value


def single_documents(experiment, names):
    """Each is scored alone, as in the paper, so that NIST's weights are its own."""
    yield "document", "system", *METRICS.values()
    for number, lines in enumerate(experiment.documents[:SCORED_DOCUMENTS], 1):
        for system in experiment.scored(names, lines):
            yield f"news{number}", system.name, *(f"{system.scores[metric]:.2f}" for metric in METRICS)


def options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=0)
    parser.add_argument("--documents", type=int, default=110)
    return vars(parser.parse_args())


if __name__ == "__main__":
    experiment = Experiment(**options())
    corpora.keep_annotations()
    tables = [
        ambiguous_words(experiment),
        whole_set(experiment, (*STRATEGIES, "inclusive", *OURS)),
        single_documents(experiment, (*STRATEGIES, *OURS)),
        agreement_changes(experiment),
        whole_set(experiment, (*AGREEMENT, *OURS)),
        single_documents(experiment, (*AGREEMENT, *OURS)),
    ]
    for number, rows in enumerate(tables, 1):
        print(f"\nTable {number}\n")
        print_table(rows)
