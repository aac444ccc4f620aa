import json

import pytest

import docweft
from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.tokenising import split_words
from docweft.formats.conllu import read_trees

LINES = ["Since the shop is closed, we wait. She didn't  know a|b.", "", "He was never elected."]
TEXT = "\n".join(LINES) + "\n"
GOLD = """# newdoc id = one
1\tPrices\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_
2\tfall\t_\tVERB\t_\t_\t0\troot\t_\t_

1\tEven\t_\t_\t_\t_\t_\t_\t_\tPDTB=Explicit:A.B.C:even as:3-4:1-2:5;Explicit:D.E:even as:3-4:1-2:5
2\tas\t_\t_\t_\t_\t_\t_\t_\t_
3-4\tit's\t_\t_\t_\t_\t_\t_\t_\t_
3\tit\t_\t_\t_\t_\t_\t_\t_\t_
4\t's\t_\t_\t_\t_\t_\t_\t_\tPDTB=Implicit:F.G:so:_:1-2:5
"""


@pytest.fixture
def label(command, tmp_path):
    def run(*arguments, text=TEXT, name="text.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        lines = ["--format", "lines"] * name.endswith(".txt")
        return command("label", tmp_path / name, *lines, *arguments)

    return run


def test_joined_tags_keep_the_lines_and_are_what_train_reads(label):
    status, out, _ = label("--with", "connectives,narrativity", "--as", "joined", "--depth", "2")
    first, blank, last = out.splitlines()
    assert (status, blank) == (0, "")
    assert first.startswith(
        "Since|Contingency-Cause the shop is closed, we wait. She didn|Non-narrative't  know|"
    )
    assert last == "He was|Narrative never elected|Narrative."
    assert list(map(bare, split_words(first, "en", labelled=True))) == split_words(LINES[0], "en")


def test_factors_give_every_word_one_for_each_labeller(label):
    _, out, _ = label("--with", "connectives,narrativity", "--as", "factors")
    assert out.startswith("Since|Contingency-Cause-Reason|null the|null|null")
    assert {token.count("|") for token in out.split()} == {2}


def test_json_has_each_label_with_its_place(label):
    _, out, _ = label("--with", "narrativity", "--json")
    segment = json.loads(out)["segments"][2]
    [found] = segment["labels"]
    assert (segment["line"], found["words"], found["spans"]) == (3, "was elected", [[3, 6], [13, 20]])


def test_conllu_is_well_formed_and_can_be_corrected_and_read_back(label):
    _, out, _ = label("--with", "connectives,narrativity")
    trees = list(read_trees(out, "out"))
    assert len(trees) == 3
    assert all([word.head for word in tree.words].count("0") == 1 for tree in trees)
    corrected = out.replace("Narrativity=Narrative", "Narrativity=Mine")
    _, again, _ = label("--with", "narrativity", "--gold", "--as", "joined", text=corrected, name="a.conllu")
    assert again.splitlines()[2] == "He was|Mine never elected|Mine."
    assert label("--with", "connectives,narrativity", "--gold", text=out, name="a.conllu")[1] == out


@pytest.mark.parametrize(("depth", "tag"), [(3, "A-B-C-D-E"), (2, "A-B")])
def test_gold_senses_come_from_a_treebank(label, depth, tag):
    _, out, _ = label(
        "--gold", "--as", "joined", "--depth", depth, "--separator", "_", text=GOLD, name="a.conllu"
    )
    assert out == f"Prices fall\nEven_{tag} as_{tag} it's\n"


def test_only_the_ambiguous_connectives():
    result = docweft.label(["We left because it rained, while they stayed."], ambiguous_only=True)
    assert [one.words for one in result.segments[0].labels] == ["while"]


def test_an_empty_file_gives_nothing(label):
    assert label(text="")[:2] == (0, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--with", "mood"], "unknown label 'mood'"),
        (["--from", "fr"], "not in fr"),
        (["--depth", "4"], "--depth"),
        (["--gold"], "CoNLL-U"),
    ],
)
def test_bad_usage_gets_one_line(label, arguments, cause):
    status, out, error = label(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_the_input_is_never_overwritten(label, tmp_path):
    assert label("-o", tmp_path / "text.txt")[0] == 2
    assert (tmp_path / "text.txt").read_text(encoding="utf-8").startswith("Since the shop")
