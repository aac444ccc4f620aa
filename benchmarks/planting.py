"""Plants one kind of fault in a sound translation. Each planter gives every place where it could.

A planter takes a bitext, its brief and a random generator. A `Plant` makes its edits only if it is drawn.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, permutations
from typing import NamedTuple

from benchmarks.agreement_data import four_forms
from docweft.discourse.address.passages import Passages
from docweft.discourse.connectives.classifier import find_connectives
from docweft.discourse.connectives.english import AMBIGUOUS
from docweft.discourse.connectives.equivalents import equivalents
from docweft.discourse.connectives.renderings import find_renderings
from docweft.discourse.connectives.replacing import replacement
from docweft.discourse.connectives.senses import relation
from docweft.discourse.labels import SourceText
from docweft.discourse.people.persons import Persons
from docweft.discourse.people.wordings import wordings
from docweft.discourse.phenomenon import Change
from docweft.discourse.pronouns import Pronouns
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.reading import reading_of
from docweft.discourse.tense.english import simple_pasts
from docweft.discourse.tense.recasting import recast
from docweft.discourse.tense.target import target_verb
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.survey import survey
from docweft.document import Edit, Span, apply_edits
from docweft.language.inflection import grammar_for
from docweft.language.inflection.rewriting import cased_like, edits_for
from docweft.language.locales.de.inflection import tables
from docweft.language.pairs import span_of

CLAUSES = {"advcl", "acl", "acl:relcl", "conj", "obl", "obl:mod", "ccomp", "rc", "mo", "cj", "cd", "oc"}


class Plant(NamedTuple):
    sentence: int
    make: Callable
    """Gives the changes; none, if it turns out that the fault cannot be made."""
    about: object = None


def _in(sentence, edits):
    return tuple(Change(sentence, edit) for edit in edits)


def _word(sentence, token, form):
    return Plant(sentence, lambda: _in(sentence, [Edit(span_of(token), cased_like(form, token.text))]))


def wrong_forms(language, relation, word, marks):
    """The other gender or number by an outside word list; in German, the other endings."""
    if not {"Gender", "Number"} <= marks.keys():
        return []
    if language == "de":
        stem = next((word.removesuffix(ending) for ending in tables.ENDINGS if word.endswith(ending)), None)
        if relation == "det":
            forms = {form for _, form in tables.DETERMINERS.get(word, ((),))[0]}
        else:
            forms = {stem + ending for ending in tables.ENDINGS} if stem else set()
        return sorted(forms - {word})
    row = four_forms(language, relation).get(word)
    cell = (marks["Gender"] == "Fem") + 2 * (marks["Number"] == "Plur")
    return sorted({row[cell ^ 1], row[cell ^ 2]} - {word}) if row and row[cell] == word else []


def modifiers(relation, bitext, brief, generator):
    """One determiner (`det`) or adjective (`amod`) a sentence, among those that the parser gives a noun."""
    language, word_class = brief.languages.target, {"det": "DET", "amod": "ADJ"}[relation]
    for sentence, pair in enumerate(bitext):
        options = [
            (token, forms)
            for token in pair.target
            if token.dep_ in (relation, "nk") and token.pos_ == word_class and token.head.pos_ == "NOUN"
            if (forms := wrong_forms(language, relation, token.lower_, token.head.morph.to_dict()))
        ]
        if options:
            token, forms = generator.choice(options)
            yield _word(sentence, token, generator.choice(forms))


def phrases(bitext, brief, generator):
    """A predicate or a verb, a noun's own number, or all that stands before a noun."""
    rules = grammar_for(brief.languages.target).rules

    def make(sentence, doc):
        options = []
        for phrase in rules.phrases(doc):
            own = [word for word in phrase.dependents if word.cells & phrase.agreed()]
            for word in own:
                others = [form for cells, form in word.paradigm if not cells & phrase.agreed()]
                if word.role in ("predicate", "verb") and others:
                    options += [{word.index: generator.choice(others)}] * 3
            near = [word for word in own if word.role in ("determiner", "adjective")]
            if len(near) > 1 and (cells := [one for one, _ in near[0].paradigm if not one & phrase.cells]):
                options += [rules.rewrite(doc, near, generator.choice(cells))]
            if near and generator.random() < 0.2:
                options += [
                    {phrase.head: form} for _, form in rules.other_number(doc[phrase.head], phrase)[:1]
                ]
        words = generator.choice(options) if options else None
        return _in(
            sentence, edits_for(doc, {at: cased_like(one, doc[at].text) for at, one in (words or {}).items()})
        )

    return (Plant(sentence, partial(make, sentence, pair.target)) for sentence, pair in enumerate(bitext))


def pronouns(bitext, brief, generator):
    """Engines fall back on the neutral form, and seldom leave it for no reason."""
    genders, neutral = ("mfn", "n") if brief.languages.target == "de" else ("mf", "m")
    for link in Pronouns(brief).links(bitext):
        others = [gender for gender in genders if gender not in link.anaphor.genders]
        if others and (neutral in others or generator.random() < 0.25):
            gender = neutral if neutral in others and generator.random() < 0.8 else generator.choice(others)
            yield Plant(link.mention.sentence, lambda link=link, gender=gender: link.changes(gender)[0])


def addresses(bitext, brief, generator):
    passages = Passages(brief)
    for one in passages.of(bitext):
        if one.vote and not one.relation.quotation:
            yield Plant(
                one.sentence, partial(passages.changes, bitext[one.sentence], one, one.uses), one.vote
            )


def people(bitext, brief, generator):
    for person in Persons(reading_of(bitext, brief)).all():
        for word in person.words if person.clues else ():
            for one in wordings(bitext[word.sentence], word.token, brief.languages.target, unless=None):
                if one.gender == "f" or generator.random() < 0.2:
                    yield Plant(word.sentence, partial(_in, word.sentence, one.edits))


def subjects(bitext, brief, generator):
    for sentence, pair in enumerate(bitext):
        for token in [one for one in pair.target if one.lower_ in ("he", "she")][:1]:
            if not any(one.lower_ in ("his", "her", "him", "himself", "herself") for one in pair.target):
                yield _word(sentence, token, "she" if token.lower_ == "he" else "he")


def steady_terms(bitext, brief):
    terms = survey(bitext, brief.languages)
    return [
        one
        for one in terms
        if len(one.renderings) == 1 and one.renderings[0].count > 1 and one.renderings[0].form
    ]


def synonyms(others, bitext, brief, generator):
    """`others` has the renderings of each term in the other documents. `about` is a glossary entry."""
    replacer = Replacer(bitext, grammar_for(brief.languages.target), Followers(brief))
    for term in steady_terms(bitext, brief):
        [own] = term.renderings
        rivals = [one for one in others.get(term.key, ()) if not same_rendering(one.wording, own.wording)]
        if rivals and term.word_class != "adjective":
            [rival] = generator.choices(
                rivals, [max(one.target_vector @ own.target_vector, 0.01) ** 4 for one in rivals]
            )
            one = generator.choice(own.occurrences)
            make = lambda one=one, rival=rival: replacer.replace(one, rival.form).changes  # noqa: E731
            yield Plant(one.sentence, make, (term.source_form, own.form))


def mergers(bitext, brief, generator):
    """One noun takes the rendering of a like one that it stands beside, in all its places or all but one."""
    replacer = Replacer(bitext, grammar_for(brief.languages.target), Followers(brief))
    nouns = [one for one in steady_terms(bitext, brief) if one.word_class == "noun"]
    for keeper, loser in permutations(nouns, 2):
        ours, theirs = keeper.renderings[0], loser.renderings[0]
        is_beside = {one.sentence for one in ours.occurrences} & {one.sentence for one in theirs.occurrences}
        if is_beside and ours.source_vector @ theirs.source_vector > 0.5 and ours.count >= theirs.count:
            places = theirs.occurrences[theirs.count > 2 :]

            def make(places=places, form=ours.form):
                return [c for one in places for c in replacer.replace(one, form).changes]

            yield Plant(places[0].sentence, make, (keeper.source_form, loser.source_form))


def connectives(bitext, brief, generator):
    language = brief.languages.target
    known = equivalents(language)
    for one in find_renderings(bitext, find_connectives(SourceText.of(bitext), set(AMBIGUOUS)), known):
        if one.kind == "connective" and one.phrase in known.lexicon.exchangeable:
            senses = {*map(relation, one.connective.senses)} - known.lexicon.relations[one.phrase]
            sentence, others = one.connective.sentence, known.lexicon.conjunctions
            if wrong := [phrase for sense in sorted(senses) for phrase in others.get(sense, ())[:1]]:
                edit = replacement(bitext[sentence].target.text, one.span, generator.choice(wrong), language)
                yield Plant(sentence, partial(_in, sentence, [edit]))


def tenses(bitext, brief, generator):
    language = brief.languages.target
    for sentence, pair in enumerate(bitext):
        for phrase in simple_pasts(sentence, pair.source):
            verb = target_verb(pair, phrase, language)
            if verb and verb.is_perfective is not None:
                yield Plant(
                    sentence,
                    partial(_in, sentence, recast(verb, language, perfective=not verb.is_perfective)),
                )


def clause_in(doc, generator):
    """The span of some clause or long phrase, with the comma and space before it."""
    sizes = ((token, token.right_edge.i - token.left_edge.i + 1) for token in doc if token.dep_ in CLAUSES)
    heads = [token for token, size in sizes if 4 <= size <= 0.7 * len(doc)]
    if not heads:
        return None
    head = generator.choice(heads)
    start, end = span_of(head.left_edge, head.right_edge)
    return Span(len(doc.text[:start].rstrip(", ")), end)


def omissions(bitext, brief, generator):
    for sentence, pair in enumerate(bitext):
        if span := clause_in(pair.target, generator):
            yield Plant(sentence, partial(_in, sentence, [Edit(span, "")]))


def additions(bitext, brief, generator):
    """A clause of another sentence."""
    for sentence, pair in enumerate(bitext):
        other, end = generator.choice(bitext).target, len(pair.target.text.rstrip(".!?"))
        if other is not pair.target and (span := clause_in(other, generator)):
            edit = Edit(Span(end, end), ", " + span.of(other.text).strip(", ."))
            yield Plant(sentence, partial(_in, sentence, [edit]))


def planted(bitext, plants, annotator):
    """The bitext with the plants that do not meet in a sentence, and those plants by their sentences."""
    edits, taken = {}, {}
    for plant in plants:
        changes = list(dict.fromkeys(plant.make())) if plant.sentence not in taken else []
        spans = sorted((one.sentence, one.edit.span) for one in changes)
        clashes = any(a[0] == b[0] and a[1].overlaps(b[1]) for a, b in pairwise(spans))
        if changes and not clashes and not any(one.sentence in taken for one in changes):
            for one in changes:
                edits.setdefault(one.sentence, []).append(one.edit)
                taken[one.sentence] = plant
    texts = {at: apply_edits(bitext[at].target.text, own) for at, own in edits.items()}
    texts = {at: text for at, text in texts.items() if text != bitext[at].target.text}
    pairs = annotator.retargeted([bitext[at] for at in texts], list(texts.values())) if texts else []
    new = dict(zip(texts, pairs, strict=True))
    return [new.get(at, pair) for at, pair in enumerate(bitext)], {at: taken[at] for at in texts}
