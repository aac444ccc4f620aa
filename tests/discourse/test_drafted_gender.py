"""What is offered for an engine's masculine, on less than would make a translator's doubtful."""
# ruff: noqa: E501

import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.people import People
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from tests.shorthand import rows

TEXTS = {
    "fr a bare surname": """
        She was born in 1970. | Elle est née en 1970.
        Takata was a singer. | Takata était chanteur. > Takata était chanteuse.""",
    "de a list of roles": """
        She was born in 1970. | Sie wurde 1970 geboren.
        Takata was a teacher, painter and poet. | Takata war Lehrer, Maler und Dichter. > Takata war Lehrerin, Malerin und Dichterin.""",
    "de a relative pronoun": """
        She was born in 1970. | Sie wurde 1970 geboren.
        Takata, who lives in Bonn, won the prize. | Takata, der in Bonn lebt, gewann den Preis. > Takata, die in Bonn lebt, gewann den Preis.""",
    "de a role with no bearer": """
        She studied in Bonn. | Sie studierte in Bonn.
        This led to a career as a teacher. | Das führte zu einer Laufbahn als Lehrer. > Das führte zu einer Laufbahn als Lehrerin.""",
    "de an epithet": """
        Her paintings and sculptures hang in many galleries. | Ihre Gemälde und Skulpturen hängen in vielen Galerien.
        The artist lives in Bonn. | Der Künstler lebt in Bonn. > Die Künstlerin lebt in Bonn.""",
    "fr a woman who is named later is no rival": """
        She worked with Anna Berg. | Elle a travaillé avec Anna Berg.
        Takata was a singer. | Takata était chanteur. > Takata était chanteuse.""",
    "fr one who is named earlier is": """
        Anna Berg said that she was tired. | Anna Berg a dit qu'elle était fatiguée.
        Takata was a singer. | Takata était chanteur.""",
    "fr someone whom she met": """
        She met Takata in 1970. | Elle a rencontré Takata en 1970.
        Takata was a singer. | Takata était chanteur.""",
    "fr a he that follows": """
        She was born in 1970. | Elle est née en 1970.
        Takata was a singer. | Takata était chanteur.
        He lived in Lyon. | Il vivait à Lyon.""",
    "de a stranger": """
        She missed the train. | Sie verpasste den Zug.
        The inspector was rude. | Der Kontrolleur war unhöflich.""",
    "fr whoever is praised": """
        She was born in 1970. | Elle est née en 1970.
        Takata praised the new singer, Van Rompuy. | Takata a loué le nouveau chanteur, Van Rompuy.""",
    "de the post of the man whom she follows": """
        Anna Berg will replace Tom Lee as editor. | Anna Berg wird Tom Lee als Redakteur ersetzen.""",
    "fr a quotation": """
        She was born in 1970. | Elle est née en 1970.
        "Pepa is a singer," Takata said. | « Pepa est chanteur », a dit Takata.""",
}


@pytest.mark.parametrize(("name", "text"), TEXTS.items(), ids=list(TEXTS))
def test_a_masculine_is_doubted_only_where_it_can_hardly_be_for_anyone_else(name, text):
    brief = Brief(LanguagePair("en", name[:2]))
    sources, targets = zip(*rows(text), strict=True)
    bitext = Annotator(brief.languages).pairs(sources, [one.split(" > ")[0] for one in targets])
    changes = {
        one for each in People(brief).candidates(bitext, {}) if each.weighed_as for one in each.changes
    }
    assert [
        apply_edits(pair.target.text, [one.edit for one in changes if one.sentence == at])
        for at, pair in enumerate(bitext)
    ] == [one.split(" > ")[-1] for one in targets]
