import pytest

from docweft.api.inputs import glossary_entries
from docweft.document import LanguagePair
from docweft.errors import InputError

TERMS = """print head,tête d'impression
power cable,câble d'alimentation
cover,couvercle
green light,voyant vert
paper roll,rouleau de papier
warranty,garantie
setting,paramètre
serial number,numéro de série
"""


def test_a_glossary_that_goes_the_other_way_is_refused(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text(TERMS, "utf-8")
    assert len(glossary_entries(path, LanguagePair("en", "fr"))) == 8
    with pytest.raises(InputError, match="from en to fr"):
        glossary_entries(path, LanguagePair("fr", "en"))
    path.write_text(f"en,fr\n{TERMS}", "utf-8")
    assert glossary_entries(path, LanguagePair("fr", "en"))[2].accepted == ("cover",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pilote\tdriver\nclé\tkey\nboutique\tshop\n", "seems to go from fr to en"),
        (
            "shop\twhere we buy\tboutique\nkey\twhat opens\tclé\ncar\twheeled thing\tauto\n",
            "seem to be in en",
        ),
    ],
)
def test_a_few_rows_show_that_the_columns_are_the_wrong_ones(tmp_path, text, message):
    (tmp_path / "terms.tsv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        glossary_entries(tmp_path / "terms.tsv", LanguagePair("en", "fr"))
