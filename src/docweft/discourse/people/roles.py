"""The other nouns that an English sentence calls someone by: *Anna, a doctor, was elected mayor*."""

from collections.abc import Iterator

from spacy.tokens import Token

from docweft.discourse.predicates import subject_of
from docweft.language.coreference.lexicon import stated_gender
from docweft.language.pairs import has_child

_LINKING = frozenset({"be", "become", "remain", "stay"})
_APPOINTING = frozenset({"appoint", "name", "elect", "make", "call", "consider", "nominate", "crown"})
_ACTING_AS = frozenset(
    {
        "describe",
        "regard",
        "see",
        "know",
        "hire",
        "employ",
        "choose",
        "establish",
        "portray",
        "praise",
        "recognize",
        *_APPOINTING,
    }
)
_HOLDING = {("to", verb) for verb in ("rise", "promote")} | {
    ("of", noun) for noun in ("position", "post", "job", "title", "rank", "office")
}
_COMPARING = frozenset({"such", "well", "same", "as"})


def bearer_of(noun: Token) -> Token | None:
    """The word for the person whom a noun describes, if the syntax tells."""
    head, role = noun.head, noun.dep_
    if any(word.lower_ in ("no", "neither", "whose") for word in noun.lefts):
        return None
    is_named = any(word.dep_ == "appos" and word.pos_ == "PROPN" for word in noun.rights)
    if role == "conj":
        return None if is_named else _shared_bearer(noun)
    if role == "appos":
        # Between two common nouns, or two names, a comma is more often part of a list.
        is_of_one = _is_a_name(noun) != _is_a_name(head) or head.tag_ == "PRP"
        is_doubtful = _stands_between_names(noun) or _may_be_called(noun)
        return head if is_of_one and not is_named and not is_doubtful else None
    if role in ("compound", "nmod") and head.pos_ == "PROPN" and head.i > noun.i:
        return head
    if role == "nmod" and head.i > noun.i and noun.nbor().lower_ in ("and", "/") and head.dep_ == "attr":
        return bearer_of(head)  # in *a columnist and freelance writer*, the parser sees one writer
    if role == "attr" and head.lemma_ in _LINKING:
        subject = subject_of(head)
        if subject is not None and subject.lower_ == "name":
            return next((word for word in subject.lefts if word.dep_ == "poss"), None)
        return subject
    if role in ("oprd", "dobj") and head.lemma_ in _APPOINTING:
        return _patient(head, noun) if role == "oprd" or has_child(head, "auxpass") else None
    if is_a_capacity(noun):
        return _acting(head.head, noun)
    if role in ("npadvmod", "advcl", "nsubj", "dep") and next(noun.subtree).is_sent_start:
        # *A teacher at sixteen, Cogswell went on...*
        is_set_off = (
            noun.right_edge.text == "," or noun.doc[noun.right_edge.i + 1 : noun.right_edge.i + 2].text == ","
        )
        later = [word for word in head.lefts if word.dep_.startswith("nsubj") and word.i > noun.i]
        return later[0] if is_set_off and later and next(noun.subtree).lower_ in ("a", "an") else None
    return None


def is_a_capacity(noun: Token) -> bool:
    """*As a teacher*, *the post of teacher*."""
    head = noun.head
    is_compared = _COMPARING & {word.lower_ for word in noun.doc[max(head.i - 2, 0) : head.i]}
    is_held = (head.lower_, head.head.lemma_.lower()) in _HOLDING
    return noun.dep_ == "pobj" and ((head.lower_ == "as" and not is_compared) or is_held)


def _stands_between_names(apposition: Token) -> bool:
    """In *Paulson, the chairman of the House, Nancy Pelosi* the title may be either's."""
    title = apposition.head if _is_a_name(apposition) else apposition
    doc = title.doc
    commas = [token.i for token in doc if token.text == ","]
    before = next((doc[at - 1] for at in reversed(commas) if title.i > at > 0), None)
    after = next((doc[at + 1] for at in commas if title.i < at < len(doc) - 1), None)
    return all(word is not None and word.pos_ == "PROPN" for word in (before, after))


def _may_be_called(apposition: Token) -> bool:
    """*I am a lawyer, Mrs Lee*: the name is the listener's."""
    subject = subject_of(apposition.head.head) if apposition.head.dep_ == "attr" else None
    return subject is not None and subject.lower_ == "i" and _is_a_name(apposition)


def _shared_bearer(noun: Token) -> Token | None:
    """*A teacher and poet* is one person only if the first noun describes someone."""
    first = noun.head
    # In *a professor of law and writer*, the parser joins *writer* to *law*.
    if (
        first.dep_ == "pobj"
        and first.head.head.pos_ == "NOUN"
        and not any(word.dep_ in ("det", "poss") for word in first.lefts)
    ):
        first = first if bearer_of(first) else first.head.head
    return bearer_of(first) if first.pos_ == noun.pos_ == "NOUN" and not _is_listed(first) else None


def is_denied(noun: Token) -> bool:
    return has_child(noun.head, "neg")


def is_a_relative(name: Token) -> bool:
    """*His wife, Ann Lee*: someone else may bear the surname too."""
    beside = [name.head, *name.lefts] if name.dep_ == "appos" else name.lefts
    return any(stated_gender(word) and word.pos_ == "NOUN" and has_child(word, "poss") for word in beside)


def titles_of(name: Token) -> Iterator[Token]:
    """*President* in *President Ruth Dreifuss*."""
    for word in name.lefts:
        if word.dep_ in ("compound", "nmod"):
            yield word
            yield from titles_of(word) if word.pos_ == "PROPN" else ()


def _acting(governor: Token, noun: Token) -> Token | None:
    """Who acts *as* something: the subject, or the owner of the *career as* it."""
    while governor.pos_ not in ("VERB", "AUX") and governor.dep_ != "ROOT":
        if owner := next((word for word in governor.lefts if word.dep_ == "poss"), None):
            return owner
        governor = governor.head
    return _patient(governor, noun) if governor.lemma_ in _ACTING_AS else subject_of(governor)


def _patient(verb: Token, noun: Token) -> Token | None:
    objects = (word for word in verb.rights if word.dep_ == "dobj" and word != noun)
    return next(objects, None) or (subject_of(verb) if verb.tag_ == "VBN" else None)


def _is_a_name(noun: Token) -> bool:
    """Not a title in capitals, such as *the Director* or *Minister of Health*."""
    return noun.pos_ == "PROPN" and not any(
        word.dep_ in ("det", "poss") or word.lower_ in ("of", "for") for word in noun.children
    )


def _is_listed(noun: Token) -> bool:
    """*Anna, her lawyer and a friend* are three."""
    return noun.dep_ == "appos" and any(word.dep_ == "poss" for word in noun.lefts)
