"""Projects, several languages, and checks in continuous integration."""

import json
import shutil
from pathlib import Path

import pytest

import docweft
from docweft.language import annotation
from tests.api.test_updating import WordForWord, change, got, in_empty_folder, put  # noqa: F401
from tests.formats import samples

SED = "cmd:sed s/shop/magasin/"
PROJECT = 'to = ["fr", "es"]\nengine = "{}"\n[[files]]\nsource = "a.md"\noutput = "a.{{lang}}.md"\n'


def test_init_finds_sources_languages_and_settings(command):
    names = (
        "README.md LICENSE.txt docs/a.md locales/en.json locales/de.json po/app.pot po/pt_BR.po glossary.tsv"
    )
    for name in [*names.split(), "l10n/app_en.arb", "old.tmx"]:
        Path(name).parent.mkdir(exist_ok=True)
        put(name, "x")
    put("old.tmx", samples.tmx({"en": "Yes", "de": "Ja"}))
    status, written, _ = command("init")
    assert status == 0 and 'to = ["de", "pt-BR"]\nglossary = "glossary.tsv"\n' in written
    assert written.count("old.tmx") == 1 and '[language.de]\nmemory = ["old.tmx"]' in written
    outputs = [line.split('"')[1] for line in written.splitlines() if line.startswith("output")]
    assert outputs == [
        "README.{lang}.md",
        "docs/{lang}",
        "l10n/app_{locale}.arb",
        "locales/{lang}.json",
        "po/{locale}.po",
    ]


def test_another_machine_goes_on_from_the_lock(command, monkeypatch, tmp_path_factory):
    put("a.md", "The shop is new.\n\nThe shop has 30 days.\n")
    Path("docs").mkdir()
    put("docs/b.md", "The shop has a page that looks English in any language.\n")
    assert (
        command("init", "--to", "fr,es", "--engine", SED)[0]
        == command("translate", "--sentence-level")[0]
        == 0
    )
    change("a.fr.md", "The magasin is new", "L'échoppe est neuve")
    change("a.md", "30", "60")
    monkeypatch.chdir(shutil.copytree(".", tmp_path_factory.mktemp("other") / "clone"))
    monkeypatch.setenv("DOCWEFT_DATA", str(tmp_path_factory.mktemp("data")))
    assert command("translate", "--sentence-level")[0] == 2 and command("allow")[0] == 0
    status, _, said = command("translate", "--sentence-level")
    assert status == 0 and said.count("1 kept, 1 redone, 0 new") == 2
    assert got("a.fr.md") == "L'échoppe est neuve.\n\nThe magasin has 60 days.\n"
    lock = got("docweft.lock")
    put("docweft.lock", f"<<<<<<< ours\n{lock}=======\n{lock}>>>>>>> theirs\n")
    assert command("translate", "--sentence-level")[0] == 0 and "échoppe" in got("a.fr.md")
    assert [one.as_posix() for one in sorted(Path("docs").rglob("*.md"))] == [
        f"docs/{home}b.md" for home in ("", "es/", "fr/")
    ]
    assert "shop" not in lock and str(Path.cwd()) not in lock


@pytest.mark.parametrize(
    ("project", "deed"),
    [
        (PROJECT.format("cmd:tee ran.txt"), "would run cmd:tee"),
        (PROJECT.format("libretranslate:"), "would send the text"),
        (PROJECT.format("a.md"), "can name Python code"),
        (PROJECT.format("").replace('"a.{', '"../a.{'), "outside its folder"),
        (PROJECT.format("").replace('"a.{', '".hidden/a.{'), "or hidden"),
    ],
)
def test_someone_elses_project_does_nothing_until_allowed(command, project, deed):
    put("a.md", "The shop is new.\n")
    put("docweft.toml", project)
    status, _, said = command("translate")
    assert (status, deed in said, "docweft allow" in said) == (2, True, True)
    assert sorted(one.name for one in Path().iterdir()) == ["a.md", "docweft.toml"]


def test_a_permission_ends_when_the_script_changes(command):
    put("a.md", "The shop is new.\n")
    put("mt.sed", "s/shop/magasin/\n")
    put("docweft.toml", PROJECT.format("cmd:sed -f mt.sed"))
    assert command("allow")[0] == command("translate", "--sentence-level")[0] == 0
    put("mt.sed", "s/shop/boutique/\n")
    assert "docweft allow" in command("translate")[2]


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("engine", "engin", "choose from engine"),
        ('["fr", "es"]', "3", "list of strings"),
        (".{lang}", ".x", "{lang}"),
    ],
)
def test_a_faulty_project_is_explained(command, old, new, hint):
    put("docweft.toml", PROJECT.format("").replace(old, new))
    status, _, said = command("translate")
    assert status == 2 and hint in said


def test_the_source_is_analysed_once_for_several_languages(monkeypatch):
    seen, annotate = [], annotation.annotate
    monkeypatch.setattr(
        annotation, "annotate", lambda texts, code, *known: seen.append(code) or annotate(texts, code, *known)
    )
    put("a.txt", "The shop has items.\n")
    docweft.translate_into("a.txt", target_languages=["fr", "es"], output="{lang}.txt", engine=WordForWord())
    assert seen.count("en") == 1 and got("fr.txt") and got("es.txt")


def test_one_languages_glossary_is_not_given_to_another(command):
    put("a.txt", "The shop has items.\n")
    put("terms.tsv", "shop\tboutique\n")
    status, _, said = command(
        "translate", "a.txt", "--to", "fr,es", "-o", "{lang}.txt", "--glossary", "terms.tsv"
    )
    assert status == 2 and "a column for each" in said


def test_checks_for_continuous_integration(command):
    put("docweft.toml", PROJECT.format("").replace(', "es"', ""))
    put("a.md", "You have 30 days.\n\nWe sell red houses.\n")
    put("a.fr.md", "Vous avez 60 jours.\n\nNous vendons des maisons rouges.\n")
    assert command("check", "--fail-on", "never")[0] == 0
    status, out, _ = command("check", "--github")
    assert status == 1 and out.startswith("::") and "file=a.fr.md,line=1,title=changed-number" in out
    [result] = json.loads(command("check", "--sarif")[1])["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a.fr.md"

    name = result["partialFingerprints"]["docweft/v1"]
    assert [command("check", *one)[0] for one in (["--dismiss", name], [], ["--undismiss", name])] == [
        0,
        0,
        1,
    ]

    baseline = ("check", "--baseline", "known.txt")
    assert [command(*baseline, *more)[0] for more in ([], ["--update-baseline"], [])] == [2, 0, 0]
    change("a.md", "sell red", "sell 12 red")
    change("a.fr.md", "des maisons", "14 maisons")
    status, out, _ = command(*baseline, "--json")
    assert (status, [one["line"] for one in json.loads(out)["findings"]]) == (1, [3])
    assert command("check", "--baseline", "a.md", "--update-baseline")[0] == 2


def test_a_project_is_mended_in_place(command):
    put("docweft.toml", 'glossary = "terms.tsv"\n' + PROJECT.format("").replace(', "es"', ""))
    put("terms.tsv", "shop\tboutique\n")
    put("a.md", "The shop opens at nine.\n")
    put("a.fr.md", "Le magasin ouvre à neuf heures.\n")
    assert "+La boutique" in command("fix", "--diff")[1] and "magasin" in got("a.fr.md")
    assert command("fix")[0] == 0 and got("a.fr.md") == "La boutique ouvre à neuf heures.\n"
