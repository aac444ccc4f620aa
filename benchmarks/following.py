"""Gives each document's first half its reference, and measures how well the second half follows it."""

import argparse
import logging
import re
import tempfile
from collections import defaultdict
from pathlib import Path

from sacrebleu import corpus_chrf

import docweft
from benchmarks import corpora
from docweft.discourse.brief import Brief
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.spotting import spot
from docweft.discourse.terms.survey import survey
from docweft.document import LanguagePair, apply_edits
from docweft.engines.loading import load_engine
from docweft.language.annotation import Annotator
from docweft.language.inflection import grammar_for
from docweft.language.tagging import tag, tagger
from docweft.pipeline.jobs.journal import JournalledEngine, open_journal

_LEAST_FIT = 0.5
"""Below it, the reference's word is mostly a wrong link, which no reviser would write."""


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


def nouns_of(references, languages):
    """The rendering of each noun that has but one."""
    terms = (one for one in survey(references, languages, least=1) if one.word_class == "noun")
    sole = {term.key: term.renderings[0] for term in terms if len(term.renderings) == 1}
    return {key: one.form for key, one in sole.items() if one.form and one.is_known and one.fit >= _LEAST_FIT}


def corrected(drafts, wanted, languages):
    """The annotated drafts as a reviser leaves them who puts in these nouns throughout."""
    replacer = Replacer(drafts, grammar_for(languages.target), Followers(Brief(languages)))
    edits = defaultdict(list)
    for one in (one for term in survey(drafts, languages, least=1) for one in term.occurrences):
        if one.word_class == "noun" and one.keeps_word_class and (form := wanted.get(one.term)):
            changes, is_regular = replacer.replace(one, form)
            own = [change.edit for change in changes if change.sentence == one.sentence]
            is_free = not any(edit.adjoins(other) for edit in own for other in edits[one.sentence])
            if is_regular and is_free and not spot(form, one.pair.target, languages.target):
                edits[one.sentence] += own
    return [apply_edits(pair.target.text, edits[at]) for at, pair in enumerate(drafts)]


def revised(halves, sources, drafts, references, languages):
    """Each line of the drafts, with the nouns of its own half of the reference."""
    annotator, found = Annotator(languages), {}
    for lines in halves:
        own, wanted = (
            annotator.pairs([sources[n] for n in lines], [side[n] for n in lines])
            for side in (drafts, references)
        )
        found.update(zip(lines, corrected(own, nouns_of(wanted, languages), languages), strict=True))
    return found


def unread(documents):
    """The others were read for faults while an earlier method was built."""
    read = [*documents[:59], *corpora.spread(documents, 29), *corpora.spread(documents, 30)]
    return [one for one in documents if one not in read]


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
    parser.add_argument("--unread", action="store_true", help="all those that no setting was chosen on")
    parser.add_argument(
        "--corrected",
        action="store_true",
        help="the first half is a draft, with the reference's nouns put in",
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
    documents = unread(every) if given.unread else corpora.spread(every, given.documents)
    documents = [lines[: given.longest] for lines in documents]
    firsts = [line for lines in documents for line in lines[: len(lines) // 2]]
    seconds = [lines[len(lines) // 2 :] for lines in documents]
    with tempfile.TemporaryDirectory() as name, open_journal(given.journal) as journal:
        engine = JournalledEngine(load_engine(None, languages), languages, journal, "alone")
        folder, options = Path(name), {"source_language": "en", "target_language": given.to, "engine": engine}
        alone = translated(seconds, sources, folder, **options)
        journal.complete()  # Both runs get the same drafts, which would otherwise vary with the batch.
        options["output"], theirs = folder / "output", {line: references[line] for line in firsts}
        if given.corrected:
            halves = [lines[: len(lines) // 2] for lines in documents]
            drafts = translated(halves, sources, folder, **options)
            journal.complete()
            theirs = revised(halves, sources, drafts, references, languages)
        else:
            options["previous"] = corpora.write(folder / "previous", [sources[line] for line in firsts])
        corpora.write(options["output"], theirs.values())
        following = translated(documents, sources, folder, **options)
    terms = list(steady_terms(documents, sources, references, languages))
    words = sum(len(sources[line].split()) for line in alone)
    print(f"{len(documents)} documents; {words} words and {len(terms)} steady terms in the second halves")
    print(
        "lines of the first halves kept:",
        sum(following[n].split() == theirs[n].split() for n in firsts),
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
