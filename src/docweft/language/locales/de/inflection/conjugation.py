"""German verbs in the forms that address someone.

Slots are those of `verbs`: `P` is the present, `I` the past, `T` the second subjunctive and `Y` the
imperative. `3p` is also the form that goes with *Sie*.
"""

import re
from functools import lru_cache

import simplemma

SLOTS = (*(tense + person for tense in "PIT" for person in ("2s", "2p", "3p")), "Y2s", "Y2p")

# The infinitive, the present with du (- if regular) and the past stem.
_STRONG_TABLE = """
backen - backte; befehlen befiehlst befahl; beginnen - begann; beißen - biss; bergen birgst barg;
biegen - bog; bieten - bot; binden - band; bitten - bat; blasen bläst blies; bleiben - blieb;
braten brätst briet; brechen brichst brach; brennen - brannte; bringen - brachte; denken - dachte;
dringen - drang; dürfen darfst durfte; empfehlen empfiehlst empfahl; essen isst aß; fahren fährst fuhr;
fallen fällst fiel; fangen fängst fing; finden - fand; fliegen - flog; fliehen - floh; fließen - floss;
fressen frisst fraß; frieren - fror; geben gibst gab; gehen - ging; gelten giltst galt; genießen - genoss;
gewinnen - gewann; gießen - goss; gleichen - glich; graben gräbst grub; greifen - griff; haben hast hatte;
halten hältst hielt; heben - hob; heißen - hieß; helfen hilfst half; kennen - kannte; klingen - klang;
kommen - kam; können kannst konnte; kriechen - kroch; laden lädst lud; lassen lässt ließ;
laufen läufst lief; leiden - litt; leihen - lieh; lesen liest las; liegen - lag; lügen - log; meiden - mied;
messen misst maß; mögen magst mochte; müssen musst musste; nehmen nimmst nahm; nennen - nannte;
pfeifen - pfiff; raten rätst riet; reiben - rieb; reißen - riss; reiten - ritt; rennen - rannte;
riechen - roch; rufen - rief; scheiden - schied; scheinen - schien; schieben - schob; schießen - schoss;
schlafen schläfst schlief; schlagen schlägst schlug; schließen - schloss; schmeißen - schmiss;
schmelzen schmilzt schmolz; schneiden - schnitt; schreiben - schrieb; schreien - schrie;
schreiten - schritt; schweigen - schwieg; schwimmen - schwamm; schwinden - schwand; schwören - schwor;
sehen siehst sah; sein bist war; singen - sang; sinken - sank; sitzen - saß; sprechen sprichst sprach;
springen - sprang; stechen stichst stach; stehen - stand; stehlen stiehlst stahl; steigen - stieg;
sterben stirbst starb; stoßen stößt stieß; streichen - strich; streiten - stritt; tragen trägst trug;
treffen triffst traf; treiben - trieb; treten trittst trat; trinken - trank; trügen - trog; tun - tat;
verderben verdirbst verdarb; vergessen vergisst vergaß; verlieren - verlor; verzeihen - verzieh;
wachsen wächst wuchs; waschen wäschst wusch; weichen - wich; weisen - wies; werben wirbst warb;
werden wirst wurde; werfen wirfst warf; wiegen - wog; wissen weißt wusste; wollen willst wollte;
ziehen - zog; zwingen - zwang
"""
_STRONG = {verb: (present, past) for verb, present, past in map(str.split, _STRONG_TABLE.split(";"))}
_PREFIXES = re.compile(
    "(?:ab|an|auf|aus|be|bei|dar|durch|ein|emp|ent|er|fern|fest|fort|frei|ge|heim|her|herunter|hin|hinter|hinzu"
    "|hoch|kennen|los|miss|mit|nach|nieder|statt|teil|über|um|unter|ver|voll|vor|voran|voraus|vorbei|wahr|weg"
    "|weiter|wider|wieder|zer|zu|zurecht|zurück|zusammen)*"
)
_WEAK_DESPITE_LOOKS = frozenset({"veranlassen", "beantragen", "beauftragen", "bereiten", "vorbereiten"})
_IRREGULAR = {
    ("sein", "P2p"): "seid",
    ("sein", "P3p"): "sind",
    ("sein", "Y2s"): "sei",
    ("sein", "Y2p"): "seid",
    ("werden", "Y2s"): "werde",
    ("wissen", "Y2s"): "wisse",
    **{(verb, "Y2s"): verb[:-2] for verb in ("gehen", "kommen", "lassen", "machen", "sagen", "schauen")},
    ("tun", "Y2s"): "tu",
}
_UMLAUT = str.maketrans("aou", "äöü")
_NEEDS_E = re.compile(r"(?:[dt]|[^aeiouäöülrhmn][mn]|ch[mn])$")


@lru_cache(maxsize=1 << 14)
def conjugation(infinitive: str) -> dict[str, str]:
    base = next(
        (verb for verb in sorted(_STRONG, key=len, reverse=True) if _is_built_on(infinitive, verb)),
        infinitive,
    )
    stem = base.removesuffix("n") if base.endswith(("eln", "ern", "tun", "sein")) else base.removesuffix("en")
    joint = "e" if _NEEDS_E.search(stem) else ""
    changed, past = _STRONG.get(base, ("-", f"{stem}{joint}te"))
    subjunctive = past
    if base in _STRONG and base != "wollen":
        subjunctive = re.sub("[aou]", lambda vowel: vowel[0].translate(_UMLAUT), past, count=1)
    forms = {
        "P2s": changed if changed != "-" else stem + joint + ("t" if stem[-1:] in "sßxz" else "st"),
        "P2p": f"{stem}{joint}t",
        "P3p": base,
        "Y2s": _imperative(stem, changed),
        "Y2p": f"{stem}{joint}t",
    }
    for tense, form in (("I", past), ("T", subjunctive.removesuffix("e") + "e")):
        joint = "e" if form[-1] in "dtsß" else ""
        forms |= {f"{tense}2s": f"{form}{joint}st", f"{tense}2p": f"{form}{joint}t"}
        forms[f"{tense}3p"] = form.removesuffix("e") + "en"
    prefix = infinitive.removesuffix(base)
    return {slot: prefix + _IRREGULAR.get((base, slot), forms[slot]) for slot in SLOTS}


def _is_built_on(infinitive: str, verb: str) -> bool:
    prefix = infinitive.removesuffix(verb)
    return (
        prefix != infinitive and infinitive not in _WEAK_DESPITE_LOOKS and bool(_PREFIXES.fullmatch(prefix))
    )


def _imperative(stem: str, changed: str) -> str:
    if "i" in changed and "i" not in stem:
        return changed.removesuffix("t" if stem[-1] == "s" else "st")
    return re.sub(r"(?<=[^aeiou])el$", "l", stem) + "e"


@lru_cache(maxsize=1 << 14)
def readings(word: str) -> tuple[tuple[str, str], ...]:
    """Each verb that a word in lower case may be a form of, with the slot; the present first."""
    stems = {
        word,
        word.removesuffix("e"),
        re.sub("(?:e?t)?e?(?:s?t|n)$", "", word),
        re.sub("e?s?t$", "", word),
    }
    stems |= {word.removesuffix("t"), re.sub("le$", "el", word)}
    guesses = [
        simplemma.lemmatize(word, lang="de"),
        word,
        *(s + end for s in sorted(stems) for end in ("en", "n")),
    ]
    strong = [word[:cut] + verb for cut in range(len(word)) for verb in _strong_verbs().get(word[cut:], ())]
    verbs = [verb for verb in dict.fromkeys([*strong, *guesses]) if _is_infinitive(verb)]
    return tuple(
        (verb, slot)
        for slot in SLOTS
        for verb in verbs
        if conjugation(verb)[slot] == word
        or (slot == "Y2s" and word in (conjugation(verb)[slot][:-1], verb[:-1]))
    )


@lru_cache(maxsize=1)
def _strong_verbs() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for verb in _STRONG:
        for form in conjugation(verb).values():
            found.setdefault(form, []).append(verb)
    return found


def _is_infinitive(word: str) -> bool:
    if word in _STRONG:
        return True
    is_shaped = len(word) > 3 and word.islower() and word.endswith(("en", "eln", "ern"))
    # A verb has a present participle, which a word list holds even where the infinitive is also a noun.
    return (
        is_shaped
        and simplemma.is_known(word, lang="de")
        and (
            simplemma.is_known(word + "d", lang="de")
            or simplemma.is_known(conjugation(word)["I2s"], lang="de")
        )
    )
