"""What stands between a likely agreement fault and an edit that is made unasked.

The model says how much a mismatch looks like a fault. An edit needs more: the noun must be the word that the
word list takes it for, and each accused word must belong to it. Every rule here, and in the two modules for
the languages, names another reading under which the text is right, and holds until the source or the
word's place rules that out. With no source at all, the tagger and the parser stand in for it.
"""

from docweft.discourse.agreement import german_doubts, romance_doubts
from docweft.discourse.agreement.mismatch import Mismatch
from docweft.discourse.agreement.source import has_source, source_noun, source_number
from docweft.language.inflection.cells import ANY, PLURAL, SINGULAR, numbers_of
from docweft.language.inflection.phrases import Dependent
from docweft.language.inflection.rewriting import is_glued, unaccented

_DESPITE_RIVALS = 2.5
_OWNING_NOTHING = frozenset({"que", "qui", "se", "s'", "s’", "sich"})


def reason_to_doubt(mismatch: Mismatch) -> str | None:
    """Why the text may be right as it stands."""
    language = german_doubts if mismatch.grammar.rules.has_cases else romance_doubts
    if language.is_other_noun(mismatch) or _is_loan_or_title(mismatch):
        return "the noun may be a name, a loan or another word"
    for word in mismatch.accused:
        if _renders_other_class(mismatch, word) or language.is_other_class(mismatch, word):
            return "it may be another kind of word here"
        if _has_other_owner(mismatch, word) or language.has_other_owner(mismatch, word):
            return "it may belong to another word"
    return None


def is_only_mending(mismatch: Mismatch) -> bool:
    """Whether the edit gives the whole phrase the one form that it should have."""
    pair, phrase, diagnosis = mismatch.pair, mismatch.phrase, mismatch.diagnosis
    bound = [
        word
        for word in phrase.dependents
        if word.role == "determiner" or (word.firm and not word.rivals and not word.loose)
    ]
    is_whole = all(word.cells & diagnosis.cell or word in diagnosis.wrong for word in bound)
    is_guessed = any(
        word.role != "determiner" and not mismatch.grammar.is_word(diagnosis.words.get(word.index, ""))
        for word in diagnosis.wrong
    )
    if is_guessed or not (diagnosis.clear and is_whole):
        return False
    number = source_number(pair, phrase.head)
    if mismatch.grammar.rules.has_cases:
        return bool(number & diagnosis.cell) and not german_doubts.has_other_mending(mismatch)
    if diagnosis.noun_is_wrong:
        # A plural that is not simply an ending, as of "superávit", is seldom the only one in use.
        old, new = sorted((mismatch.noun.text, diagnosis.words[phrase.head]), key=len)
        is_regular = new.startswith(old[:-1]) or mismatch.grammar.rules.is_native(old)
        return is_regular and bool(number & diagnosis.cell) and (number != ANY or not has_source(pair))
    own = (word for word in diagnosis.accused if word.role in ("determiner", "adjective"))
    return bool(number & diagnosis.cell) or all(word.cells & numbers_of(diagnosis.cell) for word in own)


def _is_loan_or_title(mismatch: Mismatch) -> bool:
    """Such a noun has whatever gender and number its writer gives it."""
    noun, phrase, pair = mismatch.noun, mismatch.phrase, mismatch.pair
    if noun.pos_ == "PRON" and phrase.first == phrase.head and phrase.firm:
        return False
    determiners = mismatch.determiners
    if phrase.firm and determiners and not any(word in mismatch.accused for word in determiners):
        return False
    is_quoted = any(token.is_quote for token in pair.target[phrase.first : noun.i])
    if is_quoted or noun.is_upper or is_glued(pair.target.text, noun.idx, noun.idx + len(noun)):
        return True
    spelling = unaccented(noun.lower_).rpartition("-")[2]
    spellings = (spelling, spelling + "s")
    is_copied = any(token.lower_ in spellings for token in pair.source)
    may_be_foreign = has_source(pair) and (is_copied or (phrase.name and mismatch.source_noun is None))
    return (may_be_foreign or not phrase.firm) and not mismatch.grammar.rules.is_native(noun.text)


def _renders_other_class(mismatch: Mismatch, word: Dependent) -> bool:
    """*Aquí esta papá*: what looks like a determiner translates a verb or a pronoun."""
    sources = mismatch.sources(mismatch.token(word)) if word.role == "determiner" else []
    kinds = {"DET" if one.tag_.endswith("$") else one.pos_ for one in sources}
    return bool(kinds) and kinds <= {"VERB", "AUX", "PRON"}


def _has_other_owner(mismatch: Mismatch, word: Dependent) -> bool:
    pair, phrase = mismatch.pair, mismatch.phrase
    if word.role == "determiner" or (word.role == "adjective" and word.index < phrase.head):
        return False
    if not word.cells & SINGULAR and not phrase.cells & PLURAL and _is_listed_in_source(mismatch):
        return True
    if word.rivals:
        return not _is_won_from_rivals(mismatch, word)
    tied = (one for one in (word, *phrase.dependents) if _share_an_owner(one, word))
    if any(mismatch.is_confirmed(one) for one in tied):
        return False
    if not has_source(pair):
        return word not in phrase.dependents
    # Unconfirmed, the noun must be the only one in reach that the word could go with.
    is_bound = word.role != "adjective" and word.firm and not word.loose
    reach = pair.target[phrase.last + 1 if is_bound else 0 : word.index]
    return word not in phrase.dependents or any(
        _could_own(mismatch, token.i, word) for token in reach if not phrase.first <= token.i <= phrase.last
    )


def _is_won_from_rivals(mismatch: Mismatch, word: Dependent) -> bool:
    """In *les importations de bois illégales* the bare noun may be part of a term."""
    is_plain = bool(mismatch.determiners) or mismatch.margin >= _DESPITE_RIVALS
    # "forces de l'ordre" is one thing in the source, so the source cannot choose between its nouns.
    rivals = [source_noun(mismatch.pair, index) for index in word.rivals[:1] if has_source(mismatch.pair)]
    is_apart = all(rival is not None and rival != mismatch.source_noun for rival in rivals)
    return word.role == "adjective" and is_plain and is_apart and mismatch.is_confirmed(word)


def _is_listed_in_source(mismatch: Mismatch) -> bool:
    """*Tant la Commission que le Conseil étaient prêts.*"""
    return mismatch.source_noun is not None and bool(mismatch.source_noun.conjuncts)


def _share_an_owner(one: Dependent, other: Dependent) -> bool:
    return one is other or ({one.role, other.role} == {"verb", "predicate"} and one.loose == other.loose)


def _could_own(mismatch: Mismatch, index: int, word: Dependent) -> bool:
    token = mismatch.pair.target[index]
    cells = mismatch.grammar.word_cells(token.text)
    if token.pos_ == "PRON":
        return bool((cells.determiner or ANY) & word.cells) and token.lower_ not in _OWNING_NOTHING
    return token.pos_ in ("NOUN", "PROPN") and bool((cells.noun or ANY) & word.cells)
