"""The constructions that tell what an *it* is doing. The first four with *be* are Novák et al.'s (2013)."""

from spacy.tokens import Token

from docweft.language.inflection.lexicon import word_set
from docweft.language.pairs import has_child

_LINKING = frozenset({"be", "become", "seem", "appear", "look", "feel", "sound", "get", "remain", "prove"})
_CLAUSES = ("ccomp", "xcomp", "csubj")
_WEATHER_VERBS = frozenset({"rain", "snow", "hail", "drizzle", "pour", "thunder", "sleet"})
_AMBIENT = word_set(
    """late early dark sunny windy cloudy rainy foggy stormy chilly time noon midnight o'clock morning
    afternoon evening night day summer winter spring autumn monday tuesday wednesday thursday friday
    saturday sunday"""
)
_OUTDOORS = frozenset({"outside", "today", "tonight", "here", "there", "outdoors"})
_TEMPERATURE = frozenset({"cold", "hot", "warm", "cool", "freezing", "quiet", "light"})
_IDEA_VERBS = word_set(
    """do know say mean doubt guess think admit deny regret suppose hope understand forget explain prove"""
)
_EVENT_VERBS = frozenset({"happen", "matter", "depend", "mean", "seem", "hurt", "turn", "take"})
_EXPERIENCERS = frozenset({"me", "us", "you", "him", "her", "everyone", "everybody", "nobody"})

CONSTRUCTIONS = (
    "nominal predicate",
    "adjectival predicate",
    "adjective and clause",
    "cleft",
    "extraposed",
    "gap in the clause",
    "ambient",
    "object before a clause",
    "object of thought",
    "subject of an event",
    "judgement",
    "passive",
)
EMPTY = frozenset({"adjective and clause", "cleft", "extraposed", "ambient", "object before a clause"})
"""Those in which *it* stands for no noun."""
_JUDGEMENTS = word_set(
    """true fine okay ok possible impossible right wrong important necessary easy hard difficult funny
    strange weird obvious clear fair over worth enough"""
)


def predicate_of(subject: Token) -> Token | None:
    """*old* in *it is old*."""
    return next((word for word in subject.head.rights if word.dep_ in ("acomp", "attr", "oprd")), None)


def constructions(pronoun: Token) -> set[str]:
    verb = pronoun.head
    if pronoun.dep_ == "dobj":
        return _as_object(pronoun)
    if pronoun.dep_ not in ("nsubj", "nsubjpass", "expl"):
        return set()
    while verb.lemma_ in ("go", "start", "begin", "stop", "keep", "have", "use") and (
        inner := next((word for word in verb.rights if word.dep_ == "xcomp"), None)
    ):
        verb = inner
    predicate = next((word for word in verb.rights if word.dep_ in ("acomp", "attr", "oprd")), None)
    clauses = [
        word
        for word in (*verb.rights, *(predicate.rights if predicate else ()))
        if word.dep_ in _CLAUSES or (word.dep_ in ("relcl", "advcl", "acl") and _completes(word))
    ]
    found = {"passive"} if pronoun.dep_ == "nsubjpass" else set()
    if verb.lemma_ in _WEATHER_VERBS or (predicate and _is_ambient(predicate)):
        found.add("ambient")
    if verb.lemma_ in _EVENT_VERBS or any(word.lower_ in _EXPERIENCERS for word in verb.rights):
        found.add("subject of an event")
    if verb.dep_ == "ccomp" and verb.head.lemma_ in ("make", "find", "consider") and clauses:
        found.add("object before a clause")
    if verb.lemma_ in _LINKING and predicate:
        found |= _with_predicate(predicate, clauses)
    elif clauses and _takes_empty_subject(verb, clauses[0]):
        found.add("extraposed")
    return found


def _as_object(pronoun: Token) -> set[str]:
    later = {word.dep_ for word in pronoun.head.rights if word.i > pronoun.i}
    if "ccomp" in later or ("oprd" in later and "xcomp" in later):
        return {"object before a clause"}
    return {"object of thought"} if pronoun.head.lemma_ in _IDEA_VERBS else set()


def _with_predicate(predicate: Token, clauses: list[Token]) -> set[str]:
    is_finite = any(clause.tag_ != "VB" or has_child(clause, "nsubj") for clause in clauses)
    if predicate.pos_ not in ("ADJ", "VERB", "ADV"):
        is_cleft = is_finite and any(clause.dep_ in ("relcl", "ccomp") for clause in clauses)
        return {"nominal predicate", *(["cleft"] if is_cleft else ["extraposed"] if clauses else [])}
    if not clauses:
        return {"adjectival predicate", *(["judgement"] if predicate.lower_ in _JUDGEMENTS else [])}
    if is_finite:
        return {"adjective and clause"}
    # *It is easy to use* is said of a thing; *it is easy to use a map* is not.
    has_gap = not any(word.dep_ not in ("punct", "advmod", "prt") for word in clauses[0].rights)
    return {"gap in the clause" if has_gap else "extraposed"}


def _completes(clause: Token) -> bool:
    """A relative clause, an infinitive or a that-clause, rather than one of time or cause."""
    marks = {word.lower_ for word in clause.lefts if word.dep_ in ("mark", "aux")}
    return clause.dep_ == "relcl" or bool(marks & {"that", "whether"}) or {"for", "to"} <= marks


def _takes_empty_subject(verb: Token, clause: Token) -> bool:
    is_finite = clause.dep_ != "xcomp"
    if verb.lemma_ in ("seem", "appear", "turn", "follow", "happen", "look") or has_child(verb, "auxpass"):
        return is_finite
    return verb.lemma_ in ("be", "take", "cost", "matter", "hurt", "help", "pay", "make")


def _is_ambient(predicate: Token) -> bool:
    if predicate.lower_ in _AMBIENT or predicate.like_num:
        return True
    around = (word.lower_ for word in predicate.head.subtree)
    return predicate.lower_ in _TEMPERATURE and any(word in _OUTDOORS for word in around)
