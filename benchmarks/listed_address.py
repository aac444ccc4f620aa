"""Forms of address where a table lists them: `python -m benchmarks.listed_address it,ru [dev|test] [--show]`.

Human translations that address the reader are set to the other form, as by `fix --formality`, and then back.
That should give the translation again. `--show` prints the rewritings, since a round trip can hide a fault.
They are also checked as they are, a document at a time, for alarms.
"""

import re
import sys
from collections import Counter

from benchmarks import corpora
from benchmarks.damage import marked
from docweft.api.checking import given_files, review_of
from docweft.discourse.address import Address
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.pipeline.weighing.faults import faults_in

SIZE = 60
"""Sentences of each text."""


def catalogue(name, language):
    file = corpora.DATA / "software" / {"pt": "pt_BR"}.get(language, language) / f"{name}.po"
    documents = review_of(file, None, {}, given_files()).files.files[0].target.documents
    segments = [one for document in documents for one in document.segments if one.translation]
    return [(one.text.plain, one.translation.plain) for one in segments]


def texts(language, part):
    if language == "cs":
        lines = list(
            zip(*(corpora.read(f"train-en-cs/tatoeba.{side}.gz") for side in ("en", "cs")), strict=True)
        )
        yield "tatoeba", lines[part == "test" :: 2]
    else:
        name = "gimp" if part == "test" else "django"
        yield name, catalogue(name, language)
    if part == "test":
        yield "ntrex", list(zip(*(corpora.lines("ntrex", side) for side in ("en", language)), strict=True))


def addressing(lines):
    found = {one: None for one in lines if re.search(r"\b[Yy]our?\b|^Please ", one[0]) and one[1]}
    return corpora.spread([one for one in found if len(one[0]) < 200], SIZE)


def rewritten(bitext, languages, wanted):
    """Each sentence that has the other form, by its number."""
    faults = faults_in(bitext, [Address(Brief(languages, formality=wanted))])
    return {
        one.sentence: apply_edits(
            bitext[one.sentence].target.text, [change.edit for change in one.changes if one.sure]
        )
        for one in faults
    }


def measure(language, name, lines, *, show):
    languages, tally = LanguagePair("en", language), Counter()
    annotator = Annotator(languages)
    bitext = annotator.pairs(*zip(*addressing(lines), strict=True))
    for wanted, given in (("formal", "informal"), ("informal", "formal")):
        found = rewritten(bitext, languages, wanted)
        changed = {at: text for at, text in found.items() if text != bitext[at].target.text}
        pairs = annotator.retargeted([bitext[at] for at in changed], list(changed.values()))
        back = rewritten(pairs, languages, given) if pairs else {}
        same = sum(back.get(n, "").lower() == bitext[at].target.text.lower() for n, at in enumerate(changed))
        tally.update(
            {f"{given} found": len(found), f"{given} rewritten": len(changed), f"{given} restored": same}
        )
        for at, text in found.items() if show else ():
            print("   ", "  " if at in changed else "--", marked(bitext[at].target.text, text, 70))
    if name != "tatoeba":
        tally["alarms"] = sum(
            one.severity != "note" for one in faults_in(bitext, [Address(Brief(languages))])
        )
    print(f"{language} {name}, {len(bitext)} sentences:", dict(+tally), flush=True)


def main(languages, part="test", *flags):
    corpora.keep_annotations()
    for language in languages.split(","):
        for name, lines in texts(language, part):
            measure(language, name, lines, show="--show" in flags)


if __name__ == "__main__":
    main(*sys.argv[1:])
