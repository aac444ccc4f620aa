"""Sentences with planted faults of agreement, on which the proofreader is trained.

Every third sentence of each small text is left to the decision model. The Italian treebank is non-commercial
and the Polish one under the GPL, so those languages are learnt from Django and from their neighbours.
"""

import random
from functools import cache

from benchmarks import corpora
from benchmarks.agreement_data import features, sentences
from benchmarks.chosen_forms import wrong_forms
from docweft.language.inflection import grammar_for
from docweft.language.inflection.forms import FORMS, forms_of
from docweft.language.inflection.rewriting import cased_like
from docweft.language.inflection.words import words_of
from docweft.language.locales import locale_has
from docweft.language.sentences import split_sentences
from docweft.language.tagging import tag
from experiments.decision import texts

TEXTS = {
    ("cs", "treebank"): 1200,
    ("cs", "train-en-cs/wmt2015-2023"): 3000,
    ("de", "train-en-de/tatoeba-anki"): 1000,
    ("de", "train-en-de/wmt2015-2023"): 2200,
    ("en", "treebank"): 1400,
    ("es", "treebank"): 900,
    ("it", "django"): 1500,
    ("nl", "treebank"): 1900,
    ("pl", "django"): 1500,
    ("pt", "treebank"): 1600,
    ("ru", "treebank"): 1700,
    **{(language, "django"): 600 for language in ("nl", "pt", "ru")},
}
"""With the number of sentences. A short text is read several times, with other faults."""
_BROKEN = (0.0, 0.2, 0.4, 0.6, 0.8)
"""The share of words that are broken. It varies, or one fault would be taken as a sign of more."""
_APART = 3
"""The least number of words between two faults."""
_LONGEST = 45


def left_to_the_decision(lines):
    return lines[::3]


def _ours(lines):
    return [line for number, line in enumerate(lines) if number % 3]


def django(language):
    """Lines of English and their translations."""
    text = texts.Text("software", "django", {"pt": "pt_BR"}.get(language, language))
    return [line for part in texts.documents(text) for line in part]


@cache
def _listed_rivals(language, word):
    if not locale_has(language, FORMS) or not (one := (forms := forms_of(language)).inflection(word)):
        return []
    has_variants = forms.has_cases and forms.is_listed(word)
    rivals = [
        form
        for form in one.forms
        if form.isalpha() and forms.plainly(form) != forms.plainly(word)
        if not (has_variants and forms.readings(form) & forms.readings(word))
    ]
    return list(filter(forms.is_word, rivals)) or rivals


def _in_a_treebank(language):
    """A verb is broken only if its subject is a noun, without which another form may be right too."""
    treebanks = ("es_gsd",) if language == "es" else None  # AnCora is under the GPL
    attested = wrong_forms(language, "dev", treebanks)
    for text, words in _ours(list(sentences(language, "dev", treebanks))):
        subjects = {
            word.head
            for word, _ in words.values()
            if word.deprel.startswith("nsubj") and (word.upos == "NOUN" or language in ("en", "nl"))
        }
        found = {}
        for word, start in words.values():
            key, is_said = word.form.lower(), (word.head if word.upos == "AUX" else word.id) in subjects
            is_said &= features(word).get("VerbForm") != "Inf"
            kind = {"ADJ": "adjective", "VERB": "verb", "AUX": "verb"}.get(word.upos, "determiner")
            is_agreeing = word.deprel.startswith(("det", "amod")) or (is_said and kind != "determiner")
            rivals = {*_listed_rivals(language, key), *attested[kind].get(key, [])} if is_agreeing else ()
            found[start] = sorted(rivals)
        # A contraction is no word of the tree. Spanish is cut as Italian is.
        cut = words_of(text, forms_of(language if locale_has(language, FORMS) else "it"))
        yield [(one.text, found.get(one.span.start, _listed_rivals(language, one.key))) for one in cut]


def _by_the_tables(language, lines):
    """With no tagger, a word is broken only where it is plainly no noun and no pronoun."""
    forms = forms_of(language)
    for words in (words_of(text, forms) for text in lines):
        found, keys = [], ["", *(word.key for word in words), ""]
        for before, word, after in zip(keys, words, keys[2:], strict=False):
            one = forms.inflection(word.key)
            is_before_a_word = after.isalpha() and after not in forms.function_words
            is_modifier = forms.is_listed(word.key) or forms.is_surely_adjective(word.key)
            if forms.has_cases:
                is_before_a_word = is_before_a_word and forms.readings(word.key) & (
                    forms.readings(after) if forms.is_surely_adjective(after) else forms.noun_readings(after)
                )
            follows_a_noun = (
                forms.table.get("modifiers_follow")
                and not forms.has_cases
                and len(before) > 4
                and not forms.is_listed(before)
                and not is_before_a_word
            )
            is_broken = one and (
                (is_modifier and is_before_a_word and one.role != "verb")
                or (follows_a_noun and one.role == "adjective")
            )
            found.append((word.text, _listed_rivals(language, word.key) if is_broken else []))
        yield found


def _by_the_rules(language, lines):
    rules = grammar_for(language).rules
    for doc in tag(lines, language):
        found = {}
        for phrase in rules.phrases(doc):
            for word in (word for word in phrase.dependents if word.firm and word.cells & phrase.agreed()):
                forms = {form for _, form in word.paradigm if form.isalpha()}
                found[doc[word.index].idx] = sorted(forms - {doc[word.index].lower_})
        yield [(one.text, found.get(one.span.start, [])) for one in words_of(doc.text, forms_of(language))]


def _sound(language, name):
    """Each sentence's words, with the forms that would be wrong in their place."""
    if name == "treebank":
        return _in_a_treebank(language)
    if "/" in name:
        lines = [line for line in corpora.read(f"{name}.{language}.gz") if 3 < len(line.split()) < 26]
        lines = corpora.spread(lines, TEXTS[language, name])
    else:
        lines = [line for _, line in _ours(django(language))]
        lines = [span.of(line) for line in lines for span in split_sentences(line, language)]
    return (_by_the_rules if language == "de" else _by_the_tables)(language, lines)


def planted(language, name):
    """Each sentence's words, and the places of those that were broken."""
    generator = random.Random(f"{language} {name}")
    sound = [one for one in _sound(language, name) if 1 < len(one) <= _LONGEST]
    sound = [one for one in sound if any(wrong for _, wrong in one) or generator.random() < 0.3]
    for number in range(TEXTS[language, name]):
        sentence, share, broken = sound[number % len(sound)], generator.choice(_BROKEN), set()
        words = [word for word, _ in sentence]
        for at in generator.sample(range(len(words)), len(words)):
            is_apart = all(abs(at - other) > _APART for other in broken)
            if sentence[at][1] and words[at].isalpha() and is_apart and generator.random() < share:
                words[at] = cased_like(generator.choice(sentence[at][1]), words[at])
                broken.add(at)
        yield words, broken
