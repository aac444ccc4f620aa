"""Agreement in the languages whose forms the judge chooses: broken words restored, and alarms on NTREX.

    python -m benchmarks.chosen_forms [restoration|translated|alarms]... [--languages it,ru] [--show]

One word of a treebank sentence gets another form that the treebank has for its lemma, in another gender,
number or case; in Dutch and English, whose treebanks do not mark these, another that agrees. It is restored
if the edit of an error or a warning gives the sentence back. There is no source. Breaks that make another
sound sentence stay in. `translated` makes the same breaks in NTREX, which has a source.
"""

import argparse
import random
from collections import defaultdict
from functools import cache

from benchmarks import corpora
from benchmarks.agreement_data import OTHER_TREEBANKS, features, sentences
from benchmarks.damage import marked
from docweft.discourse.agreement.phenomenon import Agreement
from docweft.discourse.brief import Brief
from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.language.inflection.rewriting import cased_like
from docweft.language.pairs import Pair, span_of
from docweft.language.tagging import tag
from docweft.pipeline.weighing.faults import faults_in

KINDS = ("determiner", "adjective", "verb")
LONGEST = 30
"""In words."""
_AGREEING = {"Gender", "Number", "Case", "Animacy", "SubGender"}
_UNMARKED = {
    "nl": {"determiner": ["de het", "deze dit", "die dat", "onze ons", "elke elk", "welke welk"]},
    "en": {
        "determiner": ["a an", "this these", "that those"],
        "verb": ["is are", "was were", "has have", "does do"],
    },
}


def _kind(word, words):
    if word.upos in ("VERB", "AUX"):
        marks = features(word)
        is_third = marks.get("Person", "3") == "3" and (
            marks.get("VerbForm") == "Fin" or marks.get("Tense") == "Past"
        )
        clause = word.head if word.upos == "AUX" else word.id
        has_subject = any(
            one.head == clause and one.deprel.startswith("nsubj") and one.upos == "NOUN"
            for one, _ in words.values()
        )
        return "verb" if is_third and has_subject else None
    if word.head in words and words[word.head][0].upos == "NOUN":
        return {("DET", "det"): "determiner", ("ADJ", "amod"): "adjective"}.get(
            (word.upos, word.deprel.split(":")[0])
        )
    return None


def _lexeme(word):
    return word.lemma, word.upos, *sorted(item for item in features(word).items() if item[0] not in _AGREEING)


@cache
def wrong_forms(language, part, treebanks=None):
    """By kind and form. Forms that share a cell, as *il* and *lo* do, are no faults of agreement."""
    cells, kinds = defaultdict(lambda: defaultdict(set)), {}
    for _, words in sentences(language, part, treebanks):
        for word, start in words.values():
            if start is not None and word.form.isalpha() and (kind := _kind(word, words)):
                cells[_lexeme(word)][word.form.lower()].add(
                    word.feats if (language, kind) != ("nl", "adjective") else word.form.lower()
                )
                kinds[_lexeme(word)] = kind
    wrong = defaultdict(dict)
    for lexeme, forms in cells.items():
        for form, own in forms.items():
            if others := sorted(other for other, theirs in forms.items() if not own & theirs):
                wrong[kinds[lexeme]][form] = others
    for kind, rows in _UNMARKED.get(language, {}).items():
        wrong[kind] = {form: sorted(set(row.split()) - {form}) for row in rows for form in row.split()}
    return wrong


def broken_sentences(language, part, kind, generator):
    """Each short sentence that has a word of the kind, with an edit that breaks one."""
    wrong = wrong_forms(language, part)[kind]
    for text, words in sentences(language, part):
        places = [
            (word.form, start)
            for word, start in words.values()
            if start is not None and word.form.lower() in wrong and _kind(word, words) == kind
        ]
        if places and len(text.split()) <= LONGEST:
            form, start = generator.choice(places)
            yield (
                text,
                Edit(Span(start, start + len(form)), cased_like(generator.choice(wrong[form.lower()]), form)),
            )


def sourceless(texts, language):
    return [Pair(doc, doc, []) for doc in tag(texts, language)]


def agreement_for(language):
    return Agreement(Brief(LanguagePair("fr" if language == "en" else "en", language)))


def alarms(bitext, language):
    """Each error and warning, with its sentence as it would become."""
    for fault in faults_in(bitext, [agreement_for(language)]):
        if fault.severity != "note":
            yield fault, apply_edits(bitext[fault.sentence].target.text, [one.edit for one in fault.changes])


def _ntrex(language, count):
    from docweft.language.annotation import Annotator

    corpora.keep_annotations()
    annotator = Annotator(agreement_for(language).brief.languages)
    lines = list(zip(*(corpora.lines("ntrex", side) for side in annotator.languages), strict=True))
    return annotator, annotator.pairs(*zip(*corpora.spread(lines[1::5], count), strict=True))


def _is_of_kind(pair, word, kind):
    """By the source, since there may be no tagger."""
    if kind == "determiner":
        following = (one for other in pair.target[word.i + 1 : word.i + 2] for one in pair.sources_of(other))
        return word.pos_ in ("DET", "") and any(one.pos_ in ("NOUN", "ADJ") for one in following)
    roles = {"adjective": ("amod",), "verb": ("ROOT", "aux", "auxpass", "cop", "aux:tense", "aux:pass")}[kind]
    return word.pos_ != "NOUN" and any(one.dep_ in roles for one in pair.sources_of(word))


def translated(language, options):
    annotator, sound = _ntrex(language, options.lines)
    for kind in options.kinds.split(","):
        wrong, generator, breaks = wrong_forms(language, options.part)[kind], random.Random(1), []
        for pair in (one for one in sound if len(one.target.text.split()) <= LONGEST):
            if words := [one for one in pair.target if one.lower_ in wrong and _is_of_kind(pair, one, kind)]:
                word = generator.choice(words)
                edit = Edit(span_of(word), cased_like(generator.choice(wrong[word.lower_]), word.text))
                breaks.append((pair, apply_edits(pair.target.text, [edit])))
        if breaks := corpora.spread(breaks, options.sentences):
            bitext = annotator.retargeted(*map(list, zip(*breaks, strict=True)))
            _report(
                f"{language} {kind}s, with a source",
                language,
                bitext,
                [one.target.text for one, _ in breaks],
                options,
            )


def _report(name, language, bitext, originals, options):
    restored = {one.sentence for one, text in alarms(bitext, language) if text == originals[one.sentence]}
    print(f"{name}: {len(restored)} of {len(originals)} restored", flush=True)
    for at, text in enumerate(originals if options.show else ()):
        if at not in restored:
            print("   ", marked(bitext[at].target.text, text))


def restoration(language, options):
    for kind in options.kinds.split(","):
        found = list(broken_sentences(language, options.part, kind, random.Random(1)))
        if breaks := corpora.spread(found, options.sentences):
            bitext = sourceless([apply_edits(text, [edit]) for text, edit in breaks], language)
            _report(f"{language} {kind}s", language, bitext, [text for text, _ in breaks], options)


def false_alarms(language, options):
    _, bitext = _ntrex(language, options.lines)
    found = list(alarms(bitext, language))
    words = sum(len(pair.target.text.split()) for pair in bitext)
    print(f"{language}: {len(found)} alarms in {words} words", flush=True)
    for fault, text in found if options.show else ():
        print(f"    {fault.rule} {fault.chance}", marked(bitext[fault.sentence].target.text, text))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", default=["restoration", "translated", "alarms"])
    parser.add_argument("--languages", default=",".join([*OTHER_TREEBANKS, "de"]))
    parser.add_argument("--kinds", default=",".join(KINDS))
    parser.add_argument("--part", default="test", choices=["dev", "test"])
    parser.add_argument("--sentences", type=int, default=50, help="broken, of each kind")
    parser.add_argument("--lines", type=int, default=400, help="of NTREX's every fifth")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    for language in options.languages.split(","):
        for measure in options.measures:
            {"restoration": restoration, "translated": translated, "alarms": false_alarms}[measure](
                language, options
            )


if __name__ == "__main__":
    main()
