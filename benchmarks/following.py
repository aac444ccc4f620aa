"""Gives each document's first half its reference, and measures how well the second half follows it."""

import argparse
import logging
import re
import tempfile
from pathlib import Path

from sacrebleu import corpus_chrf

import docweft
from benchmarks import corpora
from docweft.discourse.terms.spotting import spot
from docweft.discourse.terms.survey import survey
from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.language.annotation import Annotator
from docweft.language.tagging import tag, tagger
from docweft.pipeline.jobs.journal import JournalledEngine, open_journal


def steady_terms(documents, sources, references, languages):
    """Each line of a second half, with a noun's or name's one rendering in both halves of the reference."""
    for lines in documents:
        bitext = Annotator(languages).pairs([sources[n] for n in lines], [references[n] for n in lines])
        for term in survey(bitext, languages):
            if term.word_class in ("noun", "name") and len(term.renderings) == 1 and term.renderings[0].form:
                form, places = (
                    term.renderings[0].form,
                    [one.sentence for one in term.renderings[0].occurrences],
                )
                # The reference must pass the test that the translations get.
                is_steady = all(spot(form, bitext[at].target, languages.target) for at in places)
                if is_steady and min(places) < len(lines) // 2:
                    yield from ((lines[at], form) for at in places if at >= len(lines) // 2)


def held_out(documents):
    """Those that were read last."""
    read = [*corpora.spread(documents, 29), *corpora.spread(documents, 30)]
    return [one for one in documents[:59] if one not in read]


def without_typography(text):
    return re.sub("[«»“”„]", '"', text.replace("’", "'"))


def translated(documents, sources, folder, **options):
    lines = [line for document in documents for line in document]
    ids = [str(number) for number, document in enumerate(documents) for _ in document]
    source = corpora.write(folder / "source", [sources[line] for line in lines])
    result = docweft.translate(source, docids=corpora.write(folder / "ids", ids), **options)
    return dict(zip(lines, result.files[0].text.splitlines(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="ntrex")
    parser.add_argument("--to", default="fr")
    parser.add_argument("--documents", type=int, default=24)
    parser.add_argument(
        "--held-out", action="store_true", help="the first 59, but for those of --documents 29 and 30"
    )
    parser.add_argument("--longest", type=int, help="lines of a document")
    parser.add_argument("--journal", type=Path, help="keeps the engine's replies between runs")
    parser.add_argument("--show", action="store_true", help="print the lines whose words differ")
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    corpora.keep_annotations()
    languages = LanguagePair("en", given.to)
    sources, references = (corpora.lines(given.corpus, side) for side in languages)
    every = list(corpora.documents(given.corpus).values())
    documents = held_out(every) if given.held_out else corpora.spread(every, given.documents)
    documents = [lines[: given.longest] for lines in documents]
    firsts = [line for lines in documents for line in lines[: len(lines) // 2]]
    seconds = [lines[len(lines) // 2 :] for lines in documents]
    with tempfile.TemporaryDirectory() as name, open_journal(given.journal) as journal:
        engine = JournalledEngine(load_engine(None, languages), languages, journal, "alone")
        folder, options = Path(name), {"source_language": "en", "target_language": given.to, "engine": engine}
        alone = translated(seconds, sources, folder, **options)
        journal.complete()  # Both runs get the same drafts, which would otherwise vary with the batch.
        options["previous"] = corpora.write(folder / "previous", [sources[line] for line in firsts])
        options["output"] = corpora.write(folder / "output", [references[line] for line in firsts])
        following = translated(documents, sources, folder, **options)
    terms = list(steady_terms(documents, sources, references, languages))
    words = sum(len(sources[line].split()) for line in alone)
    print(f"{len(documents)} documents; {words} words and {len(terms)} steady terms in the second halves")
    print(
        "human lines kept:",
        sum(following[n].split() == references[n].split() for n in firsts),
        "of",
        len(firsts),
    )
    for title, texts in (("alone", alone), ("following", following)):
        docs = dict(
            zip(alone, tag([tagger(given.to).make_doc(texts[n]) for n in alone], given.to), strict=True)
        )
        missed = [(line, form) for line, form in terms if not spot(form, docs[line], given.to)]
        chrf, of_words = (
            corpus_chrf([shown(texts[n]) for n in alone], [[shown(references[n]) for n in alone]]).score
            for shown in (str, without_typography)
        )
        share = 1 - len(missed) / len(terms)
        print(f"{title}: terms {share:.1%}, chrF {chrf:.2f}, and {of_words:.2f} with one typography")
    for line in alone if given.show else ():
        if re.findall(r"\w+", alone[line]) != re.findall(r"\w+", following[line]):
            print(sources[line], alone[line], following[line], references[line], "", sep="\n")


if __name__ == "__main__":
    main()
