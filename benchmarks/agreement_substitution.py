"""Puts a noun of another gender into treebank sentences, and checks the result against the gold tree.

    python -m benchmarks.agreement_substitution [dev|test] [LANGUAGE...] [--show]

In French and Spanish, a substitution is right if it changes every determiner, adjective and participle that
the tree ties to the noun and that shows gender, and no such word of another noun. In German, it is right if
the new phrase has the noun's gold case, as far as its article shows.
"""

import random
import sys

from benchmarks.agreement_data import TREEBANKS, features, four_forms, sentences
from docweft.document import Span, apply_edits
from docweft.language.inflection import grammar_for
from docweft.language.tagging import tag

SENTENCES = 400
OTHER_NOUN = {
    "fr": {"Masc": "maison", "Fem": "jardin"},
    "es": {"Masc": "casa", "Fem": "jardín"},
    "de": {"Masc": "Tasche", "Fem": "Koffer", "Neut": "Koffer"},
}
ARTICLES = {"Koffer": ("der", "den", "dem", "des"), "Tasche": ("die", "die", "der", "der")}


def shows_gender(language, row):
    forms = four_forms(language, "amod").get(row.form.lower())
    plural = 2 * (features(row).get("Number") == "Plur")
    return bool(forms) and forms[plural] != forms[plural + 1] and row.upos in ("ADJ", "VERB", "DET")


def owner(words, row):
    """The noun that the gold tree makes a word agree with."""
    if row.deprel.split(":")[0] in ("det", "amod", "acl") and "relcl" not in row.deprel:
        return row.head if features(row).get("VerbForm", "Part") == "Part" else None
    children = [child for child, _ in words.values() if child.head == row.id]
    if any(
        child.lemma in ("être", "ser", "estar") and child.deprel.startswith(("cop", "aux"))
        for child in children
    ):
        return next((child.id for child in children if child.deprel.startswith("nsubj")), None)
    return None


def is_right(language, words, noun, term, result, text):
    if language == "de":
        article = ARTICLES[term][("Nom", "Acc", "Dat", "Gen").index(features(noun)["Case"])]
        own, start = next(
            each for each in words.values() if each[0].head == noun.id and each[0].lemma == "der"
        )
        new = next(
            (edit.replacement for edit in result.edits if edit.span.start <= start < edit.span.end), own.form
        )
        contracted = {"m": "dem", "r": "der", "s": "das"}.get(new[-1])
        return article == (new.lower() if new.lower().startswith("d") else contracted)
    for row, start in words.values():
        if start is not None and row is not noun and shows_gender(language, row) and owner(words, row):
            changed = any(edit.span.overlaps(Span(start, start + len(row.form))) for edit in result.edits)
            if changed != (owner(words, row) == noun.id) and (
                changed or row.form.lower() not in ("son", "ton")
            ):
                return False
    return True


def is_eligible(language, words, row):
    if row.upos != "NOUN" or features(row).get("Gender") not in OTHER_NOUN[language]:
        return False
    if language == "de":
        articles = [start for word, start in words.values() if word.head == row.id and word.lemma == "der"]
        return (
            features(row).get("Number") == "Sing"
            and "Case" in features(row)
            and articles[:1] not in ([], [None])
        )
    return any(owner(words, word) == row.id and shows_gender(language, word) for word, _ in words.values())


def main(part="test", *languages, show=False):
    for language in languages or TREEBANKS:
        generator, places = random.Random(1), []
        for text, words in sentences(language, part):
            nouns = [
                each
                for each in words.values()
                if each[1] is not None and is_eligible(language, words, each[0])
            ]
            places += [(text, words, *generator.choice(nouns))] if nouns else []
        places = generator.sample(places, min(SENTENCES, len(places)))
        outcomes = []
        for doc, (text, words, noun, start) in zip(
            tag([place[0] for place in places], language), places, strict=True
        ):
            term = OTHER_NOUN[language][features(noun)["Gender"]]
            span = doc.char_span(start, start + len(noun.form), alignment_mode="expand")
            result = grammar_for(language).substitute(span, term)
            outcomes.append((result.sure, is_right(language, words, noun, term, result, text)))
            if show and outcomes[-1] == (True, False):
                print(f"  {noun.form}: {apply_edits(text, result.edits)[max(start - 50, 0) : start + 110]}")
        sure = [right for is_sure, right in outcomes if is_sure]
        print(
            f"{language}: {sum(right for _, right in outcomes) / len(outcomes):.1%} of {len(outcomes)} right;"
            f" sure of {len(sure) / len(outcomes):.1%}, and {sum(sure) / len(sure):.1%} of those right"
        )


if __name__ == "__main__":
    main(*(argument for argument in sys.argv[1:] if argument != "--show"), show="--show" in sys.argv)
