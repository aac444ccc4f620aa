"""Translation memories."""

import pytest

import docweft
from docweft.document import LanguagePair
from docweft.engines.protocol import Ability
from docweft.errors import InputError
from docweft.formats import memory
from docweft.formats.tmx import memory_tmx
from tests.api.test_updating import WordForWord, change, got, in_empty_folder, put, translate  # noqa: F401
from tests.formats import samples
from tests.pipeline.scripted import ScriptedEngine

LANGUAGES = LanguagePair("en", "fr")
NEAR = "Our shop opens at nine every day of the week.", "Notre échoppe ouvre à neuf heures tous les jours."


def remember(*pairs):
    put("m.tmx", memory_tmx(pairs, LANGUAGES))


def test_an_aligned_memory_gives_its_sentences_with_the_sources_markup():
    put("old.txt", "The house is red. Run make now!\n")
    put("vieux.txt", "La maison est rouge. Lancez make maintenant\u00a0!\n")
    docweft.align("old.txt", "vieux.txt", target_language="fr", output="m.tmx")
    put("a.md", "The house is **red**. It has 3 days. Run `make` now!\n")
    translate("a.md", "b.md", memory="m.tmx")
    assert got("b.md") == "La maison est **rouge**. Il compte 3 jours. Lancez `make` maintenant\u00a0!\n"


def test_the_match_with_the_same_neighbours_comes_first():
    remember(
        ("A table.", "Une table."),
        ("It is red.", "Elle est rouge."),
        ("A bed.", "Un lit."),
        ("It is red.", "Il est rouge."),
    )
    put("a.txt", "A bed. It is red.\n\nA table. It is red.\n")
    result, _ = translate("a.txt", "b.txt", memory=["m.tmx"])
    assert got("b.txt") == "Un lit. Il est rouge.\n\nUne table. Elle est rouge.\n"
    assert result.segments["memory"] == 2


def test_unconfirmed_broken_and_out_of_context_units_are_not_used():
    entries = ['#, fuzzy\nmsgid "One"\nmsgstr "Un"', 'msgid "%d days"\nmsgstr "%s j"']
    entries += ['msgctxt "verb"\nmsgid "Open"\nmsgstr "Ouvrir"', 'msgid "Two"\nmsgstr "Deux"']
    put("m.po", samples.po("\n\n".join(entries) + "\n"))
    wanted = ['msgid "One"', '#, c-format\nmsgid "%d days"', 'msgctxt "state"\nmsgid "Open"', 'msgid "Two"']
    put("a.po", samples.po("".join(f'{one}\nmsgstr ""\n\n' for one in wanted)))
    assert translate("a.po", "b.po", memory="m.po")[0].segments["memory"] == 1
    assert '\n\nmsgid "Two"\nmsgstr "Deux"' in got("b.po")


def test_a_near_match_gives_terms_and_examples_and_is_marked():
    remember(NEAR)
    put("a.txt", source := NEAR[0].replace("nine", "ten"))
    notes = []

    class Chat(ScriptedEngine):
        abilities = frozenset({Ability.CONTEXT})

        def translate(self, requests, n_best=1):
            notes.extend(note for one in requests for note in one.context.notes)
            return super().translate(requests, n_best)

    engine = Chat({source: "Notre magasin ouvre à dix heures tous les jours de la semaine."})
    _, said = translate("a.txt", "b.txt", memory="m.tmx", engine=engine, sentence_level=False)
    assert got("b.txt").startswith("Notre échoppe ouvre à dix heures")
    assert "90% match in m.tmx" in said and NEAR[1] in notes[0]


def test_a_correction_outranks_the_memory_and_the_memory_the_engine():
    put("a.txt", "The shop has items.\n\nIt has days.\n")
    translate("a.txt", "b.txt")
    change("b.txt", "shop", "étal")
    remember(("The shop has items.", "Le magasin a des objets."), ("It has days.", "Il a des jours."))
    translate("a.txt", "b.txt", memory="m.tmx")
    assert got("b.txt") == "Le étal compte objets.\n\nIl a des jours.\n"


def test_check_reports_departures():
    remember(NEAR, ("It is red.", "Elle est rouge."))
    target = [NEAR[1].replace("échoppe", "magasin"), "Elle est rouge."]
    result = docweft.check(
        [NEAR[0], "It is red."], target, target_language="fr", memory="m.tmx", rules="memory=error"
    )
    assert [one.line for one in result.findings if one.rule == "memory"] == [1]


def test_a_memory_is_read_once_and_again_when_it_changes(monkeypatch, tmp_path):
    remember(NEAR)
    memory.Memory([tmp_path / "m.tmx"], LANGUAGES)
    with monkeypatch.context() as patch:
        patch.delattr(memory, "_units")
        assert memory.Memory([tmp_path / "m.tmx"], LANGUAGES).exact(NEAR[0])
    remember(("Yes.", "Oui."))
    assert not memory.Memory([tmp_path / "m.tmx"], LANGUAGES).exact(NEAR[0])
    with pytest.raises(InputError, match="no confirmed translation from en into de"):
        memory.Memory([tmp_path / "m.tmx"], LanguagePair("en", "de"))
