"""Rewrites one form of address as the other: `python -m benchmarks.address fr|de|es [dev|test] [--show]`.

Tatoeba often translates one English sentence in both forms. Such twins are found by their pronouns and
endings, without the product; a rewriting is right if it is, word for word, one of the other translations.
"""

import re
import sys
from collections import Counter, defaultdict

from benchmarks import corpora
from docweft.discourse.address import Address
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.pipeline.weighing.faults import faults_in

SETS = {"fr": "train-en-fr/tatoeba", "de": "train-en-de/tatoeba-anki", "es": "train-en-es/tatoeba-anki"}
INFORMAL = {
    "fr": r"\b(?:tu|te|t'|toi|ton|ta|tes)\b",
    "de": r"\b(?:du|dich|dir|dein\w*)\b",
    "es": r"\b(?:tú|te|ti|tus?|contigo)\b",
}
FORMAL = {
    "fr": r"\b(?:vous|votre|vos|\w+ez)\b",
    "de": r"(?-i:.\b(?:Sie|Ihnen|Ihr\w*)\b)",
    "es": r"\b(?:usted|sus?|se|le)\b",
}
PLURAL = r"\b(?:ihr|euch|euer|eure\w*|ustedes|vosotr.s|os|vos(?= \w+[áéí]s))\b"
SIZE = 400


def words(text):
    return re.findall(r"\w+", text.lower())


def are_twins(first, second):
    """They differ only in pronouns and in the ends of words."""
    stems = [Counter(word[:2] for word in words(text) if len(word) > 5) for text in (first, second)]
    return (
        abs(len(words(first)) - len(words(second))) <= 1
        and len(set(words(first)) - set(words(second))) <= 4
        and not (stems[0] - stems[1] and stems[1] - stems[0])
    )


def twins(language):
    sides = [corpora.read(f"{SETS[language]}.{side}.gz") for side in ("en", language)]
    translations = defaultdict(list)
    for source, target in zip(*sides, strict=True):
        translations[source].append(target)
    for source, targets in translations.items():
        informal = [one for one in targets if re.search(INFORMAL[language], one, re.I)]
        formal = [one for one in targets if one not in informal and re.search(FORMAL[language], one, re.I)]
        formal = [one for one in formal if not re.search(PLURAL, one)]
        for first, second in [(a, b) for a in informal for b in formal if are_twins(a, b)][:1]:
            yield source, {"formal": first, "informal": second}, targets


def main(language, split="test", *flags):
    corpora.keep_annotations()
    languages = LanguagePair("en", language)
    found = list(twins(language))[split == "test" :: 2]
    found = found[:: max(len(found) // SIZE, 1)][:SIZE]
    for wanted in ("formal", "informal"):
        pairs = Annotator(languages).pairs([one[0] for one in found], [one[1][wanted] for one in found])
        tally = Counter()
        for pair, (source, _, targets) in zip(pairs, found, strict=True):
            faults = list(faults_in(phenomena=[Address(Brief(languages, formality=wanted))], bitext=[pair]))
            text = apply_edits(
                pair.target.text, [change.edit for one in faults if one.sure for change in one.changes]
            )
            outcome = (
                "left"
                if text == pair.target.text
                else "exact"
                if words(text) in map(words, targets)
                else "other"
            )
            tally.update([outcome, *["found"] * bool(faults)])
            if "--show" in flags and outcome != "exact":
                print(
                    outcome,
                    len(faults),
                    source,
                    "|",
                    pair.target.text,
                    ">",
                    text if outcome == "other" else "",
                )
        shares = ", ".join(
            f"{name} {tally[name] / len(found):.0%}" for name in ("found", "exact", "other", "left")
        )
        print(f"{language} to {wanted}, {len(found)} sentences: {shares}")


if __name__ == "__main__":
    main(*sys.argv[1:])
