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
