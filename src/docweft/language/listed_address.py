"""Forms of address in a language that has only `address.toml`. The source tells who is *you*."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Token

from docweft.formats.cast import Formality
from docweft.language.address import Appeal, Use
from docweft.language.address_forms import Twin, has_a_verbs_ending, is_infinitive, lemma_of, twins_of
from docweft.language.inflection.rewriting import Rewrite, cased_like, is_glued, opens_sentence, plain
from docweft.language.locales import locale_table, locale_words
from docweft.language.pairs import Pair, said_of, span_of

_PRONOUNS = ("subjects", "objects", "possessives")


def listed_uses(pair: Pair, appeal: Appeal, language: str) -> list[Use]:
    return _Sentence(pair, appeal, language).uses()


def _is_cited(word: Token) -> bool:
    """*It means “you”.*"""
    return 0 < word.i < len(word.doc) - 1 and word.nbor(-1).is_quote and word.nbor().is_quote


def _has_another_subject(verb: Token, appeal: Appeal) -> bool:
    return any(one.dep_.startswith("nsubj") and one not in appeal.subjects for one in verb.children)


class _Sentence:
    def __init__(self, pair: Pair, appeal: Appeal, language: str) -> None:
        self._pair, self._appeal, self._language, self._doc = pair, appeal, language, pair.target
        self._table = locale_table(language, "address")
        self._words = [plain(token.lower_).rstrip(".") for token in self._doc] + [""]
        self._are_marked = bool(self._table.get("verbs_are_marked"))
        self._roles = dict(zip(_PRONOUNS, (appeal.subjects, appeal.objects, appeal.possessives), strict=True))
        self._roles["objects"] += [one for one in appeal.pronouns if "sel" in one.lower_]
        self._said = {word for subject in appeal.subjects for word in said_of(subject)}
        self._has_one_subject = all(
            one in appeal.subjects
            for subject in appeal.subjects
            for one in subject.sent
            if one.dep_.startswith("nsubj")
        )
        self._clauses, clause = [], 0
        for token in self._doc:
            clause += (token.is_punct and token.text not in "-\"«»“”„'") or self._is(token.i, "joiners")
            self._clauses.append(clause)
        self._subjects: dict[int, Formality] = {}
        """By clause."""
        self._verbs: dict[int, Twin] = {}
        self._doubtful: set[int] = set()

    def uses(self) -> list[Use]:
        tokens = [one for one in self._doc if not any(map(span_of(one).overlaps, self._pair.target_atoms))]
        tokens = [one for one in tokens if not _is_cited(one)]
        pronouns = {one.i: twins for one in tokens if (twins := self._as_a_pronoun(one))}
        self._subjects = {
            self._clauses[at]: one.form for at, (one, *_) in pronouns.items() if one.kind == "subjects"
        }
        found = [use for one in tokens if one.i not in pronouns for use in self._verb(one)]
        rewritten = {at for one in found for at in one.words or ()}
        found += [
            self._pronoun(self._doc[at], twins) for at, twins in pronouns.items() if at not in rewritten
        ]
        # A command that may be a label or a description is no evidence, unless its sentence tells.
        plain_forms = {one.form for one in found if one.token.i not in self._doubtful}
        found = [one for one in found if one.form in plain_forms or self._appeal.is_spoken]
        if any(one.form == "informal" for one in found):
            found = [one for one in found if one.firm]  # beside *tu*, a third person is just that
        found.sort(key=lambda one: one.token.i)
        if self._lacks_a_possessive(pronouns):
            return [one._replace(words=None) for one in found]
        return [one if self._is_complete(one.form) else one._replace(words=None) for one in found]

    def _lacks_a_possessive(self, pronouns: dict[int, list[Twin]]) -> bool:
        """Whether a *your* was not found, and a word that may be it would stay."""
        owning = {at for at, word in enumerate(self._words) if twins_of(word, self._language, "possessives")}
        unlinked = (at for at in owning - pronouns.keys() if not self._pair.sources_of(self._doc[at]))
        return len(owning & pronouns.keys()) < len(self._appeal.possessives) and bool(list(unlinked))

    def _is_complete(self, form: Formality) -> bool:
        """A verb that was missed would stay in the old form."""
        if self._are_marked:
            return not any(self._may_be_a_verb(one, form) for one in self._doc if one.i not in self._verbs)
        if not self._table.get("commands"):
            return True
        commands = sum(
            one.kind != "statements"
            or any(word in self._appeal.commands for word in self._pair.sources_of(self._doc[at]))
            for at, one in self._verbs.items()
        )
        with_verbs = {self._clauses[at] for at in self._verbs}
        return commands >= len(self._appeal.commands) and self._subjects.keys() <= with_verbs

    def _may_be_a_verb(self, token: Token, form: Formality) -> bool:
        word, sources = self._words[token.i], self._pair.sources_of(token)
        is_unknown = word.isalpha() and not lemma_of(word, self._language)
        if has_a_verbs_ending(word, form, self._language):
            is_a_verb = is_infinitive(lemma_of(word, self._language), self._language)
            is_a_verb |= any(one.pos_ in ("VERB", "AUX") for one in sources)
            clause = self._clauses[token.i]
            is_wanted = clause in self._subjects and all(self._clauses[at] != clause for at in self._verbs)
            return is_a_verb or (not sources and (is_unknown or is_wanted))
        if form == "formal" and any(one.form == form for one in twins_of(word, self._language, "agreeing")):
            # *Забыли пароль?* is said to the reader, with no word for them.
            return any(one.dep_ == "ROOT" and not _has_another_subject(one, self._appeal) for one in sources)
        may_order = is_unknown or any(
            one.form == form for one in twins_of(word, self._language, "statements", "commands")
        )
        return may_order and any(one in self._appeal.commands for one in sources)

    def _is(self, at: int, key: str) -> bool:
        return self._words[at] in locale_words(self._language, "address", key)

    def _clause(self, token: Token) -> list[Token]:
        return [one for one in self._doc if self._clauses[one.i] == self._clauses[token.i] and one != token]

    def _as_a_pronoun(self, token: Token) -> list[Twin]:
        twins, sources = (
            twins_of(self._words[token.i], self._language, *_PRONOUNS),
            self._pair.sources_of(token),
        )
        linked = [one for one in twins if set(sources) & set(self._roles[one.kind])]
        if linked or not twins:
            return linked
        is_shared = self._is(token.i, "shared") or not twins[0].is_listed
        if not is_shared or (not twins[0].is_listed and twins[0].form == "informal"):
            return [one for one in twins if self._roles[one.kind]] or list(twins)
        # Pronouns align badly. One that renders nothing else may be that of a *your* which has no link.
        lacking = (one for one in self._appeal.possessives if not self._pair.targets_of(one))
        is_free = not sources and any(
            self._doc[token.i + 1 :][:1].text == word.text
            for one in lacking
            for word in self._pair.targets_of(one.head)
        )
        is_beside = twins[0].form == "informal" and set(sources) <= {*self._appeal.pronouns, *self._said}
        # The Czech *ti* is also "they".
        is_beside &= bool(sources or self._appeal.objects) or not self._are_marked
        return [
            one
            for one in twins
            if (one.kind == "possessives" and is_free) or (one.kind == "objects" and is_beside)
        ]

    def _pronoun(self, token: Token, twins: list[Twin]) -> Use:
        form, options = twins[0].form, [one.other for one in twins]
        direct = [
            one for one in options if one.endswith(tuple(locale_words(self._language, "address", "direct")))
        ]
        if form == "informal" and direct:
            options = (
                direct if self._is_direct(token) else [one for one in options if one not in direct] or direct
            )
            if options == direct and self._is(token.i + 1, "auxiliaries"):
                return Use(token, form, None)  # the participle would show a gender
        if form == "informal" and (reflexive := twins_of(self._words[token.i], self._language, "reflexives")):
            is_own = token.i + 1 in self._verbs if reflexive[0].is_listed else not self._appeal.objects
            options = [reflexive[0].other] if is_own else options
        is_governed = any(
            word.pos_ == "ADP"
            for one in self._doc[max(token.i - 1, 0) : token.i]
            for word in (one, *self._pair.sources_of(one))
        )
        if not is_governed and all(
            one in locale_words(self._language, "address", "governed") for one in options
        ):
            return Use(token, form, None)  # *ajudar você* is *ajudar-te*
        if set(options) & locale_words(self._language, "address", "gendered"):
            return Use(token, form, None)  # *te amo* is *o amo* or *a amo*
        has_a_governed_form = any(
            one.other in locale_words(self._language, "address", "governed")
            for one in twins_of(self._words[token.i], self._language, "objects")
        )
        if (
            is_governed
            and has_a_governed_form
            and (twins[0].kind == "subjects" or self._is(token.i - 1, "fusing"))
        ):
            return Use(token, form, None)  # *de você* is *de ti*, but *com você* is *contigo*
        if self._words[token.i - 1] == "-" and options[0] in direct:
            return Use(token, form, None)  # *ajudar-te* is *ajudá-lo*
        words = self._with_the_next(token) or {token.i: self._best(token, options)}
        followers = self._followers(token, form) if twins[0].kind == "subjects" else {}
        is_joined = (
            self._is(token.i, "clitics") and self._is(token.i + 1, "clitics") and token.i + 1 not in words
        )
        return Use(token, form, None if followers is None or is_joined else words | followers)

    def _is_direct(self, pronoun: Token) -> bool:
        """The judge cannot tell: *le aiuterò* is a sentence too, about several women."""
        verbs = self._words[pronoun.i : pronoun.i + 3]
        indirect = locale_words(self._language, "address", "indirect_verbs")
        return any(one.dep_ in ("dobj", "nsubj") for one in self._appeal.objects) and not any(
            lemma_of(verb, self._language) in indirect for verb in verbs
        )

    def _with_the_next(self, token: Token) -> Rewrite:
        """*Te lo* and *glielo*, *jste se* and *ses*."""
        twins = twins_of(" ".join(self._words[token.i : token.i + 2]), self._language, "joined")
        return {token.i: self._cased(twins[0].other, token), token.i + 1: ""} if twins else {}

    def _followers(self, subject: Token, form: Formality) -> Rewrite | None:
        """The words that change with a subject and show no form by themselves; None if they need a gender."""
        words: Rewrite = {}
        for token in self._doc:
            sources, word = self._pair.sources_of(token), self._words[token.i]
            is_near = token in self._clause(subject)
            if any(one.pos_ in ("NOUN", "PROPN") for one in sources) or token.i in self._verbs:
                continue
            kinds = ["agreeing"] * (is_near or not self._said.isdisjoint(sources))
            is_a_verb = any(one.pos_ in ("VERB", "AUX") for one in (token, *sources))
            kinds += ["inverted"] * (token.i == subject.i - 1 and is_a_verb)
            goes_on = token > subject and not any(one.text in ".!?" for one in self._doc[subject.i : token.i])
            if form == "formal" and (is_near or (goes_on and self._has_one_subject)):
                kinds += ["after_the_subject"] + ["reflexives"] * (
                    token > subject and self._is_before_a_verb(token)
                )
            twins = [one for one in twins_of(word, self._language, *kinds) if one.form == form]
            if twins and form == "formal" and twins[0].kind == "agreeing":
                return None
            if twins:
                words[token.i] = self._cased(min(twins, key=lambda one: one.kind != "inverted").other, token)
        return words

    def _is_before_a_verb(self, token: Token) -> bool:
        """The Portuguese *se* also means "if"."""
        infinitives = tuple(locale_words(self._language, "address", "infinitives"))
        return token.i + 1 in self._verbs or self._words[token.i + 1].endswith(infinitives)

    def _verb(self, token: Token) -> Iterator[Use]:
        at, (word, _, tail) = token.i, self._words[token.i].partition("-")
        if not word.isalpha() or is_glued(self._doc.text, token.idx, len(self._doc.text)):
            return
        before = next((other for other in range(at - 1, -2, -1) if not self._is(other, "clitics")), -1)
        is_negated = self._is(before, "negation")
        every = twins_of(word, self._language, "statements", "prohibitions" if is_negated else "commands")
        if not (twins := self._in_its_mood(token, every)):
            return
        self._verbs[at], form = twins[0], twins[0].form
        is_command = twins[0].kind != "statements"
        is_third = not self._are_marked and form == "formal" and not is_command
        if is_command and not self._are_marked:
            describes = any(one.kind == "statements" and one.form == "formal" for one in every)
            if (describes and form == "informal") or self._doc.text.rstrip()[-1] not in ".!?":
                self._doubtful.add(at)
        is_cut = not token.whitespace_ and self._words[at + 1] == "-"
        tail = self._words[at + 2] if is_cut else tail
        tails = [f"-{one.other}" for one in twins_of(tail, self._language, "tails") if one.form == form]
        words: Rewrite | None = self._with_the_next(token) or {
            at: self._best(token, [one.other + "".join(tails[:1]) for one in twins]),
            **dict.fromkeys((at + 1, at + 2) if is_cut and tails else (), ""),
        }
        # *Mi dica* is *dimmi*.
        if (tail and not tails) or (
            is_command and not is_negated and before < at - 1 and not self._are_marked
        ):
            words = None
        for other in self._clause(token) if words and form == "formal" else ():
            own = [
                one
                for one in twins_of(self._words[other.i], self._language, "reflexives")
                if one.form == form
            ]
            if words and own and not own[0].is_listed and other > token:
                words[other.i] = own[0].other
        is_plural = form == "formal" and any(map(self._shows_several, self._clause(token)))
        is_firm = not is_third or bool(self._subjects)
        yield Use(token, form, None if is_plural else words, is_plural, is_firm, is_verb=True)

    def _shows_several(self, word: Token) -> bool:
        """*Byli jste* is said to several people, and *byl jste* to one."""
        endings = tuple(locale_words(self._language, "address", "plural_endings"))
        infinitives = tuple(locale_words(self._language, "address", "infinitives"))
        predicates = tuple(locale_words(self._language, "address", "plural_predicates"))
        is_said = any(
            one.tag_ in ("JJ", "VBN") for one in self._said.intersection(self._pair.sources_of(word))
        )
        if is_said and word.lower_.endswith(predicates):
            return lemma_of(word.lower_, self._language) != word.lower_
        return word.lower_.endswith(endings) and lemma_of(word.lower_, self._language).endswith(infinitives)

    def _in_its_mood(self, token: Token, twins: Sequence[Twin]) -> list[Twin]:
        if not twins:
            return []
        subject, sources = self._subjects.get(self._clauses[token.i]), self._pair.sources_of(token)
        statements = [one for one in twins if one.kind == "statements"]
        commands = [one for one in twins if one.kind != "statements"]
        is_said = not self._said.isdisjoint(sources)
        is_ordered = not is_said and self._appeal.is_ordered_by(self._pair, token)
        if self._are_marked:
            is_other = any(one.pos_ not in ("VERB", "AUX", "INTJ", "PART", "PRON") for one in sources)
            is_free = twins[0].form == "formal" or not is_other
            is_ordered |= bool(self._appeal.commands) and not self._appeal.subjects and is_free
            is_ordered |= (
                not is_said and twins[0].form == "formal" and any(one.tag_ == "VB" for one in sources)
            )
            is_ordered |= not is_said and bool(self._appeal.commands) and not sources
            is_ordered |= not is_said and any(one.kind != "statements" for one in self._verbs.values())
            if commands and (
                (is_ordered and not subject) or (not statements and commands[0].form == "formal")
            ):
                return commands
            return statements
        is_plain = any(one.is_listed and one.form == "informal" for one in statements)
        follows_a_subject = bool(twins_of(self._words[token.i - 1], self._language, "subjects"))
        is_second = self._clauses[token.i] in (self._clauses[at] for at in self._verbs)
        if is_second and not is_plain and not follows_a_subject:
            return []  # only the first verb of *pode abrir* shows the person
        # The parser takes many a second command for something else.
        is_next = self._is(token.i - 1, "and") and any(
            one.kind != "statements" for one in self._verbs.values()
        )
        if commands and (is_ordered or is_next) and not subject:
            if commands[0].form == "informal" and self._is(token.i - 1, "impersonal"):
                return []
            return [one for one in commands if one.form == commands[0].form]
        return [one for one in statements if self._is_the_addressees(token, one, subject, is_said=is_said)]

    def _is_the_addressees(
        self, token: Token, twin: Twin, subject: Formality | None, *, is_said: bool
    ) -> bool:
        """For a statement whose form may be a noun's, or the third person."""
        if twin.form == "informal" and twin.is_listed and not self._is(token.i, "shared"):
            return True
        reflexives = twins_of(self._words[token.i - 1], self._language, "reflexives")
        if (
            twin.form == "informal"
            and not self._appeal.objects
            and any(one.form == "informal" for one in reflexives)
        ):
            return True
        before = [one for one in self._clause(token) if one < token]
        # An infinitive shows the person only after its subject: *se tu quiseres*, but *podem conversar*.
        word = self._words[token.i]
        is_bare = twin.form == "formal" and not twin.is_listed and lemma_of(word, self._language) == word
        if subject:
            last = next(
                (
                    one.i
                    for one in reversed(before)
                    if not self._is(one.i, "clitics") and not self._is(one.i, "negation")
                ),
                -1,
            )
            follows_it = any(
                one.kind == "subjects" for one in twins_of(self._words[last], self._language, *_PRONOUNS)
            )
            return twin.form == subject and (follows_it or (is_said and not is_bare))
        has_another = any(
            word.pos_ in ("NOUN", "PROPN") for one in before for word in self._pair.sources_of(one)
        )
        is_asked = self._doc.text.rstrip('"»”’ ').endswith("?")
        has_another |= self._is(token.i, "copulas") and not is_asked
        near = self._doc[max(token.i - 2, 0) : token.i + 3]
        is_impersonal = any(self._is(one.i, "impersonal") for one in near)
        return is_said and (twin.form == "informal" or not (has_another or is_impersonal or is_bare))

    def _best(self, token: Token, options: list[str]) -> str:
        options = [one for one in options if one == self._table.get("unstressed")] or options
        options = list(dict.fromkeys(self._cased(one, token) for one in options))
        if len(options) == 1:
            return options[0]
        from docweft.language.judge.choices import Blank, form_scores

        words: list[str | None] = [None if one.i in self._verbs else one.text for one in self._doc]
        [scores] = form_scores([Blank(words, token.i, options)], self._language)
        return options[scores.index(max(scores))]

    def _cased(self, word: str, token: Token) -> str:
        """A capital of courtesy belongs to the old form alone. The tokeniser may take *u.* for an initial."""
        follows_a_mark = token.i > 0 and token.nbor(-1).is_quote
        has_its_case = opens_sentence(self._doc, token.i) or follows_a_mark or token.text[1:].isupper()
        return (cased_like(word, token.text) if has_its_case else word) + "." * token.text.endswith(".")
