"""No command loses anyone's work."""

import os
from pathlib import Path

import pytest

import docweft
from docweft.engines.protocol import Candidate
from docweft.errors import InputError
from docweft.formats.records import record_of, text_digest

SHOP, FRENCH = "The shop is new.\n", "La boutique est neuve, et elle ouvre demain.\n"
SED = ("--engine", "cmd:sed s/shop/boutique/", "--sentence-level")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put("a.txt", SHOP)


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def got(name):
    return Path(name).read_text(encoding="utf-8")


@pytest.fixture
def translate(command):
    return lambda *arguments, to="fr": command("translate", *arguments, "--to", to, *SED)


def test_a_corrected_output_is_replaced_only_on_request(translate):
    assert translate("a.txt", "-o", "out.txt")[0] == translate("a.txt", "-o", "out.txt")[0] == 0
    put("out.txt", FRENCH)
    status, _, errors = translate("a.txt", "-o", "out.txt")
    assert (status, got("out.txt")) == (0, FRENCH)
    put("other.txt", "Something else.\n")
    status, _, errors = translate("other.txt", "-o", "out.txt")
    assert (status, got("out.txt")) == (2, FRENCH)
    assert "has been changed since docweft wrote it" in errors
    assert translate("a.txt", "-o", "out.txt", "--overwrite")[0] == 0
    assert got("out.txt") == "The boutique is new.\n"
    [entry] = record_of(Path("out.txt")).origin.entries
    assert (entry.source, entry.written) == (text_digest(SHOP), text_digest(got("out.txt")))


@pytest.mark.parametrize(
    "arguments",
    [
        "translate a.txt --to fr -o",
        "translate a.txt --to fr --report",
        "check a.txt b.txt --to fr --report",
        "fix a.txt b.txt --to fr -o",
        "terms a.txt b.txt --to fr --markup restrictive -o",
        "score b.txt --ref a.txt -o",
        "score b.txt --ref a.txt --report",
        "label a.txt -o",
        "label a.txt --with units --as bars -o",
        "tune a.txt b.txt --to fr -o",
        "analyze consistency a.txt b.txt --to fr --report",
        "analyze implicitation a.txt b.txt --to fr --report",
        "analyze segmentation a.txt b.txt --report",
    ],
)
def test_every_command_spares_other_files_and_its_inputs(command, arguments):
    put("b.txt", FRENCH)
    put("mine.txt", "Only copy.")
    assert "mine.txt exists, and is not docweft's" in command(*arguments.split(), "mine.txt")[2]
    assert "is also an input" in command(*arguments.split(), "nope/../a.txt", "--overwrite")[2]
    assert (got("mine.txt"), got("a.txt")) == ("Only copy.", SHOP)


def test_a_source_under_the_output_folder_is_never_replaced(translate):
    put("d/index.md", SHOP)
    put("d/guide/index.md", "Only copy.\n")
    assert "is also an input" in translate("d", "-o", "d/guide", "--overwrite")[2]
    assert got("d/guide/index.md") == "Only copy.\n"
    put("d/fr/index.md", FRENCH)
    assert translate("d", "-o", "d/fr")[0] == 2
    assert translate("d", "-o", "d/fr", "--overwrite")[0] == 0


def test_translations_among_the_sources_are_not_translated(translate):
    put("docs/index.md", SHOP)
    put("docs/it/index.md", "Our computers are looked after by the help desk.\n")
    put("docs/index.es.md", "La tienda es nueva, y abre mañana.\n")
    assert translate("docs", "-o", "docs/french")[0] == 0
    status, _, errors = translate("docs", "-o", "docs/de", to="de")
    made = sorted(path.relative_to("docs/de").as_posix() for path in Path("docs/de").rglob("*.md"))
    assert (status, made) == (0, ["index.md", "it/index.md"])
    assert "3 file(s) that are translations or reports" in errors


class Meddler:
    name = fingerprint = "meddler"
    abilities = frozenset()

    def can_copy(self, text):
        return True

    def translate(self, requests, n_best=1):
        put("out.txt", "Typed meanwhile.")
        return [[Candidate(FRENCH.strip())] for _ in requests]


def test_an_edit_made_during_the_work_is_kept():
    with pytest.raises(InputError, match="changed while docweft was at work"):
        docweft.translate(
            "a.txt", target_language="fr", output="out.txt", engine=Meddler(), sentence_level=True
        )
    assert got("out.txt") == "Typed meanwhile."


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes")
def test_an_output_is_no_more_readable_than_its_source(translate, command):
    assert translate("a.txt", "-o", "out.txt")[0] == 0
    Path("a.txt").chmod(0o600)
    assert (
        translate("a.txt", "-o", "out.txt")[0] == command("score", "out.txt", "--ref", "a.txt", "-o", "s")[0]
    )
    assert [Path(name).stat().st_mode & 0o777 for name in ("out.txt", "s")] == [0o600, 0o600]


def test_translating_nothing_is_a_failure_but_is_written(command):
    arguments = "translate a.txt --to fr -o out.txt --sentence-level --engine"
    assert (command(*arguments.split(), "cmd:sed s/.*//")[0], got("out.txt")) == (1, SHOP)


def test_an_unusable_data_folder_costs_no_translation(translate, monkeypatch):
    monkeypatch.setenv("DOCWEFT_DATA", "a.txt")
    status, _, errors = translate("a.txt", "-o", "out.txt")
    assert (status, got("out.txt"), "DOCWEFT_DATA" in errors) == (0, "The boutique is new.\n", True)


def test_swapped_files_are_refused_by_analyze(command):
    put("en.txt", "The shop is new, and it opens tomorrow morning. We would like to see you there soon.\n")
    put("fr.txt", "La boutique est neuve, et elle ouvre demain matin. Nous aimerions vous y voir bientôt.\n")
    assert "swapped" in command("analyze", "consistency", "fr.txt", "en.txt", "--to", "fr")[2]


def test_approved_units_are_checked_and_changed_only_on_request():
    units = "".join(
        f'<trans-unit id="{number}"{unit}><source>The shop is new.</source>'
        f"<target{target}>Le magasin est neuf.</target></trans-unit>"
        for number, (unit, target) in enumerate(
            [("", ' state="signed-off"'), (' approved="yes"', ""), ("", "")]
        )
    )
    languages = 'source-language="en" target-language="fr"'
    put("a.xlf", f'<xliff version="1.2"><file {languages}><body>{units}</body></file></xliff>')
    fixed = docweft.fix("a.xlf", glossary={"shop": "commerce"})
    assert [one.segment for one in fixed.corrections] == [3]
    assert [one.segment for one in fixed.left.findings if one.rule == "glossary"] == [1, 2]
    assert "signed-off" in fixed.files[0].text
    text = docweft.fix("a.xlf", glossary={"shop": "commerce"}, change_approved=True).files[0].text
    assert (text.count("commerce"), "signed-off" in text, 'approved="no"' in text) == (3, False, True)


def test_terms_keeps_what_was_filled_in_however_often_it_runs(command):
    put("a.txt", "The shop is new. We like the shop. The key is old. We lost the key.\n")
    put("terms.csv", "source;target\nshop;boutique\n")
    for _ in range(2):
        assert command("terms", "a.txt", "-o", "terms.csv")[0] == 0
        assert got("terms.csv") == "source;target\nshop;boutique\nkey;\n"
    put("letter.txt", "Dear Anna, thank you.\n")
    assert command("terms", "a.txt", "-o", "letter.txt")[0] == 2
