import re
import shutil
import subprocess

import pytest

from docweft.document import Edit, Span, Text
from docweft.errors import InputError
from tests.formats.samples import SAMPLES, ass, read, segments, shown, texts, translated


def srt(*cues, step=2):
    times = (f"00:00:{n * step:02},000 --> 00:00:{n * step + 1:02},500" for n in range(len(cues)))
    return "".join(
        f"{n}\n{time}\n{cue}\n\n" for n, (time, cue) in enumerate(zip(times, cues, strict=True), start=1)
    )


def test_each_speaker_has_a_segment():
    file = read("srt", srt("- Ready?\n<i>- Not\nyet.</i>", "ANNA: I came", "home.", "Remember: no.", "1984"))
    assert [(each.speaker, shown(each.text)) for each in segments(file)] == [
        (None, "Ready?"), (None, "Not yet.¦"), ("ANNA", "I came"), ("ANNA", "home."),
        (None, "Remember: no."), (None, "1984"),
    ]  # fmt: skip
    assert "- rEADY?\n<i>- nOT YET.</i>\n" in translated(file).decode()


def test_webvtt_voices_notes_and_language():
    source = "WEBVTT\nLanguage: en\n\nNOTE no\n\nname\n00:01.000 --> 00:02.000 line:0\n"
    source += "<v Ann Reed>A &lt; B\n<v Tom>No.\n\nNOTE no\n"
    file = read("vtt", source)
    assert [(each.speaker, each.text.plain) for each in segments(file)] == [
        ("Ann Reed", "A < B"),
        ("Tom", "No."),
    ]
    expected = source.replace("A &lt; B", "a &lt; b").replace("No.", "nO.").replace(": en", ": fr")
    assert (file.language, translated(file).decode()) == ("en", expected)


@pytest.mark.parametrize(
    ("cues", "step", "expected"),
    [
        (["I saw", "Ann there."], 2, True),
        (["I saw...", "...nothing."], 2, True),
        (["I saw...", "What?"], 2, False),
        (["I saw it.", "and more"], 2, False),
        (["I saw", "nothing."], 20, False),
        (["I saw", "- nothing."], 2, False),
        (["[door opens]", "nothing."], 2, False),
        (["Row the boat", "Down the stream"], 2, False),
    ],
)
def test_when_a_sentence_runs_on(cues, step, expected):
    assert segments(read("srt", srt(*cues, step=step)))[0].runs_on is expected


def test_lines_are_broken_at_a_pause_and_overlong_ones_noted(caplog):
    file = read("srt", srt("One.", "Two."))
    fitting = Text("Quand je suis rentrée, la porte était déjà ouverte.")
    output = file.translated(
        dict(zip(segments(file), (fitting, Text("mot " * 30 + "fin")), strict=True)), "fr"
    )
    assert "Quand je suis rentrée,\nla porte était déjà ouverte.\n" in output.decode()
    assert "1 subtitle(s) now have a line of more than 42 characters (source lines 7)" in caplog.text


def test_loose_srt_is_read():
    assert texts(
        read("srt", "\n\n0:0:1.0-->0:0:2.0\nOne.\n2\n00:00:03,000 --> 00:00:04,000 X1:0\n\nTwo.")
    ) == ["One.", "Two."]


@pytest.mark.parametrize(
    ("format", "source", "message"),
    [
        ("srt", srt("a", "b").replace("02,000 -->", "02,000 ->"), "line 6: expected times"),
        ("srt", "Just text.", "no subtitle times"),
        ("ass", srt("a"), r"no \[Events\]"),
        ("ass", ass("a").replace(",0,0,0,", ","), "line 6: expected 10 fields, found 7"),
        ("ass", ass("a").replace("0:00:01", "soon"), "line 6: expected times"),
        ("vtt", srt("a"), "starts with WEBVTT"),
    ],
)
def test_refusals(format, source, message):
    with pytest.raises(InputError, match=message):
        read(format, source)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
@pytest.mark.parametrize("format", ["srt", "vtt", "ass"])
def test_ffmpeg_finds_the_same_cues(format, tmp_path):
    path = tmp_path / f"film.{format}"
    path.write_bytes(
        translated(read(format, SAMPLES[format]), lambda text: Text(f"{text.plain} 1 --> 2", text.codes))
    )
    done = subprocess.run(
        ["ffmpeg", "-v", "warning", "-i", path, "-f", "srt", "-"], capture_output=True, check=True
    )
    assert not done.stderr
    assert re.findall(rb"00:00:0(\d),000", done.stdout) == [b"1", b"2", b"3", b"4"]
    assert b"Tom & Ann left." in done.stdout


def test_a_label_counts_towards_the_length_of_its_line():
    file = read("srt", srt("NORA: I am tired. Are you coming?"))
    output = translated(file, lambda _: Text("Je suis fatiguée. Vous venez ou pas, Ben ?")).decode()
    assert "NORA: Je suis fatiguée.\nVous venez ou pas, Ben ?\n" in output


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["A {\\i1}red{\\i0} {\\c&HFF&\\b1}car{\\r}{\\an8}."], ["A ‹red› ‹car›¦."]),
        (
            ["I wanted...", "<i>...to go.</i>", "Wait...", "What?"],
            ["I wanted¦", "‹¦to go.›", "Wait...", "What?"],
        ),
        (["♪ The sun ♪\n♪ The sea ♪", "♪♪", "♪ Up ♪ ♪ Down ♪"], ["¦The sun¦", "¦The sea¦", "¦Up¦ Down¦"]),
        (["<ruby>猫<rt>ねこ</rt></ruby>だ。"], ["猫だ。"]),
    ],
)
def test_signs_and_overrides_are_codes(cues, expected):
    assert [shown(each.text) for each in segments(read("srt", srt(*cues)))] == expected


def test_dots_take_the_place_of_a_comma():
    file = read("srt", srt("I know...", "...that it is."))
    first = segments(file)[0]
    words = first.text.edited([Edit(Span(0, 6), "Ich weiß,")])
    assert "Ich weiß...\n" in file.translated({first: words}, "de").decode()


def test_only_the_dialogue_of_ass_is_read():
    source = ass("{\\pos(1,2)}Yes, {note}I\\hdo.\\NGo", "{\\p1}m 0 0 l 9 9", "Shop").replace(
        ",Default,,", ",Default,Ann,", 1
    )
    source = (
        source.replace("05.00,0:00:06.00,Default", "02.00,0:00:06.00,Sign")
        + "Comment: 0,0:00:07.00,0:00:08.00,,,0,0,0,,No\n"
    )
    file = read("ass", source)
    assert [(each.speaker, shown(each.text), each.runs_on) for each in segments(file)] == [
        ("Ann", "¦Yes, ¦I\xa0do. Go", False),
        (None, "Shop", False),
    ]
    assert translated(file).decode() == source.replace(
        "Yes, {note}I\\hdo.\\NGo", "yES, {note}i\xa0DO. gO"
    ).replace("Shop", "sHOP")


def test_ssa_names_its_own_fields():
    assert texts(
        read(
            "ass", "[Events]\nFormat: Marked, Start, End, Text\nDialogue: Marked=0,0:00:01.00,0:00:02.00,A, b"
        )
    ) == ["A, b"]
