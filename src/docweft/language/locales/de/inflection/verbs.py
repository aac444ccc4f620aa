"""German verbs in the third person, the infinitive and the past participle."""

from functools import lru_cache

from docweft.language.inflection.cells import NOMINATIVE, PLURAL, SINGULAR, Paradigm
from docweft.language.inflection.lexicon import Lexicon
from docweft.language.locales.de.inflection.conjugation import conjugation

_IRREGULAR = {
    "bist": "ist",
    "hast": "hat",
    "wirst": "wird",
    "weißt": "weiß",
    "musst": "muss",
    "sollst": "soll",
}
_MODALS = ("darfst", "kannst", "magst", "willst")
_UNSTRESSED = ("be", "emp", "ent", "er", "ge", "miss", "ver", "zer", "über", "unter")


class Verbs:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.forms = lru_cache(maxsize=1 << 12)(self._forms)
        self.slots = lru_cache(maxsize=1 << 14)(self._slots)

    def third_person(self, word: str) -> Paradigm:
        """The singular and the plural, each asking for a subject in the nominative."""
        for verb, slot in self.slots(word):
            if slot[1:] in ("3s", "3p"):
                forms = self.forms(verb)
                singular, plural = forms[f"{slot[0]}3s"], forms[f"{slot[0]}3p"]
                return (NOMINATIVE & SINGULAR, singular), (NOMINATIVE & PLURAL, plural)
        return ()

    def _slots(self, word: str) -> list[tuple[str, str]]:
        verbs = [reading.lemma for reading in self._lexicon.readings(word) if reading.word_class == "verb"]
        return [(verb, slot) for verb in verbs for slot, form in self.forms(verb).items() if form == word]

    def _forms(self, infinitive: str) -> dict[str, str]:
        listed = [reading.form for reading in self._lexicon.forms(infinitive) if reading.word_class == "verb"]
        if not listed:
            return {}
        forms = conjugation(infinitive)
        past = forms["I3p"].removesuffix("n")
        third = {
            "P3s": _third_from_second(forms["P2s"], forms["P2p"], listed),
            "I3s": past[:-1] if past[:-1] in listed and forms["I2s"] != past + "st" else past,
            "T3s": forms["T3p"].removesuffix("n"),
        }
        is_marked = not infinitive.startswith(_UNSTRESSED) and not infinitive.endswith("ieren")
        participles = [
            form
            for form in listed
            if form.count("ge") > infinitive.count("ge") and form.endswith(("t", "en"))
        ]
        participle = min(participles, key=len) if participles and is_marked else forms["P2p"]
        return third | forms | {"W": infinitive, "K": participle}


def _third_from_second(singular: str, plural: str, listed: list[str]) -> str:
    if singular in _IRREGULAR:
        return _IRREGULAR[singular]
    stem = singular.removesuffix("st")
    if singular in _MODALS or (stem.endswith("t") and stem in listed and stem + "et" != plural):
        return stem
    return stem + "t" if stem + "t" in listed and singular != plural else singular
