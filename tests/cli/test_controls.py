"""ESC and NUL reach neither terminals nor outputs."""

import shlex
import sys

import pytest

HARMFUL = ("\x1b", "\x07", "\x9b", "\0")


@pytest.mark.parametrize(
    "arguments",
    [
        "check a.en a.fr --to fr --docids ids",
        "check a.en a.fr --to fr --docids ids --csv",
        "check a.en a.fr --to fr --docids ids --json",
        "fix a.en a.fr --to fr --docids ids --diff --glossary terms.tsv",
        "score a.fr --ref a.fr --docids ids --per-document",
        "terms a.en",
        "check a\x1b[2J.en a.fr --to fr",
    ],
)
def test_reports_disarm_control_characters(command, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    for name, line in {
        "a.en": "The shop has 5 keys \x1b]0;title\x07 \x9b31m today.",
        "a.fr": "Le magasin a 6 clés \x1b]0;title\x07 \x9b31m aujourd'hui.",
        "ids": "one\x1b[31m",
        "terms.tsv": "shop\tcommerce",
    }.items():
        (tmp_path / name).write_text(f"{line}\n" * 2, encoding="utf-8")
    _, printed, errors = command(*arguments.split(" "))
    assert "[" in printed + errors or "]0;title" in printed
    assert not any(character in printed + errors for character in HARMFUL)


def test_an_engine_cannot_put_them_into_a_translation(command, tmp_path):
    (tmp_path / "a.txt").write_text("The shop is new.\n")
    engine = "cmd:" + shlex.join([sys.executable, "-c", "print('La boutique\\0 est\\x1b neuve.')"])
    result = command("translate", tmp_path / "a.txt", "--to", "fr", "--sentence-level", "--engine", engine)
    assert result[:2] == (0, "La boutique est neuve.\n")
