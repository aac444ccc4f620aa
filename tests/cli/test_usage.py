import subprocess
import sys

import pytest

import docweft
from docweft import cli
from docweft.cli import analyze

COMMANDS = [*cli.app.commands, *(f"analyze {study}" for study in analyze.STUDIES)]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(command, name):
    status, out, _ = command(*name.split(), "--help")
    assert status == 0
    assert out.startswith(f"Usage: docweft {name} ")


def test_help_imports_no_large_library():
    script = "from docweft import cli; import sys; cli.run([]); cli.run(['analyze']); print(*sys.modules)"
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "docweft.cli.analyze.pmi" in printed.split()
    assert not {"numpy", "spacy", "rich", "chardet", "lxml"} & set(printed.split())


def test_version(command):
    assert command("--version") == (0, f"{docweft.__version__}\n", "")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("check a.txt b.txt --glosary terms.tsv", "--glossary"),
        ("translate a.txt", "--to"),
        ("translate --to fr", "FILE"),
        ("translate a.txt --to fr --formality rude", "informal"),
        ("translate a.txt --to fr --beam wide", "--beam"),
        ("mend a.txt", "mend"),
        pytest.param(f"translate a.txt --to fr -o {'x' * 5000}", "xxx", id="a name too long"),
    ],
)
def test_a_wrong_option_gets_one_line(command, arguments, hint):
    status, out, err = command(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert hint in err
