import io

import pytest

from docweft.document import LanguagePair, Text
from docweft.errors import InputError
from docweft.formats.tmx import stream_pairs
from tests.formats.samples import read, segments, tmx, translated

MEMORY = tmx({"de": "Ja", "EN-us": "Yes", "fr-CA": "Oui"}, {"en": 'N<ph x="1">&lt;b></ph>o', "de": "Nein"})


def test_languages_are_chosen():
    with pytest.raises(InputError, match="into de, fr-CA; choose one with --to"):
        read("tmx", MEMORY)
    with pytest.raises(InputError, match="no text in es"):
        read("tmx", MEMORY, source="es", target="de")
    assert [each.translation for each in segments(read("tmx", MEMORY, target="fr"))] == [Text("Oui"), None]
    assert segments(read("tmx", MEMORY, source="de", target="en"))[0].translation == Text("Yes")


def test_a_new_language_is_added_and_marked_as_machine_output():
    output = translated(read("tmx", MEMORY, target="es"), language="es").decode()
    added = '<tuv xml:lang="es" creationtool="docweft" creationid="MT!"><seg>{}</seg></tuv>'
    assert (
        output.replace(added.format("yES"), "").replace(added.format('n<ph x="1">&lt;b></ph>O'), "") == MEMORY
    )
    assert output.count("MT!") == 2


def test_pairs_are_streamed_without_their_codes():
    def pairs(text, *languages):
        return list(stream_pairs(io.BytesIO(text.encode()), "memory", LanguagePair(*languages)))

    assert pairs(MEMORY, "de", "en") == [("Ja", "Yes"), ("Nein", "No")]
    assert pairs(MEMORY, "en", "fr") == [("Yes", "Oui")]
    with pytest.raises(InputError, match="memory, line 4"):
        pairs(MEMORY.replace("Nein", "<"), "de", "en")
