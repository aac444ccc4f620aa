"""Tu and vous."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from docweft.formats.cast import Formality
from docweft.language.address import Appeal, Use, doubting_if_incomplete, use
from docweft.language.inflection import verbs
from docweft.language.inflection.cells import FEMININE, MASCULINE, PLURAL, SINGULAR, form_in, genders_of
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.rewriting import cased_like, plain
from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales.fr.elision import elides
from docweft.language.pairs import Pair

_TO_VOUS = {"te": "vous", "t'": "vous", "toi": "vous", "toi-même": "vous-même", "ta": "votre", "tes": "vos"}
_YOURS = {"tien": "vôtre", "tienne": "vôtre", "tiens": "vôtres", "tiennes": "vôtres"}
_CLITICS = word_set("ne n' me m' te t' se s' nous vous le la l' les lui leur y en")
_SUBJECTS = word_set("je j' tu il elle on ils elles ce c' ça cela")
_JOINED = re.compile(r"(?<=\w\w)(-(?:tu|vous|toi|moi|nous|les?|la|lui|leur|en|y))$")
_LINKS = word_set("et ou puis mais alors ensuite sinon donc plaît maintenant")
_WANT_SUBJUNCTIVE = word_set(
    """falloir vouloir aimer souhaiter préférer attendre exiger demander suggérer recommander pour afin
    avant sans bien moins condition important essentiel nécessaire possible temps content heureux peur
    ce besoin"""
)


def uses(pair: Pair, appeal: Appeal) -> list[Use]:
    return doubting_if_incomplete(list(_Sentence(pair, appeal).uses()), appeal)


class _Sentence:
    def __init__(self, pair: Pair, appeal: Appeal) -> None:
        self._pair, self._appeal, self._doc = pair, appeal, pair.target
        self._rules = romance_rules("fr")
        # The tokeniser leaves some pronouns on their verb: *bois-tu*, *mets-les*.
        parts = [_JOINED.split(plain(token.lower_).strip("-")) for token in pair.target]
        self._words = [word for word, *_ in parts] + [""]
        self._tails = ["".join(rest) for _, *rest in parts]

    def uses(self) -> Iterator[Use]:
        subject = ""
        for token, word in zip(self._doc, self._words, strict=False):
            if word in _SUBJECTS or word in (".", "?", "!", ";"):
                subject = word
            if word == "vous":
                yield from self._vous(token)
            elif word == "tu" and self._verb_of(token.i, "2s") is not None:
                yield use(token, "informal", _keeping_hyphen(token, "vous"))
            elif word in _TO_VOUS and not (word == "t'" and self._words[token.i + 1] in ("il", "elle", "on")):
                yield use(token, "informal", _keeping_hyphen(token, _TO_VOUS[word]))
            elif self._slots(token.i, "2p") and self._is_verb(token):
                yield from self._plural_verb(token)
            else:
                yield from self._possessive(token, word) or self._singular_verb(token, subject)

    def _vous(self, token: Token) -> Iterator[Use]:
        index, before = token.i, self._words[token.i - 1]
        host = self._host(index)
        if host is not None:
            if self._slots(host, "2p") and self._is_verb(self._doc[host]):
                yield use(token, "formal", _keeping_hyphen(token, "toi" if self._is_command(host) else "tu"))
        elif self._is_subject(index):
            yield use(token, "formal", "tu")
        else:
            following = self._rules.vocabulary.entry(self._words[self._past_clitics(index + 1)])
            is_clitic = following.finite or following.infinitive or self._words[index + 1].endswith("ant")
            # *Pour vous aider* has a clitic, and *pour vous est* has none.
            is_stressed = (
                before in self._rules.language.prepositions and following.finite and not following.infinitive
            )
            yield use(token, "formal", "te" if is_clitic and not is_stressed else "toi")

    def _possessive(self, token: Token, word: str) -> list[Use]:
        before = self._words[token.i - 1]
        if word == "ton":
            is_noun = before in self._rules.language.determiners and before not in ("de", "tout")
            is_noun |= token.pos_ == "NOUN" and not self._appeal.possessives
            return [] if is_noun else [use(token, "informal", "votre")]
        if word in _YOURS and before in self._rules.language.articles:
            return [use(token, "informal", _YOURS[word])]
        if word == "vôtre":
            return [use(token, "formal", "tienne" if before == "la" else "tien")]
        if word == "votre":
            return [use(token, "formal", self._your(token.i + 1))]
        others = {"vos": "tes", "vous-même": "toi-même", "vôtres": None}
        return [use(token, "formal", others[word])] if word in others else []

    def _your(self, index: int) -> str | None:
        if elides(self._words[index]):
            return "ton"
        cells = SINGULAR
        for word in self._words[index : index + 3]:
            entry = self._rules.vocabulary.entry(word)
            guess = entry.noun | entry.adjective or self._rules.vocabulary.guessed_noun(word)
            cells &= guess if word.isalpha() else cells
            is_before_noun = entry.adjective_lemma in self._rules.language.prenominal or not word.isalpha()
            if not is_before_noun:
                return (
                    "ton" if (cells & entry.noun or cells) & MASCULINE else "ta" if cells & FEMININE else None
                )
        return None

    def _plural_verb(self, token: Token) -> Iterator[Use]:
        index = token.i
        if self._words[index] == "veuillez":
            yield self._request(token)
            return
        form = self._conjugated(index, "2p", "2s")
        if form and self._is_command(index) and self._words[index + 1] in ("y", "en"):
            form = form.removesuffix("s") + "s"  # vas-y
        found = self._verb(token, "formal", form)
        for word in self._rules.predicates(token) if found.words else ():
            if not word.cells & SINGULAR and found.words:
                singular = form_in(word.paradigm, genders_of(word.cells) & SINGULAR)
                found.words[word.index] = cased_like(singular or "", self._doc[word.index].text)
                found = found._replace(
                    plural=bool(word.cells & PLURAL), words=found.words if singular else None
                )
        yield found

    def _verb(self, token: Token, form: Formality, other: str | None) -> Use:
        tail = self._tails[token.i]
        informal = "-toi" if self._is_command(token.i) else "-tu"
        tail = {"-tu": "-vous", "-toi": "-vous", "-vous": informal}.get(tail, tail)
        return use(token, form, other and other + tail)._replace(is_verb=True)

    def _request(self, token: Token) -> Use:
        """Nobody says *veuille*."""
        verb, rest = self._words[token.i + 1], self._words[token.i + 2 :]
        form = verbs.verb_form(self._rules.lexicon, verb, "Y2s")
        if form and not _LINKS.intersection(rest):
            return Use(token, "formal", {token.i: cased_like(form, token.text), token.i + 1: ""})
        return use(token, "formal", "merci de")

    def _singular_verb(self, token: Token, subject: str) -> list[Use]:
        index = token.i
        if not self._slots(index, "2s") or self._words[index] in _CLITICS or self._words[index] in _LINKS:
            return []
        before = self._before_clitics(index)
        is_tied = (self._words[before] == "tu" and self._host(before) is None) or self._host_of_pronoun(
            index, "tu"
        )
        is_tied |= self._words[before] == "qui" and self._words[before - 1] == "toi"
        is_next = subject == "tu" and self._words[before] in _LINKS | {","} and token.pos_ in ("VERB", "AUX")
        if is_tied or (is_next and any(slot[0] != "Y" for _, slot in self._slots(index, "2s"))):
            return [self._verb(token, "informal", self._conjugated(index, "2s", "2p"))]
        is_ordered = self._appeal.is_ordered_by(self._pair, token) or bool(self._tails[index])
        is_noun = self._words[index + 1] in ("de", "d'", "du") and token.pos_ == "NOUN"
        if is_ordered and not is_noun and self._is_command(index):
            return [self._verb(token, "informal", self._conjugated(index, "2s", "2p"))]
        return []

    def _conjugated(self, index: int, person: str, wanted: str) -> str | None:
        slots = self._slots(index, person)
        tenses = "Y" if self._is_command(index) else "SPIFCJ" if self._is_subjunctive(index) else "PIFCSJ"
        lemma = self._doc[index].lemma_
        ranked = [
            (tenses.find(slot[0]), verb != lemma, verb, slot) for verb, slot in slots if slot[0] in tenses
        ]
        if not ranked:
            return None
        *_, verb, slot = min(ranked)
        return verbs.verb_form(self._rules.lexicon, verb, slot[0] + wanted)

    def _is_subjunctive(self, index: int) -> bool:
        start = self._before_clitics(index)
        start -= self._words[start] == "tu"
        if (
            start < 1
            or self._words[start] not in ("que", "qu'")
            or self._words[start - 2 : start] == ["est", "ce"]
        ):
            return False
        before = [word for word in self._words[max(start - 2, 0) : start] if word != "pas"][-1:]
        lemmas = {lemma for word in before for lemma in (word, *self._rules.lemmas(word))}
        return bool(lemmas & _WANT_SUBJUNCTIVE) and (before != ["ce"] or self._words[start - 2] == "à")

    def _is_command(self, index: int) -> bool:
        if not any(slot[0] == "Y" for _, slot in self._rules.vocabulary.entry(self._words[index]).verbs):
            return False
        before = self._before_clitics(index)
        opens = before < 0 or self._words[before] in _LINKS or self._doc[before].is_punct
        if not opens or any(self._is_subject(at) for at in range(before + 1, index)):
            return False
        if self._host_of_pronoun(index, "vous"):
            end = next((word for word in self._words[index:] if word in ("?", ".", "!")), "")
            return end != "?" and bool(self._appeal.commands)
        if self._words[before] in _LINKS | {","} and not self._appeal.commands:
            return not any(self._is_subject(at) or self._words[at] == "tu" for at in range(before))
        return not self._host_of_pronoun(index, "tu")

    def _is_subject(self, index: int) -> bool:
        """Whether this is a *vous* that has a verb of its own after it."""
        is_object = self._words[index - 1] in ("ne", "vous") or self._host(index) is not None
        return (
            self._words[index] == "vous"
            and not is_object
            and self._verb_of(index, "2p") is not None
            and not (self._host_of_pronoun(self._past_clitics(index + 1), "vous"))
        )

    def _verb_of(self, pronoun: int, person: str) -> int | None:
        host = self._host(pronoun)
        verb = self._past_clitics(pronoun + 1) if host is None else host
        return verb if self._slots(verb, person) else None

    def _host(self, index: int) -> int | None:
        """The word that a pronoun is joined to by a hyphen."""
        if self._doc[index].text.startswith("-"):
            return index - 1
        is_joined = index > 1 and self._doc[index - 1].text == "-" and not self._doc[index - 2].whitespace_
        return index - 2 if is_joined else None

    def _host_of_pronoun(self, verb: int, pronoun: str) -> bool:
        near = range(verb + 1, min(verb + 3, len(self._doc)))
        return self._tails[verb : verb + 1] == [f"-{pronoun}"] or any(
            self._words[at] == pronoun and self._host(at) == verb for at in near
        )

    def _is_verb(self, token: Token) -> bool:
        """Not *un rendez-vous*, nor *les sommes dites*."""
        word, before = self._words[token.i], self._words[token.i - 1]
        is_noun = word == "rendez" and (
            before in self._rules.language.determiners or not self._appeal.commands
        )
        is_participle = not word.endswith("ez") and word != "êtes" and token.pos_ not in ("VERB", "AUX")
        is_tied = (
            self._tails[token.i] == "-vous"
            or "vous" in self._words[self._before_clitics(token.i) + 1 : token.i + 3]
        )
        return (
            not (is_noun and before != "vous")
            and (is_tied or self._is_command(token.i) or not is_participle)
            and (word.endswith("ez") or is_tied or self._is_command(token.i))
        )

    def _slots(self, index: int, person: str) -> list[tuple[str, str]]:
        return [one for one in self._rules.vocabulary.entry(self._words[index]).verbs if one[1][1:] == person]

    def _past_clitics(self, index: int) -> int:
        while self._words[index] in _CLITICS:
            index += 1
        return index

    def _before_clitics(self, index: int) -> int:
        index -= 1
        while index >= 0 and self._words[index] in _CLITICS:
            index -= 1
        return index


def _keeping_hyphen(token: Token, word: str) -> str:
    return "-" + word if token.text.startswith("-") else word
