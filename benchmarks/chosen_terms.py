"""Puts a glossary term of another gender into treebank sentences, where the judge picks the forms.

    python -m benchmarks.chosen_terms [dev|test] [--languages it,ru] [--sentences 200] [--show]

The gold tree says what is right. The term must have the noun's case and number. Each determiner and adjective
of the noun, and its predicate, must have a form that some word of the treebank has in the new gender, going
by the last letters, and no other word may change. The noun's gold number and role stand in for the source's.
"""

import argparse
import random
from collections import defaultdict
from itertools import product

from benchmarks.agreement_data import features, sentences
from benchmarks.damage import marked
from docweft.document import Span, apply_edits
from docweft.language.inflection import NounUse, grammar_for
from docweft.language.tagging import tag

_CASES = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")
_ROLES = {"nsubj": "subject", "obj": "object", "nmod": "owner", "obl": "other"}
TERMS = {
    "it": {"Fem": "cartella | cartelle", "Masc": "archivio | archivi"},
    "pt": {"Fem": "pasta | pastas", "Masc": "arquivo | arquivos"},
    "nl": {"Com": "map | mappen", "Neut": "bestand | bestanden"},
    "ru": {
        "Fem": "папка папки папке папку папкой папке | папки папок папкам папки папками папках",
        "Masc": "каталог каталога каталогу каталог каталогом каталоге"
        " | каталоги каталогов каталогам каталоги каталогами каталогах",
    },
    "pl": {
        "Fem": "teczka teczki teczce teczkę teczką teczce | teczki teczek teczkom teczki teczkami teczkach",
        "Masc": "katalog katalogu katalogowi katalog katalogiem katalogu"
        " | katalogi katalogów katalogom katalogi katalogami katalogach",
    },
    "cs": {
        "Fem": "složka složky složce složku složkou složce | složky složek složkám složky složkami složkách",
        "Masc": "soubor souboru souboru soubor souborem souboru"
        " | soubory souborů souborům soubory soubory souborech",
    },
}
_DUTCH = {"de": "het", "deze": "dit", "die": "dat", "onze": "ons", "elke": "elk", "iedere": "ieder"}


def _ending(word, form):
    return form.lower() if word.upos == "DET" else form.lower()[-2 if "Case" in word.feats else -1 :]


def _cells(word, **changed):
    """A feature may have several values: the Czech *byla* is a feminine singular and a neuter plural."""
    marks = features(word) | changed
    values = ((marks.get(name) or "").split(",") for name in ("Gender", "Number", "Case"))
    return [(word.upos == "DET", *cell) for cell in product(*values)]


def _followers(words, noun):
    """Its determiners and adjectives, and what is said of it as a subject."""
    rows = [word for word, _ in words.values()]
    own = [one for one in rows if one.head == noun.id and one.deprel.split(":")[0] in ("det", "amod", "acl")]
    if noun.deprel.startswith("nsubj"):
        own += [one for one in rows if one.id == noun.head or (one.head == noun.head and one.upos == "AUX")]
    own += [
        one for one in rows if one.deprel == "conj" and one.upos == "ADJ" and one.head in {x.id for x in own}
    ]
    if noun.deprel.startswith("nsubj") and any(
        one.head == noun.head and one.lemma == "avere" for one in rows
    ):
        own = [one for one in own if one.id != noun.head]
    return [one for one in own if one.upos in ("DET", "ADJ", "VERB", "AUX") and "relcl" not in one.deprel]


def _is_right(language, text, words, noun, gender, edits, endings):
    def now(word, start):
        span = Span(start, start + len(word.form))
        return next((one.replacement.strip() for one in edits if one.span.overlaps(span)), word.form).lower()

    marks, followers = features(noun), _followers(words, noun)
    forms = TERMS[language][gender].split("|")[marks["Number"] == "Plur"].split()
    if now(*words[noun.id]) != forms[_CASES.index(marks["Case"]) if len(forms) > 1 else 0]:
        return False
    for word, start in words.values():
        if start is None or word is noun or not word.form[0].isalpha():
            continue
        new, own = now(word, start).replace("’", "'"), features(word)
        number = marks["Number"] if "," in own.get("Number", "") else own.get("Number")
        if word not in followers:
            # A relative pronoun and the verbs of its clause may follow too, which the tree does not show.
            is_free = (
                "Gender" in own
                and word.id > noun.id
                and any(one.head == noun.id and "relcl" in one.deprel for one, _ in words.values())
            )
            is_right = new == word.form.lower().replace("’", "'") or is_free
        elif language == "nl":
            is_right = _is_dutch(word, new, followers, gender == "Neut" and marks["Number"] == "Sing")
        elif "Gender" in own and (known := endings[_cells(word, Gender=gender, Number=number)[0]]):
            known = known | endings[_cells(word, Gender=None, Number=number)[0]]
            is_right = _ending(word, new) in known or (word.upos == "DET" and _is_unseen(new, endings))
        else:
            is_right = new == word.form.lower() or word.upos == "DET" or "Gender" in own
        if not is_right:
            return False
    return language != "it" or _has_italian_article(apply_edits(text, edits), forms[0])


def _is_unseen(form, endings):
    return all(form not in some for some in endings.values())


def _is_dutch(word, new, followers, is_neuter):
    if word.lemma in (*_DUTCH, *_DUTCH.values()) or word.form.lower() in (*_DUTCH, *_DUTCH.values()):
        return new in (_DUTCH.values() if is_neuter else _DUTCH)
    is_bare = is_neuter and not any(
        one.upos == "DET" and one.lemma not in ("een", "geen") for one in followers
    )
    is_inflected = word.deprel == "amod" and word.upos == "ADJ" and not word.form.endswith(("en", "er"))
    return new.endswith("e") != is_bare if is_inflected else new == word.form.lower()


def _has_italian_article(text, form):
    """Contractions are not words of the tree."""
    before = text.lower().replace("’", "'").partition(form)[0]
    wrong = {"cartella": ("l ", "lo ", "'"), "cartelle": ("gli ", "ei ", "ai "), "archivio": ("la ", "l ")}
    return not before.endswith(wrong.get(form, ("le ", "ei ", "ai ")))


def measure(language, options):
    endings, places, generator = defaultdict(set), [], random.Random(1)
    for part in ("dev", "test"):
        for word in (word for _, words in sentences(language, part) for word, _ in words.values()):
            if word.upos in ("DET", "ADJ", "VERB", "AUX"):
                for cell in _cells(word):
                    endings[cell].add(_ending(word, word.form))
    for text, words in sentences(language, options.part):
        nouns = [
            (word, start)
            for word, start in words.values()
            if word.upos == "NOUN" and start is not None and word.form.isalpha()
            if {"Gender", "Number"} <= features(word).keys() and features(word).get("Case", "Nom") in _CASES
            if _followers(words, word)
            and ("Case" in word.feats) == (len(TERMS[language].get("Fem", "")) > 30)
        ]
        places += [(text, words, *generator.choice(nouns))] if nouns else []
    places, right = generator.sample(places, min(options.sentences, len(places))), 0
    for doc, (text, words, noun, start) in zip(
        tag([one[0] for one in places], language), places, strict=True
    ):
        gender = next(one for one in TERMS[language] if one != features(noun)["Gender"])
        span = doc.char_span(start, start + len(noun.form), alignment_mode="expand")
        number, term = "pl" if "Number=Plur" in noun.feats else "sg", TERMS[language][gender].split()[0]
        role = _ROLES.get(noun.deprel.split(":")[0])
        edits = grammar_for(language).substitute_noun(span, term, NounUse(number, role), required=True).edits
        right += (is_right := _is_right(language, text, words, noun, gender, edits, endings))
        if options.show and not is_right:
            print("   ", marked(text, apply_edits(text, edits)))
    print(f"{language}: {right} of {len(places)} grammatical", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="test", choices=["dev", "test"])
    parser.add_argument("--languages", default=",".join(TERMS))
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    for language in options.languages.split(","):
        measure(language, options)


if __name__ == "__main__":
    main()
