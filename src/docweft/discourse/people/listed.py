"""The words that show a person's gender, in a language whose forms are listed."""

from collections.abc import Iterator

from spacy.tokens import Token

from docweft.discourse.gendered import clause_of, gendered_words
from docweft.document import Edit
from docweft.language.inflection import NounUse, grammar_for
from docweft.language.inflection.forms import forms_of
from docweft.language.inflection.rewriting import cased_like, edits_for
from docweft.language.locales import locale_table, locale_words, trait
from docweft.language.pairs import Pair

Found = tuple[Token, str, tuple[Edit, ...]]
"""A word, its gender, and the edits that give it the other."""


def listed_predicates(pair: Pair, subject: Token, language: str) -> Iterator[Found]:
    if not (said := gendered_words(pair, subject, language)) or said.gender == "n":
        return
    other, subjects = "m" if said.gender == "f" else "f", locale_table(language, "people")["subjects"]
    clause = clause_of(said.words[0], language)
    pronouns = [one for one in clause if subjects.get(one.lower_) == said.gender]
    is_there = not set(pair.targets_of(subject)).isdisjoint(clause)
    # *I like it* may have become *it pleases me*, and then the pronoun is no subject.
    is_object = any(
        one.lower_ in locale_words(language, "people", "objects") for one in pair.targets_of(subject)
    )
    is_third = subject.lower_ not in ("i", "you")
    if is_object or (pronouns and not is_third) or not (is_there or trait(language, "drops_subjects")):
        return
    if not is_third and not _is_of_the_first_two_persons(said.words, clause, language):
        return
    if words := said.rewritten(other):
        pronoun = next(form for form, gender in subjects.items() if gender == other)
        words |= {one.i: cased_like(pronoun, one.text) for one in pronouns}
        yield said.words[0], said.gender, edits_for(pair.target, words)


def _is_of_the_first_two_persons(words: list[Token], clause: list[Token], language: str) -> bool:
    table = locale_table(language, "people")
    return any(one.lower_ in table["speakers"].split() for one in clause) or any(
        one.lower_.endswith(tuple(table.get("speakers_endings", "").split())) for one in words
    )


def listed_nouns(pair: Pair, word: Token, language: str) -> Iterator[Found]:
    """A masculine for a woman. The other way round, *guida* and *osoba* are said of men too."""
    forms = forms_of(language)
    for token in pair.targets_of(word)[-1:] if "Number=Plur" not in word.morph else ():
        lemma = forms.lemma_of_noun(token.lower_)
        if token.text != word.text and (
            feminine := next(filter(forms.is_word, _feminines(lemma, language)), None)
        ):
            use = NounUse(
                "sg",
                "subject" if word.dep_.startswith("nsubj") else "object" if word.dep_ == "dobj" else None,
            )
            done = grammar_for(language).substitute_noun(
                token.doc[token.i : token.i + 1], feminine, use, required=True
            )
            yield token, "m", done.edits


def _feminines(lemma: str, language: str) -> Iterator[str]:
    for row in filter(str.strip, locale_table(language, "people").get("feminines", "").split(";")):
        masculine, feminine = row.split()
        if masculine == lemma:
            yield feminine
        elif masculine[0] == "-" and lemma.endswith(masculine[1:]):
            yield lemma.removesuffix(masculine[1:]) + feminine[1:]
