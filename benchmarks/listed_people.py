"""Pronouns and people in NTREX: `python -m benchmarks.listed_people en-ru,cs-en [dev|test] [--show]`.

Half of the documents are checked as they are, for alarms, and then with one fault at a time. From English, a
feminine verb, participle or noun is made masculine by its ending. Into English, a *he* or *she* that the
source does not have becomes the other. The checks have no say in where a fault is planted.
"""

import re
import sys
from collections import Counter

from benchmarks import corpora
from benchmarks.damage import marked
from docweft.discourse.brief import Brief
from docweft.discourse.people import People
from docweft.discourse.people.roles import bearer_of
from docweft.discourse.predicates import subject_of
from docweft.discourse.pronouns import Pronouns
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.language.coreference.lexicon import PRONOUNS, first_name_gender, named_gender
from docweft.language.inflection.rewriting import cased_like, edits_for
from docweft.pipeline.weighing.chances import FOR_A_WARNING
from docweft.pipeline.weighing.faults import faults_in
from docweft.pipeline.weighing.weigher import Weigher

VERBS = {
    "cs": (r"(\w+[aeěiyu]l)a", r"\1"),
    "it": (r"(\w+[aiu]t)a", r"\1o"),
    "pl": (r"(\w+[aiy]ł)a", r"\1"),
    "pt": (r"(\w+[ai]d)a", r"\1o"),
    "ru": (r"(\w+[аеиыя]л)а", r"\1"),
}
NOUNS = {
    "cs": (r"(\w+(?:el|or|ér|nt|ř))ka", r"\1"),
    "it": (r"(\w+t)rice", r"\1ore"),
    "pl": (r"(\w+(?:el|or|er|nt))ka", r"\1"),
    "pt": (r"(\w+or)a", r"\1"),
}
STATED = r"(?i)\b(?:on|ona|ten|ta|lui|lei|egli|ella|él|ele|ela)\b"


def _called(subject):
    if subject is None:
        return None
    is_named = subject.pos_ == "PROPN" and "f" in (named_gender(subject), first_name_gender(subject.text))
    return "a woman's name" if is_named else {"she": "she", "it": "it"}.get(subject.lower_)


def masculines(pair, language):
    """Each kind of fault, with the new words."""
    for word in pair.source:
        is_said = word.pos_ in ("VERB", "AUX", "ADJ")
        kind = _called(subject_of(word) if is_said else bearer_of(word))
        if kind == "it" and any(one.dep_ == "attr" for one in word.rights):
            continue  # the verb of *it was a battle* agrees with the noun
        pattern, masculine = (VERBS if is_said else NOUNS).get(language, ("", ""))
        for token in pair.targets_of(word) if kind and (is_said or kind != "it") else ():
            if re.fullmatch(pattern, token.text):
                # An auxiliary before it changes too, or the fault would be one of agreement.
                words = (
                    one for one in token.doc[max(token.i - 1, 0) : token.i + 1] if is_said or one == token
                )
                forms = {one.i: re.sub(f"^{pattern}$", masculine, one.text) for one in words}
                yield kind if is_said else "a woman's noun", forms


def other_subjects(pair, language):
    pronouns = [one for one in pair.target if PRONOUNS.get(one.lower_) in ("he", "she")]
    if len(pronouns) == 1 and pronouns[0].lower_ in ("he", "she") and not re.search(STATED, pair.source.text):
        other = "she" if pronouns[0].lower_ == "he" else "he"
        yield "dropped subject", {pronouns[0].i: cased_like(other, pronouns[0].text)}


def measure(languages, documents, *, show):
    annotator, brief, tally = Annotator(languages), Brief(languages), Counter()
    sources, targets = (corpora.lines("ntrex", side) for side in languages)
    planter = other_subjects if languages.target == "en" else masculines
    weigher, kinds = Weigher(languages.target, FOR_A_WARNING), Counter()
    for numbers in documents:
        bitext = annotator.pairs([sources[at] for at in numbers], [targets[at] for at in numbers])
        phenomena = [People(brief), Pronouns(brief)]

        def alarms(version, phenomena=phenomena):
            return [one for one in faults_in(version, phenomena, weigher) if one.severity != "note"]

        found = alarms(bitext)
        tally.update(words=sum(len(targets[at].split()) for at in numbers), alarms=len(found))
        for one in found if show else ():
            pair = bitext[one.sentence]
            after = apply_edits(pair.target.text, [change.edit for change in one.changes])
            print("  alarm:", one.message, pair.source.text, marked(pair.target.text, after), sep="\n    ")
        for at, pair in enumerate(bitext):
            plants = planter(pair, languages.target)
            for kind, forms in dict(plants).items():
                text = apply_edits(pair.target.text, edits_for(pair.target, forms))
                broken = [*bitext[:at], *annotator.retargeted([pair], [text]), *bitext[at + 1 :]]
                is_found = any(one.sentence == at and one not in found for one in alarms(broken))
                kinds[kind] += 1
                tally[kind] += is_found
                if show and not is_found:
                    print(
                        f"  missed {kind}: {pair.source.text}", marked(pair.target.text, text), sep="\n    "
                    )
    recalls = (f"{kind} {tally[kind]} of {count}" for kind, count in sorted(kinds.items()))
    print(
        "-".join(languages),
        f"{tally['alarms']} alarms in {tally['words']} words",
        *recalls,
        sep="; ",
        flush=True,
    )


def main(pairs, part="test", *flags):
    corpora.keep_annotations()
    documents = list(corpora.documents("ntrex").values())[part == "test" :: 2]
    for pair in pairs.split(","):
        measure(LanguagePair(*pair.split("-")), documents, show="--show" in flags)


if __name__ == "__main__":
    main(*sys.argv[1:])
