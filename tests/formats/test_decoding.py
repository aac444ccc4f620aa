import io

import pytest

from docweft.errors import InputError
from docweft.formats import limits, parse_bytes, read_text

COPY = ("--to", "de", "--from", "fr", "--engine", "cmd:cat", "--sentence-level")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("La clé est près de la fenêtre, derrière le château.", "mac-roman"),
        ("Teşekkür ederim. Yarın görüşürüz. Bu akşam yağmur yağacak.", "cp1254"),
        ("Ačiū už pagalbą. Rytoj važiuosime į miestą pirkti knygų.", "cp1257"),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy a šel domů.", "iso8859-2"),
        ("今日は天気がいいので、公園を散歩しましょう。", "euc-jp"),
    ],
)
def test_a_legacy_encoding_is_read_and_named(tmp_path, caplog, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text
    assert "a.txt is not UTF-8 and was read as" in caplog.text


def test_a_declared_encoding_is_no_guess(caplog):
    parse_bytes('<meta charset="iso-8859-15"><p>Un café.</p>'.encode("iso8859-15"), "a.html")
    assert not caplog.text


def test_the_user_names_the_encoding_of_what_is_not_unicode(tmp_path, command):
    for name, encoding in (("a.txt", "cp850"), ("b.txt", "utf-8"), ("c.txt", "utf-16")):
        (tmp_path / name).write_bytes("Un thé à Noël.".encode(encoding))
        assert command("translate", tmp_path / name, *COPY, "--encoding", "cp850") == (
            0,
            "Un thé à Noël.",
            "",
        )
    assert "unknown encoding" in command("translate", tmp_path / "a.txt", *COPY, "--encoding", "hex")[2]


@pytest.mark.parametrize("name", ["a.rst", "a.tex", "Program.cs", "run.sh", ".env", "Makefile", "a.ini"])
def test_what_is_not_known_to_be_prose_is_refused_by_name(name):
    with pytest.raises(InputError, match="--format text"):
        parse_bytes(b"Hello.", name, source="en", target="cs")
    assert parse_bytes(b"Hello.", name, "text").documents


@pytest.mark.parametrize("name", ["news.en", "news.cs", "news.pt-BR", "news.deu", "test.ref0", "README"])
def test_test_sets_stay_text(name):
    assert parse_bytes(b"Hello.", name, target="cs", side="translation").documents


def test_standard_input_has_the_size_limit(command, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 3)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Un mot.")))
    assert "standard input is larger than the limit" in command("translate", "-", *COPY)[2]
