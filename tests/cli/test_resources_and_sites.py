"""The commands on an application's strings, a site and subtitles."""

import json

import pytest

import docweft
from tests.pipeline.scripted import ScriptedEngine

CAT = ("--engine", "cmd:cat", "--to", "fr", "--sentence-level")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text if isinstance(text, str) else json.dumps(text, indent=1), "utf-8")

    return written


def files_under(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_missing_and_surplus_keys_are_findings(command, write):
    write(
        "en.json",
        {"menu": {"open": "Open the file", "save": "Save it. Close it. Go home."}, "site": "https://a.b"},
    )
    write("fr.json", {"old": "Fermer la porte", "menu": {"open": "Ouvrir le fichier"}})
    status, output, _ = command("check", "en.json", "fr.json", "--json")
    found = [(each["rule"], each["line"], each["key"]) for each in json.loads(output)["findings"]]
    assert (status, found) == (1, [("empty", 3, "menu.save"), ("surplus", 2, "old")])
    assert "fr.json:3 (menu.save): error" in command("check", "en.json", "fr.json")[1]


def test_fix_changes_the_word_and_nothing_else(command, write):
    target = "fr:\n  b: 'Ouvrez la fenêtre.' # sûr\n  a: Nous avons vu le voiture rouge.\n"
    write("en.yml", "en:\n  a: We saw the red car.\n  b: Open the window.\n")
    write("fr.yml", target)
    assert command("fix", "en.yml", "fr.yml")[1] == target.replace("le voiture", "la voiture")


def test_terms_pair_by_key(command, write):
    write("a_en.properties", "a=Open the vault\nb=Lock the vault\nc=The vault is empty\n")
    write("a_fr.properties", "c=Le coffre est vide\nb=Verrouiller le coffre\na=Ouvrir le coffre\n")
    assert "vault\tcoffre" in command("terms", "a_en.properties", "a_fr.properties")[1]


def test_files_of_two_formats_are_not_paired(command, write):
    write("en.json", {"a": "Open"})
    write("fr.txt", "Ouvrir")
    assert "not in the same format" in command("check", "en.json", "fr.txt", "--to", "fr")[2]


def test_a_folder_of_strings_is_named_for_its_language_and_checked_so(command, write, tmp_path):
    write("l10n/app_en.arb", {"a": "Open the door of the house"})
    write("l10n/app_de.arb", {"a": "Öffnen Sie die Tür des Hauses"})
    assert command("translate", "l10n", "-o", "out", *CAT)[0] == 0
    assert files_under(tmp_path / "out") == ["app_fr.arb"]
    assert [each.message for each in docweft.check("l10n", "out").findings] == ["not translated"]


def test_a_site_comes_out_whole(command, write, tmp_path):
    pages = {"docs/index.md": "See [how](guide.md#set-up).\n", "docs/guide.md": "# Set up\n"}
    others = {"mkdocs.yml": "site_name: Shop\n", "docs/logo.svg": "<svg/>", "docs/.pages": "nav: []\n"}
    for name, text in (pages | others | {".env": "KEY=1", "node_modules/a/b.md": "No"}).items():
        write(f"site/{name}", text)
    assert "--copy-others would copy" in command("translate", "site", "-o", "pages", *CAT)[2]
    assert files_under(tmp_path / "pages") == sorted(pages)
    engine = ScriptedEngine({"Set up": "Démarrer"})
    for language in ("fr", "de"):
        options = {"engine": engine, "sentence_level": True, "copy_others": True}
        docweft.translate("site", target_language=language, output=f"site/{language}", **options)
        assert files_under(tmp_path / "site" / language) == sorted(pages | others)
    assert (tmp_path / "site/fr/mkdocs.yml").read_text() == others["mkdocs.yml"]
    assert "guide.md#demarrer" in (tmp_path / "site/fr/docs/index.md").read_text()
    write("site/fr/mkdocs.yml", "site_name: Boutique\n")
    assert "has been changed" in command("translate", "site", "-o", "site/fr", "--copy-others", *CAT)[2]


def test_a_singular_form_keeps_its_count_apart_from_its_other_argument(write):
    write(
        "en.yml",
        "en:\n  n:\n    one: '%{count} error in %{model}'\n    other: '%{count} errors in %{model}'\n",
    )
    engine = ScriptedEngine({"1 error in X1": "1 erreur dans X1"})
    result = docweft.translate("en.yml", target_language="fr", engine=engine, sentence_level=True)
    assert "one: '%{count} erreur dans %{model}'" in result.files[0].text


def test_bilingual_output(command, write):
    write("a.txt", "The house is old.\n")
    write("en.json", {"a": "Open"})
    options = {
        "engine": ScriptedEngine({"The house is old.": "La maison est vieille."}),
        "sentence_level": True,
    }
    result = docweft.translate("a.txt", target_language="fr", bilingual=True, **options)
    assert result.files[0].text == "The house is old.\n\nLa maison est vieille.\n"
    status, _, error = command("translate", "en.json", "--bilingual", *CAT)
    assert status == 2 and "--bilingual is for" in error
