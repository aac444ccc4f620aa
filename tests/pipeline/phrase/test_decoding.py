import pytest

from docweft.document import Project
from docweft.engines.phrase import load_phrase_engine
from docweft.errors import InputError
from docweft.formats import parse_bytes
from docweft.pipeline.phrase.decoding import decode_project
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.pipeline.phrase.search import PhraseSearch
from tests.engines.phrase.toy import DOCENT_XML, LANGUAGES, MOSES_INI, write_toy

TEXT = 'the red house is big .\n\nmy <n translation="pupitre">desk</n>\n'
TRANSLATION = "la casa roja es grande .\n\nmi pupitre\n"


def decode(folder, text=TEXT, configuration=DOCENT_XML, format="lines", sentence_level=False, **options):
    """The translation, and the lines of the other outputs by name."""
    engine = load_phrase_engine(write_toy(folder, configuration), LANGUAGES)
    file = parse_bytes(text.encode(), "input", format)
    searcher = PhraseSearch(engine, PhraseOptions(**options), sentence_level=sentence_level)
    decoded = decode_project(searcher, Project(file.documents))
    files = {path.name: data.decode().splitlines() for path, data in decoded.files.items()}
    return file.translated(decoded.texts, "es").decode(), files


@pytest.mark.parametrize("sentence_level", [False, True])
def test_every_output_has_its_lines_in_step_with_the_input(tmp_path, sentence_level):
    outputs = {name: tmp_path / name for name in ("n_best", "alignments", "trace")}
    text, files = decode(tmp_path, TEXT, MOSES_INI, sentence_level=sentence_level, n_best_size=2, **outputs)
    assert text == TRANSLATION
    assert files["alignments"] == ["0-0 1-2 2-1 3-3 4-4 5-5", "", "0-0 1-1"]
    assert files["trace"][1:] == ["", "mi |0-0| pupitre |1-1|"]
    assert [line.split(" ||| ")[0] for line in files["n_best"]] == ["0", "0", "1", "2", "2"]


@pytest.mark.parametrize("schedule", ["annealing", "hill-climbing", "aarts-laarhoven", "local-beam"])
def test_every_schedule_gets_from_a_random_start_to_the_best_translation(tmp_path, schedule):
    assert decode(tmp_path, schedule=schedule, steps=100_000)[0] == TRANSLATION


def test_a_search_goes_on_from_a_saved_state(tmp_path):
    saved = tmp_path / "saved"
    saved.write_text("rojo |1-1| el |0-0|\n")
    assert decode(tmp_path, "the red\n", start=str(saved), steps=0)[0] == "rojo el\n"
    assert decode(tmp_path, "the red\n", start=str(saved))[0].startswith("la ")


def test_a_saved_state_may_be_a_nist_test_set(tmp_path):
    saved = tmp_path / "saved.xml"
    saved.write_text('<mteval><tstset><doc docid="a"><seg id="1">rojo |0-0|</seg></doc></tstset></mteval>')
    assert decode(tmp_path, "red\n", start=str(saved), steps=0)[0] == "rojo\n"


@pytest.mark.parametrize(
    ("trace", "message"),
    [("el |0-0| azul |1-1|", "'azul .1-1.' is no option"), ("el |0-0|", "exactly once"), ("a\nb", "2 saved")],
)
def test_a_saved_state_that_does_not_fit_is_refused(tmp_path, trace, message):
    (tmp_path / "saved").write_text(trace)
    with pytest.raises(InputError, match=message):
        decode(tmp_path, "the red\n", start=str(tmp_path / "saved"))


def test_snapshots_end_in_the_translation(tmp_path):
    text, files = decode(tmp_path, snapshots=tmp_path / "curve", steps=600)
    assert list(files) == ["scores.tsv", "000000000.txt", "000000256.txt", "000000512.txt", "000001024.txt"]
    assert files["000001024.txt"] == text.splitlines() != files["000000000.txt"]
    assert [row.split("\t")[1] for row in files["scores.tsv"]] == ["steps", "0", "256", "512", "600"]


def test_nist_xml_comes_back_as_a_test_set(tmp_path):
    source = (
        '<mteval><srcset srclang="en"><doc docid="a"><seg id="1">my &amp;quot;</seg></doc></srcset></mteval>'
    )
    assert '<seg id="1">mi &amp;quot;</seg></doc></tstset>' in decode(tmp_path, source, format="nist")[0]


def test_formatting_that_would_be_lost_is_refused(tmp_path):
    with pytest.raises(InputError, match="inline formatting"):
        decode(tmp_path, "the **red** house\n", format="markdown")
