import pytest

from docweft.errors import InputError
from docweft.formats.chains import read_chains


def chains(tmp_path, *rows):
    """A row is `id form notes`, or a comment, or empty."""
    lines = [
        "{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}".format(*row.split()) if row[:1].isdigit() else row for row in rows
    ]
    (tmp_path / "chains.conllu").write_text("\n".join(lines))
    return read_chains(tmp_path / "chains.conllu")


def test_nested_mentions_contractions_and_documents(tmp_path):
    found = chains(
        tmp_path,
        "1-2 Ann's _",
        "1 Ann Entity=(e1-object(e2-person)",
        "2 's _",
        "3 car SpaceAfter=No|Entity=e1)",
        "",
        "1 It Entity=(e1-object)",
        "",
        "# newdoc id = two",
        "1 It Entity=(e1)",
    )
    assert [(one.span.of(found.text), one.chain, one.category) for one in found.mentions] == [
        ("Ann", 0, "person"),
        ("Ann'scar", 1, "object"),
        ("It", 1, "object"),
        ("It", 2, ""),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("1 It _", "no coreference"), ("1 It Entity=(e1-object", "never closed"), ("It is.", "not CoNLL-U")],
)
def test_refusals(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        chains(tmp_path, row)
