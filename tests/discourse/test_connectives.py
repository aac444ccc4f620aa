import xml.etree.ElementTree as ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.discourse.brief import Brief
from docweft.discourse.connectives import act, english
from docweft.discourse.connectives.classifier import find_connectives
from docweft.discourse.connectives.equivalents import equivalents
from docweft.discourse.connectives.lexicon import lexicon
from docweft.discourse.connectives.phenomenon import Connectives
from docweft.discourse.connectives.replacing import replacement
from docweft.discourse.connectives.senses import cut, likeliest, relation
from docweft.discourse.labels import SourceText
from docweft.document import LanguagePair, apply_edits
from docweft.errors import InputError
from docweft.language.locales import languages_with
from docweft.language.phrase_lists import Phrases
from docweft.language.tagging import tag
from tests.shorthand import changed, found, improved


def connectives(language):
    return Connectives(Brief(LanguagePair("en", language)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Since the printer has no paper, we cannot print the form.", [("since", "cause")]),
        ("He has not written since he left the company.", [("since", "asynchronous")]),
        ("While the plan has its merits, it is far too expensive.", [("while", "concession")]),
        ("The phone rang while she was cooking.", [("while", "synchronous")]),
        ("As I said, the figures are wrong.", [("as", "similarity")]),
        ("He works as a cook and has lived here since 1990.", [("and", "conjunction")]),
        ("We bought salt and pepper a while ago.", []),
    ],
)
def test_finds_connectives_and_their_senses(text, expected):
    found = find_connectives(SourceText(tag([text], "en")))
    assert [(one.form, relation(likeliest(one.senses, 2)[0])) for one in found] == expected


def test_a_full_sense_lies_under_the_short_one():
    senses = {"A.Cause.Reason": 0.3, "A.Cause.Result": 0.25, "B.Contrast": 0.45}
    assert likeliest(senses, 2) == ("A.Cause", pytest.approx(0.55))
    assert likeliest(senses) == ("A.Cause.Reason", 0.3)
    assert cut("A.Cause.Reason", 1) == "A"


def test_the_paper_has_48_connectives_and_all_can_be_found():
    assert len(english.majority_relations()) == 48
    assert english.majority_relations().keys() <= english.possible_senses().keys()


@given(st.lists(st.sampled_from(["as", "soon", "if", "x"]), max_size=12))
def test_phrases_are_longest_and_do_not_overlap(words):
    listed = ["as", "as if", "as soon as", "if"]
    found = list(Phrases(listed).find(words))
    covered = [at for start, end, _ in found for at in range(start, end)]
    assert len(covered) == len(set(covered))
    assert {at for at, word in enumerate(words) if word in listed} <= set(covered)
    assert all(words[start:end] == phrase.split() for start, end, phrase in found)
    assert not any(phrase == "as" and words[end : end + 1] == ["if"] for _, end, phrase in found)


@pytest.mark.parametrize("language", languages_with("connectives.toml"))
def test_word_lists_hold_together(language):
    known = lexicon(language)
    assert all(" ".join(known.words(phrase)[0]) == phrase for phrase in known.relations)
    assert set(known.exchangeable) <= known.relations.keys()
    assert all(name in known.relations[one] for name, some in known.conjunctions.items() for one in some)
    assert equivalents(language).of("because")


@pytest.mark.parametrize(
    ("language", "line", "mended"),
    [
        (
            "fr",
            "Since it has no battery, the lamp cannot work. | "
            "Depuis qu’elle n’a pas de pile, la lampe ne peut pas fonctionner.",
            "Puisqu’elle n’a pas de pile, la lampe ne peut pas fonctionner.",
        ),
        (
            "de",
            "He has not written since he left the company. | "
            "Er hat nicht geschrieben, weil er die Firma verließ.",
            "Er hat nicht geschrieben, seit er die Firma verließ.",
        ),
        (
            "es",
            "Since the printer has no paper, we cannot print. | "
            "Desde que la impresora no tiene papel, no podemos imprimir.",
            "Ya que la impresora no tiene papel, no podemos imprimir.",
        ),
    ],
)
def test_a_wrong_sense_is_a_warning_with_its_mending(bitext, language, line, mended):
    [pair] = bitext(language, line)
    [fault] = found(connectives(language), [pair])
    assert fault.kind == "connective"
    assert fault.severity != "note"
    assert changed(pair.target.text, fault.changes) == mended


@pytest.mark.parametrize(
    "target",
    [
        "Comme l'imprimante n'a pas de papier, nous ne pouvons pas imprimer.",
        "Faute de papier, nous ne pouvons pas imprimer.",
        "L'imprimante n'ayant pas de papier, nous ne pouvons pas imprimer.",
        "Nous ne pouvons pas imprimer, car l'imprimante n'a pas de papier depuis hier.",
        "",
    ],
)
def test_paraphrases_pass(bitext, target):
    pairs = bitext("fr", f"Since the printer has no paper, we cannot print. | {target}")
    assert not list(found(connectives("fr"), pairs))


def test_a_preposition_that_is_spelled_like_a_conjunction_is_never_changed(bitext):
    line = "We keep the box, as it is very useful. | Wir behalten die Kiste als sehr nützliches Ding."
    assert all(
        one.severity == "note" and not one.sure for one in found(connectives("de"), bitext("de", line))
    )


def test_the_users_dictionary_is_taken_on_trust(bitext, tmp_path, monkeypatch):
    pairs = bitext(
        "de", "Since the printer has no paper, we wait. | Seitdem der Drucker kein Papier hat, warten wir."
    )
    assert list(found(connectives("de"), pairs))
    (tmp_path / "own.tsv").write_text("# mine\nSince\tSeitdem\n", encoding="utf-8")
    monkeypatch.setenv("DOCWEFT_CONNECTIVES_DE", str(tmp_path / "own.tsv"))
    assert not list(found(connectives("de"), pairs))


@pytest.mark.parametrize(("content", "cause"), [("since puisque", "a tab"), ("house\tmaison", "“house”")])
def test_a_bad_dictionary_is_refused_by_line(tmp_path, content, cause):
    (tmp_path / "own.tsv").write_text(f"\n{content}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"own.tsv:2: .*{cause}"):
        equivalents("fr", [tmp_path / "own.tsv"])


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("Depuis qu'il pleut", "comme", "Comme il pleut"),
        ("Comme il pleut", "depuis que", "Depuis qu'il pleut"),
        ("Pendant qu’ils jouent", "même si", "Même s’ils jouent"),
        ("Pendant qu'elle joue", "même si", "Même si elle joue"),
        ("Même s'il pleut", "alors que", "Alors qu'il pleut"),
        ("COMME LE TEMPS PASSE", "puisque", "PUISQUE LE TEMPS PASSE"),
    ],
)
def test_a_replacement_elides_and_keeps_the_case(text, phrase, expected):
    spot = lexicon("fr").spots(text)[0]
    assert apply_edits(text, [replacement(text, spot.span, phrase, "fr")]) == expected


@pytest.mark.parametrize(
    ("language", "line", "implicit"),
    [
        (
            "fr",
            "She reads the paper while she eats. | Elle lit le journal pendant qu'elle mange.",
            ["Elle lit le journal en mangeant."],
        ),
        ("fr", "She reads the paper while he eats. | Elle lit le journal pendant qu'il mange.", []),
        (
            "fr",
            "It rained, but nevertheless we stayed. | Il pleuvait, mais néanmoins nous sommes restés.",
            ["Il pleuvait, mais nous sommes restés."],
        ),
        (
            "de",
            "If it were true, we would know. | Wenn es wahr wäre, würden wir es wissen.",
            ["Wäre es wahr, würden wir es wissen."],
        ),
    ],
)
def test_implicit_forms_are_offered(bitext, language, line, implicit):
    [pair] = bitext(language, line)
    candidates = connectives(language).candidates([pair], {})
    assert [changed(pair.target.text, one.changes) for one in candidates] == implicit


def test_the_engine_is_steered_to_the_right_sense(bitext, t5):
    pairs = bitext(
        "fr",
        "Since the printer has no paper, we cannot print. | "
        "Depuis que l'imprimante n'a pas de papier, nous ne pouvons pas imprimer.",
    )
    work = improved(pairs, [connectives("fr")], t5("fr"))
    assert work.bitext[0].target.text.startswith(("Puisque l'imprimante", "Comme l'imprimante"))


def test_act_tells_its_six_cases_apart(bitext):
    source = "Since the shop is closed, we stay at home."
    said = {
        word: f"{word} magasin est fermé, nous restons à la maison."
        for word in ("Puisque le", "Comme le", "Depuis que le", "Le")
    }
    measure = next(connectives("fr").measures())

    def case(ours, theirs):
        counts = measure.statistics(*(bitext("fr", f"{source} | {said[one]}") for one in (ours, theirs)))
        return act.CASES[counts.index(1)]

    pairs = [(one, "Puisque le") for one in said] + [("Puisque le", "Le"), ("Le", "Le")]
    assert [case(*pair) for pair in pairs] == list(act.CASES)
    assert (act.act([7, 7, 3, 0, 3, 0]), round(act.act_decided([7, 7, 3, 0, 3, 0]), 1)) == (70, 82.4)


def test_other_languages_are_said_to_be_unchecked(bitext):
    phenomenon = Connectives(Brief(LanguagePair("de", "fr")))
    assert "only from English" in phenomenon.unchecked()
    assert not list(
        found(phenomenon, bitext("fr", "Since it is late, we go. | Depuis qu'il est tard, on part."))
    )


@pytest.mark.parametrize(("language", "name"), [("fr", "lexconn_d"), ("de", "dimlex"), ("es", "Es-DiMLex")])
def test_most_conjunctions_are_in_the_published_lexicons(shared, language, name):
    tree = ElementTree.parse(shared / f"data/connective-lexicons/{name}.xml")
    known = lexicon(language)
    published = {" ".join(known.words(part.text or "")[0]) for part in tree.iter("part")}
    assert len(published.intersection(known.exchangeable)) >= 0.7 * len(known.exchangeable)
