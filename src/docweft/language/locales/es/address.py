"""Tú and usted. The formal forms are those of the third person, so only the source tells them apart."""

from collections.abc import Iterator

from spacy.tokens import Token

from docweft.formats.cast import Formality
from docweft.language.address import Appeal, Use, use
from docweft.language.inflection import verbs
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales.es.enclitics import split_clitics, with_clitics
from docweft.language.pairs import Pair

_OWNED = {"tu": "su", "tus": "sus", **{f"tuy{end}": f"suy{end}" for end in ("o", "a", "os", "as")}}
_TO_USTED = {"tú": "usted", "ti": "usted", "contigo": "con usted", **_OWNED}
_TO_USTEDES = {
    **dict.fromkeys(("vosotros", "vosotras"), "ustedes"),
    **dict.fromkeys(("vuestro", "vuestra"), "su"),
    **dict.fromkeys(("vuestros", "vuestras"), "sus"),
}
_TO_TU = {formal: informal for informal, formal in _OWNED.items()}
_OBJECTS = frozenset({"lo", "la", "los", "las"})
_OPENERS = word_set("y e o u pero luego después entonces ahora favor solo simplemente también")
_SHORT_COMMANDS = frozenset({"ve", "di", "da", "dé", "haz", "pon", "ten", "ven", "sal"})
_NEGATIONS = frozenset({"no", "nunca", "jamás", "ni", "tampoco"})
# What English does with *you* as subject, these do with the thing as subject.
_IMPERSONAL = word_set(
    """gustar encantar importar interesar apetecer faltar doler parecer convenir bastar tocar ocurrir"""
)


def uses(pair: Pair, appeal: Appeal) -> list[Use]:
    return _Sentence(pair, appeal).uses()


class _Sentence:
    def __init__(self, pair: Pair, appeal: Appeal) -> None:
        self._pair, self._appeal, self._doc = pair, appeal, pair.target
        self._rules = romance_rules("es")
        self._entry = self._rules.vocabulary.entry
        self._words = [token.lower_ for token in pair.target] + [""]
        self._parts = [self._split(token) for token in pair.target]
        self._verbs = {token.i: found for token in self._doc if (found := self._addressing_verb(token))}

    def uses(self) -> list[Use]:
        found = [one for token in self._doc for one in self._word(token)]
        # Beside "tú", what looks formal is more often a noun or of someone else: "le echas la culpa".
        is_beside_tu = any(one.form == "informal" for one in found) and "usted" not in self._words
        if is_beside_tu or not self._is_plainly_formal([one for one in found if one.form == "formal"]):
            found = [one._replace(firm=False) if one.form == "formal" else one for one in found]
        is_impersonal = any(self._entry(word).is_form_of(_IMPERSONAL) for word in self._words)
        if self._appeal.unmatched(found) <= is_impersonal:
            return found
        # A verb was missed, or turned another way. Only an informal statement is too plain to miss.
        return [
            one._replace(firm=False) if one.form == "formal" or self._appeal.commands else one
            for one in found
        ]

    def _is_plainly_formal(self, formal: list[Use]) -> bool:
        """Without *usted* or a command, *se*, *le*, *su* and *fue que* may be of anyone, or of several."""
        if self._appeal.commands or any(one.token.lower_ in ("usted", "ud.", "vd.") for one in formal):
            return True
        verbs = [one.token for one in formal if one.is_verb]
        is_cleft = any(self._words[verb.i + 1] == "que" and verb.lemma_ == "ser" for verb in verbs)
        words = {one.token.lower_ for one in formal}
        is_anyones = "se" in words or ("le" in words and "su" not in words)
        return (bool(verbs) or "su" in words) and not is_cleft and not is_anyones

    def _split(self, token: Token) -> tuple[str, list[str]]:
        """A word of its own stays whole, but for the likes of *vete* and *dime* in a command."""
        verb, clitics = split_clitics(token.lower_, self._rules.vocabulary)
        is_short_command = verb in _SHORT_COMMANDS and self._appeal.is_ordered_by(self._pair, token)
        return (
            (verb, clitics) if is_short_command or not self._entry(token.lower_).known else (token.lower_, [])
        )

    def _word(self, token: Token) -> Iterator[Use]:
        word, index = token.lower_, token.i
        if index in self._verbs or self._parts[index][1]:
            yield from self._verb(token)
        elif word in _TO_USTED or word in _TO_USTEDES:
            yield use(token, "informal", (_TO_USTED | _TO_USTEDES)[word], plural=word in _TO_USTEDES)
        elif word in ("usted", "ud.", "vd."):
            yield self._usted(token)
        elif word == "ustedes":
            yield use(token, "formal", None, plural=True)
        elif word in _TO_TU and self._renders(token, self._appeal.possessives):
            yield use(token, "formal", _TO_TU[word])
        elif word in self._rules.language.clitics:
            verb = index + 1 + (self._words[index + 1] in self._rules.language.clitics)
            if other := self._clitic(token, word, self._words[index + 1], verb):
                yield use(token, "informal" if word in ("te", "os") else "formal", other, plural=word == "os")

    def _usted(self, token: Token) -> Use:
        before = self._words[token.i - 1]
        if before == "con":
            return Use(token, "formal", {token.i - 1: self._doc[token.i - 1].text + "tigo", token.i: ""})
        is_governed = before in self._rules.language.prepositions - {"entre", "según"}
        return use(token, "formal", "ti" if is_governed else "tú")

    def _verb(self, token: Token) -> Iterator[Use]:
        verb, clitics = self._parts[token.i]
        form, new, firm = self._verbs.get(token.i, (None, verb, True))
        others = [
            self._clitic(token, clitic, following, token.i)
            for clitic, following in zip(clitics, [*clitics[1:], ""], strict=False)
        ]
        if form or any(others):
            is_informal = any(clitic in ("te", "os") for clitic in clitics)
            attached = [other or clitic for other, clitic in zip(others, clitics, strict=True)]
            plural = "os" in clitics or any(slot[1:] == "2p" for _, slot in self._entry(verb).verbs)
            form = form or ("informal" if is_informal else "formal")
            # On a verb that was not understood, *te* may be reflexive or not: *conéctate*.
            is_known = token.i in self._verbs or self._is_nonfinite(token)
            found = use(
                token,
                form,
                with_clitics(new, attached) if new and is_known else None,
                plural=plural,
                firm=firm,
            )
            yield found._replace(is_verb=token.i in self._verbs, plural=plural or new is None)

    def _clitic(self, token: Token, clitic: str, following: str, verb: int) -> str | None:
        """The clitic in the other form of address; None if it is not of the addressee."""
        is_reflexive = self._finite_verb(verb) in self._verbs
        if clitic in ("te", "os"):
            follows_se = self._words[token.i - 1] == "se"
            return (
                "se"
                if (is_reflexive and not follows_se) or following in _OBJECTS
                else "le"
                if clitic == "te"
                else "les"
            )
        if clitic == "se" and is_reflexive:
            return None if following in _OBJECTS and self._has_recipient(verb) else "te"
        if is_reflexive or verb >= len(self._doc) or not self._entry(self._parts[verb][0]).verbs:
            return None
        if clitic == "le" or (clitic == "se" and following in _OBJECTS):
            is_you = bool(self._appeal.objects) or self._entry(self._words[verb]).is_form_of(_IMPERSONAL)
            is_you = (
                not self._has_person_object()
                if is_you
                else bool(self._appeal.pronouns) and not self._has_recipient(verb)
            )
            return "te" if is_you or self._is_aligned_to_you(token) else None
        is_object = (
            clitic in ("lo", "la") and token.pos_ != "DET" and self._words[token.i - 1] not in ("se", "le")
        )
        return "te" if is_object and self._is_aligned_to_you(token) and self._appeal.objects else None

    def _finite_verb(self, index: int) -> int:
        """The verb whose subject an infinitive or gerund shares: *puede* for *puede sentarse*."""
        while 0 < index < len(self._doc) and index not in self._verbs:
            slots = {slot for _, slot in self._entry(self._parts[index][0]).verbs}
            if not (slots & {"W", "G"} or self._words[index] in ("a", "de", "que", "usted", "tú")):
                break
            index -= 1
        return index

    def _addressing_verb(self, token: Token) -> tuple[Formality, str | None, bool] | None:
        """Its form of address, the verb in the other form, and whether that is firm."""
        word = self._parts[token.i][0]
        slots = [(lemma, slot) for lemma, slot in self._entry(word).verbs if slot[1:2] in ("2", "3")]
        if own := [{"te": "2", "se": "3"}.get(clitic) for clitic in self._parts[token.i][1][:1]]:
            slots = [one for one in slots if one[1][1] == own[0]] or slots  # siéntate, siéntase
        if not slots or not self._may_be_verb(token):
            return None
        slots.sort(key=lambda one: one[0] != self._lemma(token))
        start = self._start(token.i)
        is_negated = self._words[start - 1] in _NEGATIONS
        # *Puede preparar...* often renders a command, but is none.
        if self._is_command(token, start - is_negated) and not self._entry(word).is_form_of(
            ("poder", "deber")
        ):
            changes = {"S2s": "S3s", "S2p": "S3p", "S3s": "S2s"} if is_negated else {}
            changes = changes or {"Y2s": "Y3s", "Y2p": "Y3p", "Y3s": "Y2s"}
            if found := self._changed(token, slots, changes):
                return found
        second = {slot: slot[0] + "3" + slot[2] for _, slot in slots if slot[1] == "2" and slot[0] != "Y"}
        if second and self._appeal.pronouns:
            return self._changed(token, slots, second)
        third = {slot: slot[0] + "2s" for _, slot in slots if slot[1:] == "3s" and slot[0] != "Y"}
        if "te" in self._words[start : token.i]:
            return None
        if not self._has_usted(token, start) and not self._is_command(token, start - is_negated):
            return None
        is_plural = any(slot[1:] == "3p" for _, slot in slots)
        if is_plural:
            return (
                ("formal", None, True)
                if any(word.pos_ != "PRON" for word in self._pair.sources_of(token))
                else None
            )
        return self._changed(token, slots, third) if self._has_usted(token, start) else None

    def _lemma(self, token: Token) -> str:
        """The tagger's, except for *ve*, which is both *go* and *see*."""
        goes = any(word.lemma_.lower() in ("go", "leave") for word in self._pair.source)
        return ("ir" if goes else "ver") if self._parts[token.i][0] == "ve" else token.lemma_.split(" ")[0]

    def _changed(
        self, token: Token, slots: list[tuple[str, str]], changes: dict[str, str]
    ) -> tuple[Formality, str | None, bool] | None:
        fitting = [(lemma, slot) for lemma, slot in slots if slot in changes]
        if not fitting:
            return None
        lemma, slot = fitting[0]
        # *Cree* is an order to a friend to believe, or to a stranger to create.
        firm = len({one[1][1] for one in fitting}) == 1 or lemma == self._lemma(token)
        form: Formality = "informal" if slot[1] == "2" else "formal"
        return form, verbs.verb_form(self._rules.lexicon, lemma, changes[slot]), firm

    def _may_be_verb(self, token: Token) -> bool:
        language, before = self._rules.language, self._words[token.i - 1]
        entry = self._entry(token.lower_)
        if (
            token.lower_ in language.prepositions
            or token.lower_ in language.determiners
            or token.lower_ == "como"
        ):
            return False
        if not (entry.noun or entry.adjective):
            return True
        is_in_phrase = before in language.prepositions or before in language.determiners.keys() - _OBJECTS
        renders_verb = any(word.pos_ in ("VERB", "AUX") for word in self._pair.sources_of(token))
        renders_verb |= self._appeal.is_ordered_by(self._pair, token)
        return not is_in_phrase and (token.pos_ in ("VERB", "AUX") or renders_verb)

    def _is_command(self, token: Token, start: int) -> bool:
        opens = not start or self._doc[start - 1].is_punct or self._words[start - 1] in _OPENERS
        takes_place = start == token.i or self._words[start - 1 + (start < token.i)] in _NEGATIONS
        return opens and takes_place and self._appeal.is_ordered_by(self._pair, token)

    def _has_usted(self, verb: Token, start: int) -> bool:
        """Whether a verb in the third person has the addressee as its subject."""
        negated = self._words[start - 1] in _NEGATIONS
        before, entry = start - 1 - negated, self._entry(verb.lower_)
        clitics = self._words[start : verb.i]
        if clitics[-1:] in (["le"], ["te"]) and (entry.is_form_of(_IMPERSONAL) or clitics[0] == "se"):
            return False
        if self._words[verb.i + 1] == "usted" or (
            self._words[before] == "usted"
            and self._words[before - 1] not in self._rules.language.prepositions
        ):
            return True
        is_impersonal = verb.lower_ in ("hay", "hace")
        is_impersonal |= "se" in self._words[start : verb.i] and entry.is_form_of(self._rules.language.modals)
        clause = verb.head if verb.dep_ in ("aux", "cop") else verb
        has_subject = any(
            word.dep_ in ("nsubj", "csubj") and word.lower_ not in ("usted", "qué") and word.i < verb.i
            for word in clause.children
        )
        if is_impersonal or has_subject:
            return False
        helped = [verb, *(word for word in self._doc[verb.i + 1 : verb.i + 3] if self._is_nonfinite(word))]
        sources = [source for word in helped for source in self._pair.sources_of(word)]
        # *Le ruego que firme*: the English has *you* as the object of the verb before.
        is_asked = self._words[before] == "que" and any(slot[0] in "ST" for _, slot in entry.verbs)
        askers = [word.head for word in self._appeal.objects if is_asked]
        return any(_is_said_of(one, self._appeal.subjects) or one.head in askers for one in sources)

    def _is_nonfinite(self, token: Token) -> bool:
        return any(slot[0] in "WGK" for _, slot in self._entry(self._parts[token.i][0]).verbs)

    def _start(self, verb: int) -> int:
        """Where the clitics before a verb begin."""
        while verb and self._words[verb - 1] in self._rules.language.clitics - _NEGATIONS:
            verb -= 1
        return verb

    def _renders(self, token: Token, possessives: list[Token]) -> bool:
        owned = [word for noun in self._doc[token.i : token.i + 3] for word in self._pair.sources_of(noun)]
        is_aligned = any(
            word in possessives or any(one.head == word for one in possessives) for word in owned
        )
        is_only_owner = not any(
            word.tag_ in ("PRP$", "POS") and word not in possessives for word in self._pair.source
        )
        return bool(possessives) and (is_aligned or is_only_owner)

    def _is_aligned_to_you(self, token: Token) -> bool:
        return any(word.lower_ == "you" for word in self._pair.sources_of(token))

    def _has_recipient(self, verb: int) -> bool:
        return self._has_person_object() or not {"a", "al"}.isdisjoint(self._words[verb:])

    def _has_person_object(self) -> bool:
        return any(word.lower_ in ("him", "her", "them") and word.tag_ == "PRP" for word in self._pair.source)


def _is_said_of(word: Token, subjects: list[Token]) -> bool:
    if word in subjects:
        return True
    verb = word.head if word.dep_ in ("aux", "auxpass", "neg") else word
    while verb.dep_ == "conj" and not any(child.dep_.startswith("nsubj") for child in verb.lefts):
        verb = verb.head
    return any(subject.head == verb for subject in subjects)
