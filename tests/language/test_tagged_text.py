from docweft.formats.moses_escapes import moses_escaped
from docweft.language.tagged_text import read_tagged_words


def test_factored_words_are_read_as_they_were_before_escaping(tmp_path):
    words = ["[", "R&D", "a|b", "<it's>", "&amp;", "]"]
    path = tmp_path / "text.factored"
    path.write_text(" ".join(f"{moses_escaped(word)}|x|NN" for word in words), encoding="utf-8")
    assert [word.form for word in reversed(read_tagged_words(path))] == words
