"""The reinflector of a language that has only `forms.toml`: the judge picks each word's form."""

from collections.abc import Iterator

from spacy.tokens import Span as Tokens

from docweft.document import Edit, Span
from docweft.language.inflection.cells import Number
from docweft.language.inflection.forms import Cell, Forms, forms_of
from docweft.language.inflection.grammar import Grammar, NounUse, Substitution
from docweft.language.inflection.rewriting import cased_for_place, cased_like, plain
from docweft.language.inflection.words import Word, edit_to, words_of

_BEFORE, _AFTER = 4, 7
"""In words: how far outside a noun's phrase its predicate is looked for."""
_CLEAR_SHIFT = 2.5
"""How much the new noun must raise the odds of another form, for a word that may be another noun's."""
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
        self.phrase = list(self._phrase())
        self._predicate: int | None = None

    def cells(self, *, required: bool) -> set[Cell]:
        """The replaced noun's, in the source's number. After a numeral, a language with cases has its own."""
        forms, (number, role, _) = self._forms, self._use
        names = forms.table.get("cases", [])
        cells = self._old_cells or set(forms.declension(self.noun))
        for word in map(self._key, self.phrase):
            shown = one.forms[word] if (one := forms.inflection(word)) else ()
            cells = {cell for cell in cells if cell.number in shown} or cells
            cells = cells & forms.cells_agreed(word, self._old_genders) or cells
        cells = {cell for cell in cells if cell.number == number} or cells
        first = min(self.phrase, default=self._inside.start)
        governed = forms.cases_after(self._key(first - 1)) if first else ""
        tagged = self._span.root.morph.to_dict().get("Case")
        for wanted in (governed or _CASES.get(role or ""), tagged) if names else ():
            cells = {cell for cell in cells if names[cell.case] in (wanted or "")} or cells
        cells = {cell for cell in cells if cell.case or not role} or cells
        if role == "subject" and not governed:
            cells = {cell for cell in self._old_cells if not cell.case and cell.number == number} or cells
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
        options, own = self._noun_forms(cells), list(self._own_adjectives())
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
            is_apart = at not in own and self._forms.has_cases and not self._fitted(at)
            if not is_apart and (at not in own or noun != self.noun or self._forms.has_cases):
                self._settle(at, self._agreeing(self._options(at, numbers), cells), waiting)
                shown = {gender for gender, cell in self._forms.readings(self._key(at)) if cell in cells}
                if len(self._genders) != 1 and len(shown) == 1 and self._forms.table.get("agreeing"):
                    self._genders = shown
        if self._forms.table.get("predicates_agree") or is_recounted:
            for side in outside:
                for at in side:
                    further = {at + (1 if at > self._head else -1)} & set(side)
                    self._follow(at, cells, numbers if is_recounted else None, further)

    def edits(self) -> Iterator[Edit]:
        for at, word in self._around():
            if self.words[at] != word.text:
                yield edit_to(self._key(at), word, self._text)
        own = (
            self.words[at] if self._key(at) != given.lower() else given
            for at, given in zip(self._inside, self._term, strict=True)
        )
        if (term := cased_for_place(" ".join(own), self._span)) != self._span.text:
            yield Edit(self._stretch, term.replace("'", "’") if "’" in self._text else term)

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

    def _fitted(self, at: int) -> bool:
        """Whether a word agreed with the old noun. After *два*, a plural adjective has a singular noun."""
        return bool(self._old_cells & self._forms.cells_agreed(self._key(at), self._forms.all_genders))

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

    def _is_within_a_phrase(self, at: int) -> bool:
        """*The two files*, *a big and heavy box*, *il più grande*."""
        key, further = self._key(at), self._role(at - 1)
        if key == "," or key in self._forms.table["joiners"].split():
            return further == "adjective" and at + 1 < self._inside.start
        is_bare = key.isalnum() and key not in self._forms.table["links"].split()
        if not is_bare or further != "determiner":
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
        """A word is the noun's if it fitted the old one, and the new one has the judge want another form."""
        word, options = self.words[at], self._options(at, numbers)
        fitted = self._forms.cells_agreed(self._key(at), self._old_genders)
        is_subject = self._use.role == "subject"
        if is_known := len(self._genders) == 1 and bool(self._old_genders):
            fitted = {
                cell for cell in fitted if cell.number in {one.number for one in self._old_cells or cells}
            }
            is_predicate = is_subject and self._continues_the_predicate(at)
            if not (fitted := fitted or (cells if is_predicate else set())):
                return
            own = {Cell(number, cell.case) for cell in fitted for number in numbers or [cell.number]}
            options = self._agreeing(options, own & cells or own)
            is_beside = at == self._inside.stop and self._forms.table.get("modifiers_follow") and own & cells
            self._predicate = at if is_predicate else self._predicate
            if word in options:
                return
            if is_beside or is_predicate:
                self._settle(at, options, hidden)
                return
        if len(options := list(dict.fromkeys([word, *options]))) < 2:
            return
        kept, *scores = self._scores(self.words, at, options, hidden)
        gain, best = max(scores) - kept, options[1 + scores.index(max(scores))]
        if is_known or gain > 0:
            old = [*(one.text for one in self._before), *self._replaced, *(one.text for one in self._after)]
            shift = (len(old) - len(self.words)) * (at > self._head)
            kept, other = self._scores(old, at + shift, [word, best], {one + shift for one in hidden})
            if gain - (other - kept) >= _CLEAR_SHIFT / (2 if is_subject else 1) and other < kept:
                self.words[at] = best

    def _continues_the_predicate(self, at: int) -> bool:
        """The subject's first verb, and what a copula joins to it."""
        if self._predicate is None:
            return self._role(at) == "verb"
        copula = self._forms.lemma(self._key(self._predicate))
        return at == self._predicate + 1 and copula in self._forms.table.get("copulas", "").split()

    def _scores(self, words: list[str], at: int, options: list[str], hidden: set[int]) -> list[float]:
        from docweft.language.judge.choices import Blank, form_scores

        shown = [None if place in hidden else word for place, word in enumerate(words)]
        return form_scores([Blank(shown, at, options)], self._forms.language)[0]
