import os
import shutil
import socket
import subprocess
import sys

import pytest

CAT = ("--engine", "cmd:cat", "--to", "fr")


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("The house is old.\nThe garden is large.\n", encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--to", "xx"], "unknown language 'xx'"),
        (["--to", "en"], "both en"),
        (["--to", "es", "--engine", "google-t5/t5-small"], "does not translate en to es"),
        (["--to", "fr", "--engine", "./nowhere"], "does not exist"),
        ([*CAT, "--format", "runes"], "unknown format"),
        ([*CAT, "--glossary", "missing.tsv"], "missing.tsv"),
        ([*CAT, "--beam", "3"], "for phrase-based engines"),
        ([*CAT, "--sentence-level", "--formality", "formal"], "--sentence-level"),
        ([*CAT, "-o", "out.docx"], "keeps its format"),
        ([*CAT, "-o", "out.pdf"], "keeps its format"),
        ([], "--to"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(command, source, arguments, message):
    status, output, error = command("translate", source, *arguments)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert message in error


def test_a_missing_file_and_unequal_line_counts(command, source, tmp_path):
    assert command("translate", tmp_path / "none.txt", *CAT)[0] == 2
    (tmp_path / "ids").write_text("a\n")
    status, _, error = command("translate", source, *CAT, "--docids", tmp_path / "ids")
    assert status == 2
    assert "lines" in error


def test_the_input_is_never_overwritten(command, source, tmp_path):
    before = source.read_bytes()
    (tmp_path / "link.txt").symlink_to(source)
    for output in (source, tmp_path / "link.txt", tmp_path):
        assert command("translate", source, *CAT, "-o", output)[0] == 2
    assert command("translate", source, *CAT, "--report", source)[0] == 2
    assert source.read_bytes() == before


def test_an_output_that_ends_in_a_slash_is_a_folder(command, source, tmp_path):
    assert command("translate", source, *CAT, "--sentence-level", "-o", f"{tmp_path}/new/")[0] == 0
    assert (tmp_path / "new" / "in.txt").read_bytes() == source.read_bytes()


def test_a_text_that_is_not_english_needs_its_language(command, source):
    source.write_text(
        "Sie hatte den Leuchtturm elf Jahre lang gehütet, und die alte Lampe war ihre einzige Sorge.", "utf-8"
    )
    status, _, err = command("translate", source, *CAT, "--sentence-level")
    assert status == 2
    assert "seems to be in de" in err
    assert command("translate", source, *CAT, "--sentence-level", "--from", "de")[0] == 0


def test_a_docx_is_not_poured_into_a_terminal(command, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "with -o" in command("translate", "guide.docx", *CAT)[2]


def test_a_folder_keeps_its_layout_and_skips_its_own_output(command, tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("a.md", "deep/b.txt"):
        (tmp_path / name).write_text("Hello.\n")
    (tmp_path / "slides.pptx").touch()
    for _ in range(2):
        status, _, err = command("translate", tmp_path, *CAT, "--sentence-level", "-o", tmp_path / "fr")
        assert status == 0
        assert "leaving out 1 file(s) in other formats, which --copy-others would copy (slides.pptx)" in err
    assert sorted(
        path.relative_to(tmp_path / "fr").as_posix() for path in (tmp_path / "fr").rglob("*.*")
    ) == ["a.md", "deep/b.txt"]


@pytest.mark.skipif(not shutil.which("apertium"), reason="needs Apertium")
def test_apertium_with_a_glossary_and_a_report(command, source, tmp_path):
    (tmp_path / "terms.tsv").write_text("house\tedificio\n")
    options = ["--glossary", tmp_path / "terms.tsv", "--report", tmp_path / "report.html"]
    status, output, _ = command(
        "translate", source, "--to", "es", "--engine", "cmd:apertium -u eng-spa", *options
    )
    assert (status, output.splitlines()[0]) == (0, "El edificio es viejo.")
    assert "Translated with cmd:apertium" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.fixture
def offline():
    """An environment whose proxy is a port of our own that takes no connections."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        yield os.environ | {"HTTPS_PROXY": proxy, "https_proxy": proxy, "NO_PROXY": "", "no_proxy": ""}


def run(source, environment):
    arguments = [sys.executable, "-m", "docweft", "translate", source, "--to", "de"]
    return subprocess.run(arguments, env=environment, capture_output=True, encoding="utf-8", check=False)


def test_after_the_first_run_it_works_offline_with_the_same_output(source, offline):
    first, second = run(source, os.environ), run(source, offline | {"PYTHONHASHSEED": "7"})
    assert (second.returncode, second.stdout) == (0, first.stdout)
    assert "Haus" in second.stdout


def test_no_network_on_first_use(source, offline, tmp_path):
    done = run(source, offline | {"DOCWEFT_CACHE": str(tmp_path / "cache"), "HF_HOME": str(tmp_path / "hub")})
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs a network" in done.stderr
