import subprocess
import sys

import pytest

from docweft.language.locales import trait
from docweft.language.tagging import tag
from docweft.runtime.spacy_packages import fetch_pipeline

TEXTS = {
    "en": "The geese were flying over well-known churches, and the mice hid in the worst of them.",
    "fr": "Aujourd'hui, l'ex-ministre des États-Unis a-t-il vu les sous-marins anti-aériens ? "
    "Donnez-moi 3-4 porte-clés, c'est-à-dire un demi-tiers des non-ÉLUS d'Aix-en-Provence.",
}
PLAIN_SPACY = """
import spacy, sys
doc = spacy.load(sys.argv[1])(sys.argv[2])
print(ascii([(word.text, word.pos_, word.lemma_, word.head.i) for word in doc]))
"""


@pytest.mark.parametrize("language", TEXTS)
def test_tags_are_those_of_plain_spacy(language):
    command = [sys.executable, "-c", PLAIN_SPACY, fetch_pipeline(trait(language, "tagger")), TEXTS[language]]
    [doc] = tag([TEXTS[language]], language)
    words = [(word.text, word.pos_, word.lemma_, word.head.i) for word in doc]
    assert ascii(words) == subprocess.check_output(command, text=True).strip()
