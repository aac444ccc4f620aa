import csv
import io
import json
import re
import sys
from zipfile import ZipFile

import pytest

import docweft
from docweft.errors import InputError
from tests.formats.samples import docx

SOURCE = [
    "The computer is on the desk.",
    "Turn off the computer at night.",
    "The new computer is very fast.",
    "I cleaned the computer yesterday.",
    "Hello {name}, wait 30 days.",
]
TARGET = [
    "El ordenador está en el escritorio.",
    "Apague el ordenador por la noche.",
    "La computadora nueva es muy rápida.",
    "Ayer limpié el ordenador.",
    "Hola {nombre}, espere 13 días.",
]
MENDED = [*TARGET[:2], "El ordenador nuevo es muy rápido.", TARGET[3], "Hola {name}, espere 13 días."]
LINES = ("--to", "es", "--format", "lines")


def test_a_translation_in_another_language_is_refused():
    english = ["The committee published its report on the economic situation of the regions last week."] * 2
    spanish = ["La comisión publicó la semana pasada su informe sobre la situación de las regiones."] * 2
    with pytest.raises(InputError, match="seems to be in es, not de"):
        docweft.check(english, spanish, target_language="de")
    with pytest.raises(InputError, match="swapped"):
        docweft.check(spanish, english, target_language="es")
    assert docweft.check(english, english, target_language="es").count("error")


@pytest.fixture
def write(tmp_path):
    def written(name, content, end="\n", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        text = content if isinstance(content, str) else "".join(line + end for line in content)
        path.write_bytes(text.encode(encoding))
        return path

    return written


@pytest.fixture
def files(write):
    return write("source.txt", SOURCE), write("target.txt", TARGET)


def alarms(output):
    return [finding for finding in json.loads(output)["findings"] if finding["severity"] != "note"]


def test_json_places_each_finding_with_its_evidence_and_edit(command, files):
    status, output, _ = command("check", *files, *LINES, "--json")
    term, placeholder, number = alarms(output)
    assert status == 1
    assert [(each["kind"], each["line"]) for each in alarms(output)] == [
        ("term", 3),
        ("placeholder", 5),
        ("omission", 5),
    ]
    assert (term["segment"], term["span"], term["text"], term["proposal"]) == (
        3,
        [3, 14],
        "computadora",
        MENDED[2],
    )
    assert [each["line"] for each in term["evidence"] if each["label"] == "ordenador"] == [1, 2, 4]
    assert [(each["old"], each["new"]) for each in placeholder["edit"]] == [("{nombre}", "{name}")]
    assert placeholder["sure"] and not number["sure"]


def test_a_sound_translation_passes(command, write):
    status, output, _ = command("check", write("s.txt", SOURCE[:4]), write("t.txt", MENDED[:4]), "--to", "es")
    assert status == 0
    assert output.startswith("0 errors, 0 warnings")


def test_terminal_and_csv_keep_the_users_text_inert(command, write):
    pair = write("s.txt", ["=Wait 30 days."]), write("t.txt", ["=Espere 13 días.\x1b[2J"])
    assert "\x1b" not in command("check", *pair, *LINES)[1]
    [row] = csv.DictReader(
        io.StringIO(command("check", *pair, *LINES, "--csv", "--kinds", "omission")[1].lstrip("\ufeff"))
    )
    assert (row["line"], row["text"], row["source"]) == ("1", "13", "'=Wait 30 days.")


def test_a_dismissal_outlives_moved_lines_and_binds_fix(command, files, write):
    term = alarms(command("check", *files, *LINES, "--json")[1])[0]
    command("check", *files, *LINES, "--dismiss", term["id"])
    moved = (
        write("source.txt", ["Welcome.", *SOURCE[::-1]]),
        write("target.txt", ["Bienvenidos.", *TARGET[::-1]]),
    )
    output = command("check", *moved, *LINES, "--json")[1]
    assert json.loads(output)["dismissed"] == 1
    assert "term" not in [each["kind"] for each in alarms(output)]
    assert "La computadora nueva" in command("fix", *moved, *LINES)[1]


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), (" \r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_fix_keeps_every_other_byte_and_settles(command, write, tmp_path, end, encoding):
    source, target = write("s.txt", SOURCE), write("t.txt", TARGET, end, encoding)
    status, _, messages = command("fix", source, target, *LINES, "-o", tmp_path / "out.txt")
    assert status == 0
    assert (tmp_path / "out.txt").read_bytes() == write("expected", MENDED, end, encoding).read_bytes()
    assert "t.txt:5: error: “30” in the source became “13”" in messages
    assert command("fix", source, tmp_path / "out.txt", *LINES, "--diff")[1] == ""


def test_diff(command, files):
    lines = command("fix", *files, *LINES, "--diff", "--kinds", "term")[1].splitlines()
    assert [line for line in lines[2:] if line[0] in "+-"] == [f"-{TARGET[2]}", f"+{MENDED[2]}"]


def test_documents_do_not_share_terms(files, write):
    docids = write("docids", list("aabaa")).with_name("docids")
    result = docweft.check(*files, target_language="es", docids=docids, kinds=["term"])
    assert result.findings == []


def test_a_folder_shares_terms(command, write, tmp_path):
    for folder, lines in (("en", SOURCE), ("es", TARGET)):
        write(f"{folder}/a.txt", [lines[0], lines[1], lines[3]])
        write(f"{folder}/b.md", [f"**{lines[2]}**"])
    write("en/c.txt", ["Alone."])
    _, _, messages = command("fix", tmp_path / "en", tmp_path / "es", "--to", "es", "-o", tmp_path / "out")
    assert (tmp_path / "out/b.md").read_text(encoding="utf-8") == f"**{MENDED[2]}**\n"
    assert (tmp_path / "out/a.txt").read_bytes() == (tmp_path / "es/a.txt").read_bytes()
    assert "c.txt has no translation" in messages


def test_a_long_text_is_judged_as_a_whole(monkeypatch):
    monkeypatch.setattr("docweft.pipeline.jobs.parts.packed.__defaults__", (40,))
    fixed = docweft.fix(SOURCE, TARGET, target_language="es")
    assert fixed.files[0].text.splitlines() == MENDED
    assert [each.line for each in fixed.corrections] == [3, 5]


def test_workers_give_the_same_findings(command, files):
    pytest.importorskip("distributed")
    alone = command("check", *files, *LINES, "--json")
    assert command("check", *files, *LINES, "--json", "--jobs", "2")[:2] == alone[:2]


def test_texts_that_are_not_line_aligned(write):
    dropped = "Visitors must leave their dogs outside in the courtyard behind the building."
    source = write("s.txt", [" ".join(SOURCE[:2]), dropped, *SOURCE[2:4]], "\n\n")
    target = write("t.txt", [TARGET[0], " ".join(TARGET[1:4])], "\n\n")
    findings = docweft.check(source, target, target_language="es").findings
    assert [(each.kind, each.line) for each in findings if each.severity != "note"] == [
        ("omission", 3),
        ("term", 3),
    ]
    assert findings[0].source.words == dropped
    assert MENDED[2] in docweft.fix(source, target, target_language="es").files[0].text


def xliff(targets):
    units = "".join(
        f'<trans-unit id="{n}"><source>{source}</source>\n<target>{target}</target></trans-unit>\n'
        for n, (source, target) in enumerate(
            zip([*SOURCE[:4], 'Press <g id="1">Start</g>.'], targets, strict=True)
        )
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        f'<file original="a" source-language="en" target-language="es-ES">'
        f"<body>\n{units}</body></file></xliff>"
    )


def test_a_bilingual_file_needs_no_options(command, write):
    bold = 'La <g id="1">computadora</g> nueva es muy rápida.'
    path = write("job.xlf", xliff([*TARGET[:2], bold, TARGET[3], "Pulse Inicio."]))
    found = alarms(command("check", path, "--json")[1])
    assert [(each["kind"], each["line"]) for each in found] == [("term", 7), ("placeholder", 11)]
    mended = 'El <g id="1">ordenador</g> nuevo es muy rápido.'
    assert command("fix", path)[1] == xliff([*TARGET[:2], mended, TARGET[3], "Pulse Inicio."])
    assert "not de" in command("check", path, "--to", "de")[2]


def test_a_docx_gets_tracked_changes(command, write, tmp_path):
    paths = tmp_path / "source.docx", tmp_path / "target.docx"
    for path, lines in zip(paths, (SOURCE, TARGET), strict=True):
        path.write_bytes(docx("".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)))
    diff = command("fix", *paths, "--to", "es", "--track-changes", "--diff", "-o", tmp_path / "out.docx")[1]
    assert f"@@ segment 3 @@\n-{TARGET[2]}\n+{MENDED[2]}\n" in diff
    body = ZipFile(tmp_path / "out.docx").read("word/document.xml").decode()
    assert re.search(r"<w:del .*computadora</w:delText>.*<w:ins .*ordenador<", body)


def subtitles(cues):
    return "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues, start=1)
    )


def test_a_sentence_over_two_cues_is_mended_in_both(command, write):
    def cut(lines, word):
        before, _, after = lines[2].partition(f" {word} ")
        return subtitles([*lines[:2], before, f"{word} {after}", lines[3]])

    pair = write("s.srt", cut(SOURCE, "is")), write("t.srt", cut(TARGET, "es"))
    assert command("fix", *pair, "--to", "es")[1] == cut(MENDED, "es")


def test_an_engine_translates_only_what_is_missing(command, write):
    script = write(
        "engine.py", "import sys\nfor line in sys.stdin:\n    print('Retire la pila.', flush=True)\n"
    )
    pair = (
        write("s.txt", ["Open the box.", "Remove the battery.", "Wait 30 days."]),
        write("t.txt", ["Abra la caja.", "", "Espere 13 días."]),
    )
    output = command("fix", *pair, *LINES, "--engine", f'cmd:"{sys.executable}" "{script}"')[1]
    assert output == "Abra la caja.\nRetire la pila.\nEspere 13 días.\n"


def test_says_what_was_not_checked(command, write):
    output = command("check", write("s.txt", ["Good day."]), write("t.txt", ["Dobrý den."]), "--to", "cs")[1]
    assert "negation" in output and "no tagger" in output


def test_empty_files_and_blank_last_lines(command, write):
    assert command("check", write("a.txt", ""), write("b.txt", ""), "--to", "es")[0] == 0
    assert command("check", write("a.txt", SOURCE[:1]), write("b.txt", ""), "--to", "es")[0] == 1
    assert command("check", write("a.txt", SOURCE[:1]), write("b.txt", [TARGET[0], ""]), *LINES)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check source.txt short.txt --to es --format lines", "has 5 lines, but short.txt has 2"),
        ("check source.txt missing.txt --to es", "missing.txt"),
        ("check source.txt target.txt", "give --to"),
        ("check source.txt --to es", "one language only"),
        ("check source.txt target.txt --to es --kinds spelling", "unknown kind"),
        ("check source.txt target.txt --to es --report target.txt", "would be overwritten"),
        ("check source.txt target.txt --to es --dismiss 0123", "no finding has the id"),
        ("check source.txt target.txt --to es --dismissals later.json", "version"),
        ("check . target.txt --to es", "is a folder"),
        ("fix source.txt target.txt --to es -o target.txt", "would be overwritten"),
        ("fix source.txt target.txt --to es --track-changes", "DOCX"),
        ("fix . . --to es", "-o"),
    ],
)
def test_bad_input_gets_one_line(command, files, write, monkeypatch, arguments, message):
    monkeypatch.chdir(write("short.txt", TARGET[:2]).parent)
    write("later.json", '{"version": 2}')
    status, output, error = command(*arguments.split())
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert message in error
    assert files[1].read_text(encoding="utf-8").splitlines() == TARGET
