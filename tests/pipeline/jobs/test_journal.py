import shlex
import sqlite3
import sys
from pathlib import Path

import pytest

import docweft
from docweft.document import LanguagePair
from docweft.errors import EngineError, InputError
from docweft.pipeline.jobs.journal import journal_of, journalled
from tests.pipeline.scripted import ScriptedEngine

REPLIES = {"Good morning.": "Bonjour.", "Thank you.": "Merci.", "Good night.": "Bonne nuit."}


def run(source, output, engine=None, **options):
    engine = engine or ScriptedEngine(REPLIES)
    docweft.translate(source, target_language="fr", output=output, engine=engine, format="lines", **options)
    return engine.seen


def test_a_rerun_translates_only_what_changed_and_forgets_what_is_gone(tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_text("Good morning.\nThank you.\n")
    run(source, output)
    source.write_text("Good morning.\nGood night.\n")
    assert run(source, output) == ["Good night."]
    assert output.read_text() == "Bonjour.\nBonne nuit.\n"
    assert b"Merci" not in journal_of(output, fresh=False).read_bytes()
    assert run(source, output, fresh=True) == ["Good morning.", "Good night."]


def test_a_stopped_job_resumes(tmp_path, monkeypatch):
    class Stopping(ScriptedEngine):
        def translate(self, requests, n_best=1):
            if any(request.text == "Good night." for request in requests):
                raise KeyboardInterrupt
            return super().translate(requests)

    monkeypatch.setattr("docweft.pipeline.jobs.parts.PART_LENGTH", 15)
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_text("\n".join(REPLIES))
    with pytest.raises(KeyboardInterrupt):
        run(source, output, Stopping(REPLIES))
    assert not output.exists()
    assert run(source, output) == ["Good night."]
    assert output.read_text().splitlines() == list(REPLIES.values())


def test_a_newer_journal_is_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "job").execute("pragma user_version = 99").connection.close()
    with (
        pytest.raises(InputError, match="newer"),
        journalled(ScriptedEngine(), LanguagePair("en", "fr"), tmp_path / "job"),
    ):
        pass


def test_a_damaged_journal_is_started_again(tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_text("Thank you.\n")
    run(source, output, sentence_level=True)
    journal_of(output, fresh=False).write_bytes(b"no database" * 100)
    source.write_text("Thank you.\n\nGood night.\n")
    assert run(source, output, sentence_level=True) == ["Good night."]


def test_a_command_resumes_a_stopped_job_and_never_repeats_a_finished_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("engine.py").write_text(
        "import sys\n"
        "lines, word = sys.stdin.readlines(), open('word').read()\n"
        "assert word != 'Salle' or 'Room 40' not in ''.join(lines)\n"
        "print(''.join(lines).replace('Room', word), end='')\n"
    )
    Path("in.txt").write_text("".join(f"Room {number}\n" for number in range(1, 41)))

    def words_with(word):
        Path("word").write_text(word)
        engine = f"cmd:{shlex.quote(sys.executable)} engine.py"
        docweft.translate(
            "in.txt",
            target_language="fr",
            output="out.txt",
            engine=engine,
            format="lines",
            sentence_level=True,
        )
        return set(Path("out.txt").read_text().split()[::2])

    with pytest.raises(EngineError):
        words_with("Salle")
    assert words_with("Chambre") == {"Salle", "Chambre"}
    assert words_with("Local") == {"Local"}
