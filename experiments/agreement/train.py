"""Trains the models that tell an agreement fault from a misreading, for French, German and Spanish.

    python -m experiments.agreement.train FOLDER [LANGUAGE...]

In correct text, every word that seems to disagree is a misreading. Real faults are made by giving words of
the same text a wrong form and tagging it anew. FOLDER keeps the tagged text between runs. The text is the
WMT news test sets of 2008 and 2009, Europarl, TICO-19, Tatoeba and medical text from ../shared/data.
"""

import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict

from docweft.discourse.agreement.links import broken_links, features
from docweft.discourse.agreement.model import Model
from docweft.document import apply_edits
from docweft.language.inflection import grammar_for
from docweft.language.inflection.cells import each, form_in, genders_of, numbers_of
from docweft.language.inflection.rewriting import edits_for
from docweft.language.locales.de.inflection.tables import ENDINGS
from docweft.language.maxent import MaxEnt
from experiments.agreement.corpus import correct_sentences, other_sentences, tagged
from experiments.agreement.usage import usage_table

BROKEN_WORDS = 200_000
SHARES = {"determiner": 1.0, "adjective": 3.0, "predicate": 3.0, "verb": 1.5}
"""How much more often a word in each role is chosen to be broken."""
REAL_FAULT = 2.5
UNSEEN = 0.4
IN_BOTH_EVERY = 6
"""One sentence in so many gets faults of both gender and number."""
WHOLE_PHRASE = 0.1
GAP = 9
"""Tokens between two faults in one sentence."""


def wrong_forms(rules, phrase, word, in_both):
    """Cells that differ from the noun's in gender or number, or in both; in German, in anything."""
    cells = phrase.agreed() & word.cells or word.cells
    near = rules.cells if rules.has_cases else (genders_of(cells) ^ numbers_of(cells)) & rules.cells
    if in_both and not rules.has_cases:
        near = rules.cells & ~(genders_of(cells) | numbers_of(cells))
    right = {form for filled, form in word.paradigm if filled & cells}
    forms = {form_in(word.paradigm, cell): cell for cell in each(near & ~cells)}
    return [cell for form, cell in forms.items() if form and form not in right]


def with_other_ending(adjective, generator):
    """Any German ending, since a real fault need not keep to the right declension."""
    own = next((ending for ending in ENDINGS if adjective.endswith(ending)), "")
    return adjective.removesuffix(own) + generator.choice([ending for ending in ENDINGS if ending != own])


def break_sentence(doc, rules, generator):
    """The text with faults, and for each fault where its noun now begins."""
    options = []
    for phrase in rules.phrases(doc):
        for word in phrase.dependents:
            owners = [noun for noun in (phrase, *word.farther) if noun.agreed() & word.cells]
            if owners and word.role in SHARES and (owners[0] is phrase or owners[0].firm):
                options.append((generator.random() ** (1 / SHARES[word.role]), owners[0], word))
    words, nouns, in_both = {}, [], len(doc.text) % IN_BOTH_EVERY == 0
    for _, noun, word in sorted(options, key=lambda option: -option[0]):
        cells = wrong_forms(rules, noun, word, in_both)
        if cells and all(abs(noun.head - other) > GAP for other in nouns):
            together = [w for w in noun.dependents if w.firm] if generator.random() < WHOLE_PHRASE else []
            words |= rules.rewrite(doc, [word, *together], generator.choice(cells)) or {}
            if rules.has_cases and word.role == "adjective" and not together:
                words[word.index] = with_other_ending(doc[word.index].text, generator)
            nouns.append(noun.head)
    rules.join(doc, words)
    edits = edits_for(doc, words)

    def moved(offset):
        return offset + sum(
            len(e.replacement) - len(e.span.of(doc.text)) for e in edits if e.span.end <= offset
        )

    changed = [(moved(edit.span.start), moved(edit.span.start) + len(edit.replacement)) for edit in edits]
    return apply_edits(doc.text, edits), {moved(doc[head].idx) for head in nouns}, changed


def examples(language, folder, usage):
    rules, generator = grammar_for(language).rules, random.Random(1)

    def described(doc, link):
        """Users' words are often new to the corpus, so the model must manage without its statistics too."""
        is_blind = generator.random() < UNSEEN
        found = features(doc, rules, {}.get if is_blind else usage, link)
        return [name for name in found if not (is_blind and ("noun =" in name or "phrase =" in name))]

    correct = tagged(correct_sentences(language), language, folder / f"{language}-correct.spacy")
    for doc in correct:
        for links in broken_links(rules.phrases(doc)):
            yield from ((described(doc, link), False) for link in links)
    chosen, words = [], 0
    for doc in generator.sample(correct, len(correct)):
        if words < BROKEN_WORDS and (found := break_sentence(doc, rules, random.Random(doc.text)))[2]:
            chosen.append(found)
            words += len(doc)
    docs = tagged([text for text, _, _ in chosen], language, folder / f"{language}-broken.spacy")
    for doc, (_, nouns, changed) in zip(docs, chosen, strict=True):
        touched = {token.i for token in doc if any(start <= token.idx < end for start, end in changed)}
        for links in broken_links(rules.phrases(doc)):
            is_firm = links[0].word.firm and not links[0].word.rivals
            is_own = links[0].word.index in touched
            if is_own and any(doc[link.noun.head].idx in nouns for link in links):
                for link in links:
                    yield described(doc, link), doc[link.noun.head].idx in nouns
            elif (
                doc[links[0].noun.head].idx in nouns and links[0].word.cells & links[0].noun.cells and is_firm
            ):
                yield described(doc, links[0]), True


def train(language, folder):
    usage = usage_table(language, other_sentences(language))
    rows, labels = zip(*examples(language, folder, usage.get), strict=True)
    counts = Counter(feature for row in rows for feature in set(row))
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({feature: 1 for feature in row if counts[feature] > 1} for row in rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    labels, model = np.array(labels), LogisticRegression(C=0.2, fit_intercept=False, solver="liblinear")
    # People make agreement faults too: leave out the "misreadings" that look most like faults.
    held_out = cross_val_predict(
        model, matrix, labels, cv=KFold(4, shuffle=True, random_state=1), method="decision_function"
    )
    kept = labels | (held_out < REAL_FAULT)
    fitted = model.fit(matrix[kept], labels[kept])
    weights = zip(vectorizer.feature_names_, fitted.coef_[0], strict=True)
    kept = {name: [round(weight, 2)] for name, weight in sorted(weights) if abs(weight) > 0.02}
    Model(MaxEnt.of(["real"], kept), usage).save(language)
    print(
        f"{language}: {sum(labels)} faults, {len(labels) - sum(labels)} misreadings, "
        f"{len(kept)} weights, {len(usage)} statistics"
    )


if __name__ == "__main__":
    for name in sys.argv[2:] or ("de", "es", "fr"):
        train(name, Path(sys.argv[1]))
