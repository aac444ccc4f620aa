import pytest

import docweft
from docweft.engines.markup import parse_markup

SOURCE = [
    "Marta bought a computer.",
    "Turn off the computer at night.",
    "The computer is fast.",
    "We gave Marta the computer.",
]
TARGET = [
    "Marta compró un ordenador.",
    "Apague el ordenador por la noche.",
    "La computadora es rápida.",
    "Le dimos a Marta el ordenador.",
]


def rows(listing):
    return [line.split("\t")[:4] for line in listing.data.decode().splitlines()[1:]]


def test_before_translation_the_renderings_are_left_to_fill_in():
    assert rows(docweft.terms(SOURCE)) == [["computer", "", "term", "4"], ["Marta", "", "name", "2"]]


def test_after_translation_the_slip_is_counted_but_not_accepted():
    listing = docweft.terms(SOURCE, TARGET)
    assert rows(listing) == [["computer", "ordenador", "term", "4"], ["Marta", "Marta", "name", "2"]]
    assert listing.terms[0].renderings == {"ordenador": 3, "computadora": 1}


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx", "tbx"])
def test_the_glossary_is_read_back(tmp_path, suffix):
    glossary = tmp_path / f"glossary.{suffix}"
    docweft.terms(SOURCE, TARGET, target_language="es", output=glossary)
    [finding] = docweft.check(SOURCE[2:3], TARGET[2:3], target_language="es", glossary=glossary).findings
    assert (finding.kind, finding.severity, finding.proposal) == ("term", "error", "El ordenador es rápido.")


@pytest.fixture
def paper(tmp_path):
    """As in the 2014 paper: *desk* ties, *increase* has a majority, and a verb is no content word."""
    pairs = [
        ("desk|desk|NN", "mesa|mesa|NCFS000"),
        ("desks|desk|NNS", "escritorios|escritorio|NCMP000"),
        ("increase|increase|NN", "aumento|aumento|NCMS000"),
        ("increases|increase|NNS", "aumentos|aumento|NCMP000"),
        ("increase|increase|NN", "incremento|incremento|NCMS000"),
        ("increase|increase|VB", "subir|subir|VMN0000"),
        ("red|red|JJ", "rojo|rojo|AQ0MS0"),
        ("red|red|JJ", "rojas|rojo|AQ0FP0"),
    ]
    contents = {"alignment": ["0-0"] * len(pairs)}
    for side, tagged in zip(("source", "target"), zip(*pairs, strict=True), strict=True):
        contents |= {side: [word.partition("|")[0] for word in tagged], f"{side}-tags": tagged}
    for name, lines in contents.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    named = [
        each
        for name in ("source-tags", "target-tags", "alignment")
        for each in (f"--{name}", tmp_path / name)
    ]
    return ["terms", tmp_path / "source", tmp_path / "target", "--to", "es", *named]


def test_restrictive_markup_is_silent_on_a_tie(command, paper):
    assert command(*paper, "--markup", "restrictive")[1].splitlines() == [
        "desk",
        "desks",
        '<n translation="aumento">increase</n>',
        '<n translation="aumentos">increases</n>',
        '<n translation="aumento">increase</n>',
        *("increase", "red", "red"),
    ]


def test_probabilistic_markup_offers_the_most_used(command, paper):
    lines = command(*paper, "--markup", "probabilistic")[1].splitlines()
    assert lines[1] == '<n translation="mesa||escritorios" prob="0.5||0.5">desks</n>'
    assert lines[2] == '<n translation="aumento" prob="1">increase</n>'


def test_markup_never_suggests_a_lemma_that_the_translation_lacks(command, paper, tmp_path):
    tags = tmp_path / "target-tags"
    tags.write_text(tags.read_text("utf-8").replace("|escritorio|", "|escritori|"), "utf-8")
    first = command(*paper, "--markup", "probabilistic")[1].splitlines()[0]
    assert first == '<n translation="mesa||escritorios" prob="0.5||0.5">desk</n>'


def test_markup_counts_within_each_document(command, paper, tmp_path):
    (tmp_path / "docids").write_text("\n".join("aaaabbbb"))
    assert "<n" not in command(*paper, "--markup", "restrictive", "--docids", tmp_path / "docids")[1]


def test_markup_with_our_own_annotation_comes_off_again():
    marked = (
        docweft.terms(SOURCE, TARGET, target_language="es", markup="restrictive").data.decode().splitlines()
    )
    assert [parse_markup(line).text for line in marked] == SOURCE
    assert marked[2] == 'The <n translation="ordenador">computer</n> is fast.'
