import pytest

from docweft.errors import InputError
from docweft.formats import read_file

PATHS = """<common_paths><basedata_path>Basedata/</basedata_path><markable_path>markables/</markable_path>
<annotations><level name="pos">$_pos.xml</level><level name="sentence">$_sentence.xml</level></annotations>
</common_paths>"""


def write_project(folder, name, words, spans):
    for part in ("Basedata", "markables"):
        (folder / part).mkdir(exist_ok=True)
    listed = "".join(f'<word id="word_{number}">{word}</word>' for number, word in enumerate(words, 1))
    markables = "".join(f'<markable mmax_level="sentence" span="{span}"/>' for span in spans)
    files = {
        "common_paths.xml": PATHS,
        f"{name}.mmax": f"<mmax_project><words>{name}_words.xml</words></mmax_project>",
        f"Basedata/{name}_words.xml": f'<!DOCTYPE words SYSTEM "words.dtd"><words>{listed}</words>',
        f"markables/{name}_sentence.xml": f'<markables xmlns="sentence">{markables}</markables>',
    }
    for file, text in files.items():
        (folder / file).write_text(text, encoding="utf-8")


def texts(file):
    return {document.id: [segment.text.plain for segment in document.segments] for document in file.documents}


def test_a_project_is_one_document_and_its_folder_all_of_them(tmp_path):
    write_project(tmp_path, "b", ["Zoë", "&amp;", "me", "yes"], ["word_4", "word_1..word_3"])
    write_project(tmp_path, "a", ["no"], ["word_1"])
    assert texts(read_file(tmp_path / "b.mmax")) == {"b": ["Zoë & me", "yes"]}
    assert list(texts(read_file(tmp_path / "common_paths.xml"))) == ["a", "b"]
    assert b"<tstset" in read_file(tmp_path, "mmax").translated({}, "es")


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        (["word_1"], "cover every word"),
        (["word_1..word_2", "word_2"], "cover every word"),
        (["word_1,word_2"], "stretch"),
    ],
)
def test_sentences_that_would_lose_or_repeat_words_are_refused(tmp_path, spans, message):
    write_project(tmp_path, "a", ["one", "two"], spans)
    with pytest.raises(InputError, match=message):
        read_file(tmp_path / "a.mmax")
