import pytest

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.language.given_annotation import GivenAnnotation, GivenFiles

SOURCE, TARGET = "The desks of the hall.", "Las mesas del salón."
FACTORED = "The|the|DT desks|desk|NNS of|of|IN the|the|DT hall|hall|NN .|.|.\n"
CONLLU = "# text = x\n" + "".join(
    "\t".join([*row.split(), *"______"]) + "\n"
    for row in (
        "1 Las el DET",
        "2 mesas mesa NOUN",
        "3-4 del _ _",
        "3 de de ADP",
        "4 el el DET",
        "5 salón salón NOUN",
        "6 . . PUNCT",
    )
)


def annotated(tmp_path, parse=False, **contents):
    for name, content in contents.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    files = GivenFiles(**{name: tmp_path / name for name in contents})
    [pair] = GivenAnnotation(files, LanguagePair("en", "es"), 1, parse=parse).pairs([SOURCE], [TARGET])
    return pair


def linked(pair):
    return [(pair.source[i].text, pair.target[j].text) for i, j in pair.links]


@pytest.mark.parametrize("parse", [False, True])
def test_tags_and_links_are_the_users(tmp_path, parse):
    pair = annotated(tmp_path, parse, source_tags=FACTORED, target_tags=CONLLU, alignment="1-1 3-3 4-4\n")
    assert (pair.source.text, pair.target.text) == (SOURCE, TARGET)
    assert [(token.lemma_, token.pos_) for token in pair.source[:2]] == [("the", "DET"), ("desk", "NOUN")]
    assert [token.pos_ for token in pair.target] == ["DET", "NOUN", "ADP", "NOUN", "PUNCT"]
    assert linked(pair) == [("desks", "mesas"), ("the", "del"), ("hall", "salón")]
    assert pair.target.has_annotation("DEP") == parse
    assert (pair.target[0].lower_, pair.target[-1].is_punct) == ("las", True)


def test_without_tags_links_count_the_words_between_spaces(tmp_path):
    assert linked(annotated(tmp_path, alignment="4-3\n")) == [("hall", "salón")]


def test_without_links_the_users_words_are_aligned(tmp_path):
    assert ("desks", "mesas") in linked(annotated(tmp_path, source_tags=FACTORED, target_tags=CONLLU))


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"alignment": "9-0\n"}, "line 1: 9-0 lies outside"),
        ({"alignment": "1:1\n"}, "not a link"),
        ({"alignment": "0-0\n0-0\n"}, "has 2 lines"),
        ({"source_tags": "The|DT\n"}, "not word"),
        ({"source_tags": "The|the|DT chairs|chair|NNS\n"}, "“chairs” where line 1 of the text has “desks”"),
        ({"source_tags": "The|the|DT\n"}, "ends before line 1"),
        ({"source_tags": FACTORED * 2}, "line 2: “The” comes after the end"),
    ],
)
def test_files_that_do_not_fit_are_refused(tmp_path, contents, message):
    with pytest.raises(InputError, match=message):
        annotated(tmp_path, **contents)


def test_links_count_the_words_between_spaces_where_the_tagger_joins_them(tmp_path):
    (tmp_path / "links").write_text("1-1 1-2 2-3\n")
    given = GivenAnnotation(
        GivenFiles(alignment=tmp_path / "links"), LanguagePair("en", "es"), 1, parse=False
    )
    [pair] = given.pairs(["The USA  won."], ["Los EE. UU. ganaron."])
    linked = [(pair.source[i].text, pair.target[j].text) for i, j in pair.links]
    assert linked == [("USA", "EE. UU."), ("won", "ganaron")]
