"""The passé composé, which stands for the simple past outside literature."""

from spacy.tokens import Token

from docweft.document import Edit, Span
from docweft.language.inflection import grammar_for
from docweft.language.inflection.conjugation import conjugated
from docweft.language.inflection.rewriting import plain
from docweft.language.inflection.tenses import TargetVerb, is_reflexive, merged, tense_words, with_finite
from docweft.language.pairs import span_of

_OBJECTS = frozenset({"la", "les", "l'", "me", "m'", "te", "t'", "nous", "vous"})
_PRONOUN_GENDERS = {"il": "m", "ils": "m", "elle": "f", "elles": "f", "cela": "m", "ça": "m", "on": "m"}


def as_perfect(verb: TargetVerb) -> tuple[Edit, ...]:
    finite, doc = verb.finite, verb.finite.doc
    if (
        verb.lemma in tense_words("fr", "with_either")
        or _may_follow_its_object(verb)
        or doc.text.startswith("-", span_of(finite).end)
    ):
        return ()
    is_pronominal = is_reflexive(finite, "fr")
    takes_etre = verb.lemma in tense_words("fr", "with_second") or is_pronominal
    gender = _subject_gender(finite) if takes_etre else "m"
    number = verb.person[1] if takes_etre else "s"
    if is_pronominal and (gender, number) != ("m", "s"):  # it agrees only if the pronoun is the direct object
        return ()
    participle = conjugated("fr", verb.lemma, f"K{gender}{number}")
    helper = conjugated("fr", "être" if takes_etre else "avoir", f"P{verb.person}")
    if not participle or not helper or not (edits := with_finite(finite, helper, "fr")):
        return ()
    last = finite
    while last.i + 1 < len(doc) and _goes_before_participle(doc[last.i + 1], verb):
        last = doc[last.i + 1]
    end = span_of(last).end
    return merged(
        [*edits, Edit(Span(end, end), " " + (participle.upper() if finite.is_upper else participle))]
    )


def _goes_before_participle(word: Token, verb: TargetVerb) -> bool:
    """*N'a plus été*, but *a été plus grand*."""
    if word.lower_ == "plus":
        before = word.doc[max(verb.finite.i - 3, 0) : verb.finite.i]
        return word.i == verb.finite.i + 1 and any(plain(one.lower_) in ("ne", "n'") for one in before)
    is_degree = word.lower_ in ("aussi", "bien") and word.head.i > word.i
    return word.lower_ in tense_words("fr", "before_participles") and not is_degree


def _may_follow_its_object(verb: TargetVerb) -> bool:
    """The participle would have to agree with it."""
    finite = verb.finite
    if verb.lemma == "être" or verb.lemma in tense_words("fr", "with_second"):
        return False
    previous = finite.doc[finite.i - 1]
    if finite.i and plain(previous.lower_) in _OBJECTS:
        return not (previous.lower_ in ("nous", "vous") and verb.person in ("1p", "2p"))
    is_relative = finite.dep_.startswith("acl")
    return any(
        plain(one.lower_) in ("que", "qu'") and (is_relative or one.pos_ == "PRON") for one in finite.lefts
    )


def _subject_gender(finite: Token) -> str | None:
    clause = finite.head if finite.dep_ in ("cop", "aux:pass") else finite
    subject = next((one for one in clause.children if one.dep_.startswith(("nsubj", "expl:subj"))), None)
    if subject is None or subject.conjuncts:
        return None
    if subject.pos_ == "NOUN":
        return grammar_for("fr").features(subject).gender
    return _PRONOUN_GENDERS.get(subject.lower_)
