"""How French says a relation without its connective."""

from spacy.tokens import Span as Tokens

from docweft.document import Edit, Span
from docweft.language.inflection.conjugation import conjugated, finite_readings
from docweft.language.inflection.rewriting import cased_like, plain
from docweft.language.locales import locale_words
from docweft.language.pairs import span_of

_SIMULTANEOUS = frozenset({"pendant que", "lorsque", "quand", "alors que", "tandis que"})


def without(words: Tokens, span: Span, phrase: str, english: str, shares_subject: bool) -> tuple[Edit, ...]:
    """*Quand elle a regardé* stays; *pendant qu'elle mange* becomes *en mangeant*, if she is the subject."""
    if english not in ("while", "whilst", "when") or phrase not in _SIMULTANEOUS or not shares_subject:
        return ()
    target, at = words.doc, words.end
    subjects, clitics = (locale_words("fr", "connectives", key) for key in ("subjects", "clitics"))
    if at + 1 >= len(target) or plain(target[at].lower_) not in subjects:
        return ()
    verb = next((one for one in target[at + 1 :] if plain(one.lower_) not in clitics), None)
    readings = finite_readings(verb, "fr") if verb else []
    if verb is None or not readings or readings[0][0] in ("avoir", "être"):
        return ()
    gerund = conjugated("fr", readings[0][0], "G")
    opening = cased_like("en ", span.of(target.text)) + target.text[target[at + 1].idx : verb.idx]
    return (Edit(Span(span.start, span_of(verb).end), opening + gerund),) if gerund else ()
