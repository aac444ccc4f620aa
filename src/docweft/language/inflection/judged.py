"""The reinflector of a language that has only `forms.toml`: the judge picks each word's form."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from spacy.tokens import Span as Tokens

from docweft.document import Edit, Span
from docweft.language.inflection.cells import Number
from docweft.language.inflection.forms import Cell, Forms, forms_of
from docweft.language.inflection.grammar import Grammar, NounUse, Substitution
from docweft.language.inflection.rewriting import cased_for_place, cased_like, plain
from docweft.language.inflection.words import Word, edit_to, words_of

_BEFORE, _AFTER = 4, 7
"""In words: how far outside a noun's phrase its predicate is looked for."""
_FARTHEST = 14
"""In words: how far from the noun the proofreader looks for what else must follow."""
_MISFIT, _RISE = -2.0, 3.0
"""In its log odds: the least for a word next to the noun, and by how much the new noun must raise them."""
_PLAIN_FIT = -5.0
"""Below these odds, a word surely fits."""
_CLOSE, _JUDGES_SAY = 4, 0.7
"""In votes: how near the best a case must be for the judge to have a say, and what its log odds count."""
_STOPS = frozenset(".;:!?")
_CASES = {"subject": "Nom", "object": "Acc", "owner": "Gen"}


class JudgedGrammar(Grammar):
    inflects = True

    def substitute_noun(
        self, span: Tokens, term: str, use: NounUse, *, bare: bool = False, required: bool = False
    ) -> Substitution:
        """The judge is asked only for a `required` term. Any other must decline like the old word."""
        forms = forms_of(self.language)
        place = _Place(forms, span, " ".join(plain(term).split()), use)
        if bare or not place.is_common_noun:
            return self.substitute(span, term, bare=bare)
        cells = place.cells(required=required)
        if required:
            place.choose(cells)
        elif not place.decline_alike(cells):
            return Substitution((), sure=False)
        return Substitution(
            tuple(place.edits()), forms.is_word(place.noun) and (required or not place.phrase)
        )


class _Place:
    """A sentence with the term in it. `words` holds each word's form so far."""

    def __init__(self, forms: Forms, span: Tokens, term: str, use: NounUse) -> None:
        self._forms, self._span, self._text, self._use = forms, span, span.doc.text, use
        self._stretch = Span(span.start_char, span.end_char)
        given = words_of(self._text, forms)
        self._before = [word for word in given if word.span.end <= span.start_char]
        self._after = [word for word in given if word.span.start >= span.end_char]
        self._replaced = [word.text for word in words_of(span.text, forms)]
        self._term = term.split()
        self._inside = range(len(self._before), len(self._before) + len(self._term))
        self.words = [*(one.text for one in self._before), *self._term, *(one.text for one in self._after)]
        self._head = self._inside[self._head_of(self._term)]
        self.noun, self._old_noun = (
            self._key(self._head),
            self._replaced[self._head_of(self._replaced)].lower(),
        )
        is_explained = not forms.has_cases or self._is_explained()
        self._old_cells = (forms.cells_of if is_explained else forms.cells_by_ending)(self._old_noun)
        self._genders, self._old_genders = (
            forms.genders(forms.lemma_of_noun(one)) for one in (self.noun, self._old_noun)
        )
        if not is_explained:
            self._old_genders = forms.all_genders
        if not self._is_listed_in_the_plural():
            self._genders = forms.genders(self.noun)
        if self._genders and self._before and self._forms.is_surely_adjective(word := self._before[-1].key):
            # The ending of *terrorysta* belies its gender.
            fitting = {gender for gender, cell in forms.readings(word) if cell in self._old_cells}
            self._old_genders = self._old_genders & fitting or fitting or self._old_genders
        is_whole = len(given) == len(self._before) + len(self._replaced) + len(self._after)
        self.is_common_noun = is_whole and span.root.pos_ not in ("VERB", "AUX", "ADV")
        self.phrase = list(self._in_one_case(self._phrase()) if forms.has_cases else self._phrase())
        self._predicate: int | None = None

    def cells(self, *, required: bool) -> set[Cell]:
        """The replaced noun's, in the source's number. After a numeral, a language with cases has its own."""
        forms, votes = self._forms, self._votes()
        cells = {cell for cell in votes if votes[cell] == max(votes.values())}
        if required and forms.has_cases:
            cells = {self._likeliest(votes)}
        numbers = (one.forms[self._key(at)] for at in self.phrase if (one := forms.inflection(self._key(at))))
        is_plural = any(own == {"pl"} for own in numbers)
        is_free = required and not (forms.has_cases and self._is_counted())
        if is_free and self._use.has_lost_its_plural(self._span, is_shown_plural=is_plural):
            return {Cell("pl", cell.case) for cell in cells}
        return cells

    def decline_alike(self, cells: set[Cell]) -> bool:
        """Whether the term has one form here, and the words around it can stay."""
        options, forms = self._noun_forms(cells), self._forms
        is_alike = forms.ending(self.noun) == forms.ending(forms.lemma_of_noun(self._old_noun))
        if len(options) > 1 or (forms.table.get("predicates_agree") and not is_alike):
            return False
        [self.words[self._head]] = options
        if self._key(self._head) != self.noun and any(self._own_adjectives()):
            return False
        if self._before and not self._sounds_right(at := len(self._before) - 1, self._key(at)):
            fitting = self._options(at, {cell.number for cell in cells})
            self.words[at] = fitting[0] if fitting else self.words[at]
            return len(fitting) == 1
        return True

    def choose(self, cells: set[Cell]) -> None:
        """The noun first, and then outwards. Words whose turn has not come would mislead, and are hidden."""
        options = list(dict.fromkeys(self._usual(self._noun_forms({cell}), cell) for cell in sorted(cells)))
        own = list(self._own_adjectives())
        waiting, outside = {*own, *self.phrase}, list(self._outside())
        self._settle(self._head, options, waiting)
        waiting |= {at for side in outside for at in side if self._role(at) == "adjective"}
        noun = self._key(self._head)
        cells = {cell for cell in cells if noun in map(str.lower, self._noun_forms({cell}))} or cells
        numbers = {cell.number for cell in cells}
        if self._is_listed_in_the_plural():
            numbers = {"sg", "pl"}  # or it is a loan that looks so, like the Italian *file*
            cells = {Cell("pl", cell.case) for cell in cells}
        is_recounted = bool(self._old_cells) and not numbers <= {cell.number for cell in self._old_cells}
        for at in (*own, *self.phrase):
            waiting.discard(at)
            if at not in own or noun != self.noun or self._forms.has_cases:
                self._settle(at, self._agreeing(self._options(at, numbers), cells), waiting)
                shown = {gender for gender, cell in self._forms.readings(self._key(at)) if cell in cells}
                if len(self._genders) != 1 and len(shown) == 1 and self._forms.table.get("agreeing"):
                    self._genders = shown
        if self._forms.table.get("predicates_agree") or is_recounted:
            for side in outside:
                for at in side:
                    further = {at + (1 if at > self._head else -1)} & set(side)
                    self._follow(at, cells, numbers if is_recounted else None, further)
        self._proofread(cells, numbers if is_recounted else None)
        self._take_back()

    def edits(self) -> Iterator[Edit]:
        for at, word in self._around():
            if self._key(at) != word.key:
                yield edit_to(self._key(at), word, self._text)
        own = (
            self.words[at] if self._key(at) != given.lower() else given
            for at, given in zip(self._inside, self._term, strict=True)
        )
        if (term := cased_for_place(" ".join(own), self._span)) != self._span.text:
            yield Edit(self._stretch, term.replace("'", "’") if "’" in self._text else term)

    def _votes(self) -> Counter[Cell]:
        """In rough log odds, since any witness may be wrong: the word list, the tagger or the source."""
        forms, (number, role, _) = self._forms, self._use
        every, names = forms.declension(self.noun).keys(), forms.table.get("cases", [])
        first = min(self.phrase, default=self._inside.start)
        governed = forms.cases_after(self._key(first - 1)) if first else ""

        def in_cases(wanted: str) -> set[Cell]:
            return {cell for cell in every if names and names[cell.case] in wanted}

        witnesses = [
            (6, self._old_cells),
            (3, forms.cells_by_ending(self._old_noun) if names else set()),
            (4, {cell for cell in every if cell.number == number}),
            (7, in_cases(governed)),
            (3, {cell for cell in every if role and (role == "subject" and not governed) == (not cell.case)}),
            (1, in_cases("" if governed else _CASES.get(role or "", ""))),
            (2, in_cases(self._span.root.morph.to_dict().get("Case", ""))),
        ]
        for at in self.phrase:
            witnesses.append((5, forms.cells_agreed(self._key(at), self._old_genders or forms.all_genders)))
        return Counter({cell: sum(weight for weight, cells in witnesses if cell in cells) for cell in every})

    def _likeliest(self, votes: Counter[Cell]) -> Cell:
        """A paradigm offers the genitive as an accusative too, which only some nouns use."""
        declension = self._forms.declension(self._forms.lemma_of_noun(self._old_noun))
        for cell in sorted(self._old_cells) if len(self._old_cells) > 1 else ():
            votes[cell] -= 3 * (self._usual(declension[cell], cell) != self._old_noun)
        near = {cell for cell in votes if votes[cell] > max(votes.values()) - _CLOSE}
        is_open = len(near) > 1 and "demonstrative" in self._forms.table
        odds = self._case_odds(near) if is_open else dict.fromkeys(near, 0.0)
        return max(sorted(near), key=lambda cell: votes[cell] + _JUDGES_SAY * odds[cell])

    def _case_odds(self, cells: set[Cell]) -> dict[Cell, float]:
        """The judge puts a demonstrative before a hidden noun, where only the case can sway it."""
        forms, first = self._forms, min(self.phrase, default=self._inside.start)
        one = forms.inflection(forms.table["demonstrative"])
        assert one is not None
        words = [*self.words[:first], "", "", *self.words[self._inside.stop :]]
        shown = [form if first else form.capitalize() for form in one.forms]
        scores = dict(zip(one.forms, self._scores(words, first, shown, {first + 1}), strict=True))
        return {
            cell: fmean(
                max(score for form, score in scores.items() if (gender, cell) in forms.readings(form))
                for gender in sorted(forms.all_genders)
            )
            for cell in cells
        }

    def _is_counted(self) -> bool:
        before = self._span.doc[max(self._span.start - 2, 0) : self._span.start]
        return self._use.is_counted or any(one.like_num for one in before)

    def _is_explained(self) -> bool:
        """The word list gives the old noun one lemma, which its adjective may show to be the wrong one."""
        forms, before = self._forms, self._before[-1].key if self._before else ""
        is_described = before and forms.is_surely_adjective(before) and not self._is_counted()
        agreed = forms.cells_agreed(before, forms.all_genders) if is_described else None
        return forms.is_explained(self._old_noun) and bool(
            not agreed or agreed & forms.cells_of(self._old_noun)
        )

    def _has_its_own_noun(self, at: int) -> bool:
        forms, following = self._forms, "".join(self.words[at + 1 : at + 2]).lower()
        return (
            forms.is_surely_adjective(self._key(at))
            and following.isalpha()
            and following not in forms.function_words
            and at + 1 not in self._inside
            and self._role(at + 1) is None
            and bool(forms.readings(self._key(at)) & forms.noun_readings(following))
        )

    def _around(self) -> Iterator[tuple[int, Word]]:
        yield from enumerate(self._before)
        yield from enumerate(self._after, self._inside.stop)

    def _key(self, at: int) -> str:
        return plain(self.words[at].lower())

    def _role(self, at: int) -> str | None:
        """Of a word outside the term that can agree with a noun."""
        if not 0 <= at < len(self.words) or not (one := self._forms.inflection(self._key(at))):
            return None
        word = self._before[at] if at < self._inside.start else self._after[at - self._inside.stop]
        tokens = self._span.doc.char_span(*word.span, alignment_mode="expand") or ()
        is_other = any(token.pos_ in ("NOUN", "PROPN", "ADV", "PART", "PRON", "ADP") for token in tokens)
        return None if is_other and not self._forms.is_listed(word.key) else one.role

    def _head_of(self, words: list[str]) -> int:
        links = self._forms.table["links"].split()
        end = next((at for at, word in enumerate(words) if at and word.lower() in links), len(words))
        if self._forms.table.get("head_is_last"):
            return end - 1
        return next(
            (at for at in range(end) if not self._forms.is_surely_adjective(words[at].lower())), end - 1
        )

    def _own_adjectives(self) -> Iterator[int]:
        yield from (at for at in range(self._head - 1, self._inside.start - 1, -1) if self._is_adjective(at))
        for at in (
            range(self._head + 1, self._inside.stop) if self._forms.table.get("modifiers_follow") else ()
        ):
            if not self._is_adjective(at):
                return
            yield at

    def _is_adjective(self, at: int) -> bool:
        one = self._forms.inflection(self._key(at))
        return one is not None and one.role == "adjective"

    def _phrase(self) -> Iterator[int]:
        """The determiners and adjectives that stand before the noun."""
        is_closed = False
        for at in range(self._inside.start - 1, -1, -1):
            role = self._role(at)
            if role == "determiner" or (role == "adjective" and not is_closed):
                is_closed |= role == "determiner"
                yield at
            elif is_closed or not self._is_within_a_phrase(at):
                return

    def _in_one_case(self, places: Iterator[int]) -> Iterator[int]:
        """Up to a word that cannot be the old noun's, or may be a noun itself, as the Czech *uchování*."""
        forms, left = self._forms, self._old_cells or set(self._forms.declension(self.noun))
        for count, at in enumerate(places):
            word = self._key(at)
            # The old noun's ending is only a guess at its gender, but tells a determiner from a pronoun.
            genders = (forms.is_listed(word) and self._old_genders) or forms.all_genders
            may_be_a_noun = (
                not forms.is_listed(word) and forms.genders(word) == {"n"} and forms.lemma(word) == word
            )
            if not (left := left & forms.cells_agreed(word, genders)) or (count and may_be_a_noun):
                return
            yield at

    def _is_within_a_phrase(self, at: int) -> bool:
        """*The two files*, *a big and heavy box*, *il più grande*."""
        key, further = self._key(at), self._role(at - 1)
        if key == "," or key in self._forms.table["joiners"].split():
            return further == "adjective" and at + 1 < self._inside.start
        is_bare = key.isalnum() and key not in self._forms.table["links"].split()
        if not is_bare or further != "determiner" or self._role(at) == "verb":
            return False
        tokens = self._span.doc.char_span(*self._before[at].span, alignment_mode="expand") or ()
        return any(
            one.like_num or (one.is_stop and one.pos_ in ("", "PART")) or one.pos_ in ("ADJ", "ADV")
            for one in tokens
        )

    def _outside(self) -> Iterator[list[int]]:
        """On each side, the words that may be said of the noun. Those in another noun's phrase are not."""
        first, links = min(self.phrase, default=self._inside.start), self._forms.table["links"].split()
        sides = (
            range(self._inside.stop, self._inside.stop + _AFTER),
            range(first - 1, first - 1 - _BEFORE, -1),
        )
        for side, stops in zip(
            sides, (_STOPS, {*_STOPS, ",", *self._forms.table["joiners"].split()}), strict=True
        ):
            inside = [at for at in side if 0 <= at < len(self.words)]
            end = next((n for n, at in enumerate(inside) if self.words[at] in stops), len(inside))
            yield [
                at
                for at in inside[:end]
                if self._role(at) in ("adjective", "verb")
                and (
                    self._use.role in ("subject", None) or (at > self._head and self._role(at) == "adjective")
                )
                and (at == self._inside.stop or not at or self._key(at - 1) not in links)
                and (at == self._inside.stop or self._role(at - 1) != "determiner")
                and not self._has_its_own_noun(at)
            ]

    def _is_listed_in_the_plural(self) -> bool:
        return {cell.number for cell in self._forms.cells_of(self.noun)} == {"pl"}

    def _noun_forms(self, cells: set[Cell]) -> list[str]:
        given = self._term[self._head - self._inside.start]
        if not given.islower() or not self._forms.may_decline(self.noun):
            return [given]
        if self._forms.is_surely_adjective(self.noun) and (one := self._forms.inflection(self.noun)):
            numbers = {cell.number for cell in cells} if "sg" in one.forms[self.noun] else {"pl"}
            return [form for form, own in one.forms.items() if own & numbers]
        lemma = self.noun
        if self._is_listed_in_the_plural():
            lemma, cells = self._forms.lemma_of_noun(self.noun), {Cell("pl", cell.case) for cell in cells}
        declension = self._forms.declension(lemma)
        return list(dict.fromkeys(form for cell in sorted(cells) for form in declension[cell]))

    def _usual(self, options: Sequence[str], cell: Cell) -> str:
        """The ending of a cell depends on the noun alone, so the sentence would only distract the judge."""
        table = self._forms.table
        prepositions = (
            table.get("prepositions", {}).get(table["cases"][cell.case], "") if self._forms.has_cases else ""
        )
        if len(options) == 1:
            return options[0]
        if prepositions:
            scores = self._scores([prepositions.split()[0], "", "."], 1, options, set())
        else:
            scores = self._scores(self.words, self._head, options, set(self.phrase))
        return options[scores.index(max(scores))]

    def _proofread(self, cells: set[Cell], numbers: set[Number] | None) -> None:
        """A word follows if it fitted before, does not now, and would in another form."""
        from docweft.language.judge.proofreader import misfits

        near = sorted(
            (at for at, _ in self._around() if abs(at - self._head) <= _FARTHEST), key=self._distance
        )
        if not (options := {at: some for at in near if (some := self._following_forms(at, cells, numbers))}):
            return
        old = [*(one.text for one in self._before), *self._replaced, *(one.text for one in self._after)]
        olds = {at: at + (len(old) - len(self.words)) * (at > self._head) for at in options}
        before, now = misfits([(old, olds.values()), (self.words, options)])
        for at, forms in options.items():
            if now[at] > max(before[olds[at]] + _RISE, _MISFIT + self._distance(at) / 4):
                tried = misfits([([*self.words[:at], one, *self.words[at + 1 :]], options) for one in forms])
                odds, form = min(zip(tried, forms, strict=True), key=lambda both: both[0][at])
                if odds[at] < min(now[at] - _RISE, 0):
                    self.words[at], now = form, odds

    def _take_back(self) -> None:
        """A word that would fit as it was is something else: the Czech *má* is "has" as well as "my"."""
        from docweft.language.judge.proofreader import misfits

        changed = {at: word.text for at, word in self._around() if self.words[at] != word.text}
        tried = misfits(
            [([*self.words[:at], was, *self.words[at + 1 :]], [at]) for at, was in changed.items()]
        )
        for (at, was), odds in zip(changed.items(), tried, strict=True):
            if odds[at] < _PLAIN_FIT and self._sounds_right(at, plain(was.lower())):
                self.words[at] = was

    def _distance(self, at: int) -> int:
        return abs(at - self._head)

    def _following_forms(self, at: int, cells: set[Cell], numbers: set[Number] | None) -> list[str]:
        """Those in which a word that may be the old noun's would be the new one's."""
        forms, word = self._forms, self.words[at]
        if not (one := forms.inflection(self._key(at))) or (
            at and word[0].isupper() and at not in self.phrase
        ):
            return []
        if one.role == "verb" and self._use.role not in ("subject", None):
            return []
        options = self._options(at, numbers)
        if at in self.phrase:
            options = self._agreeing(options, cells)
        elif numbers or forms.table.get("predicates_agree") or (one.role != "verb" and at < self._head):
            fitted = forms.cells_agreed(self._key(at), self._old_genders or forms.all_genders)
            cells = {Cell(number, cell.case) for cell in fitted for number in numbers or [cell.number]}
            options = [form for form in options if form.isalpha() and (fitted or one.role == "verb")]
            options = self._agreeing(options, cells)
        else:
            return []
        return [form for form in options if form != word]

    def _sounds_right(self, at: int, form: str) -> bool:
        return self._forms.may_precede(form, "".join(self.words[at + 1 : at + 2]))

    def _options(self, at: int, numbers: set[Number] | None) -> list[str]:
        """By default, in the number that the word has."""
        one = self._forms.inflection(self._key(at))
        assert one is not None
        numbers = numbers or set(one.forms[self._key(at)])
        fitting = (form for form, own in one.forms.items() if own & numbers and self._sounds_right(at, form))
        return [cased_like(form, self.words[at]) for form in fitting]

    def _settle(self, at: int, options: list[str], hidden: set[int]) -> None:
        if len(options) > 1:
            scores = self._scores(self.words, at, options, hidden)
            options = [options[scores.index(max(scores))]]
        self.words[at] = options[0] if options else self.words[at]

    def _agreeing(self, options: list[str], cells: set[Cell]) -> list[str]:
        """All of them, where the language's table does not tell."""
        return [
            one for one in options if cells & self._forms.cells_agreed(one.lower(), self._genders)
        ] or options

    def _follow(self, at: int, cells: set[Cell], numbers: set[Number] | None, hidden: set[int]) -> None:
        """The adjective after the noun, and the subject's predicate, where the tables know both genders."""
        if len(self._genders) != 1 or not self._old_genders:
            return
        old_numbers = {cell.number for cell in self._old_cells or cells}
        fitted = self._forms.cells_agreed(self._key(at), self._old_genders)
        is_predicate = self._use.role == "subject" and self._continues_the_predicate(at)
        fitted = {cell for cell in fitted if cell.number in old_numbers} or (cells if is_predicate else set())
        own = {Cell(number, cell.case) for cell in fitted for number in numbers or [cell.number]}
        options = self._agreeing(self._options(at, numbers), own & cells or own)
        is_beside = at == self._inside.stop and self._forms.table.get("modifiers_follow") and own & cells
        self._predicate = at if is_predicate else self._predicate
        if (is_beside or is_predicate) and self.words[at] not in options:
            self._settle(at, options, hidden)

    def _continues_the_predicate(self, at: int) -> bool:
        """The subject's first verb, and what a copula joins to it."""
        if self._predicate is None:
            return self._role(at) == "verb"
        copula = self._forms.lemma(self._key(self._predicate))
        return at == self._predicate + 1 and copula in self._forms.table.get("copulas", "").split()

    def _scores(self, words: list[str], at: int, options: Sequence[str], hidden: set[int]) -> list[float]:
        from docweft.language.judge.choices import Blank, form_scores

        shown = [None if place in hidden else word for place, word in enumerate(words)]
        return form_scores([Blank(shown, at, options)], self._forms.language)[0]
