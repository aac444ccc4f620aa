"""Version two of a document keeps people's words."""

import json
import os
import random
import re
from pathlib import Path

import pytest

import docweft
from docweft.engines.protocol import Candidate
from docweft.errors import InputError
from docweft.formats import FORMATS, parse_bytes
from tests.formats import samples
from tests.pipeline.scripted import ScriptedEngine

WORDS = {"The": "Le", "has": "compte", "items": "objets", "days": "jours", "and": "et", "It": "Il"}


class WordForWord(ScriptedEngine):
    def translate(self, requests, n_best=1):
        self.seen += (request.text for request in requests)
        return [[Candidate(in_french(request.text))] for request in requests]


def in_french(text):
    return re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), text)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def got(name):
    return Path(name).read_text("utf-8")


def change(name, old, new):
    assert old in got(name)
    put(name, got(name).replace(old, new))


def translate(source, output, **options):
    options = {"engine": WordForWord(), "sentence_level": True, "source_language": "en"} | options
    result = docweft.translate(source, target_language="fr", output=output, **options)
    return result, " ".join(one.message for one in result.remarks)


def each(template, units, between=""):
    return between.join(template.format(key=key, text=text, n=n + 1) for n, (key, text) in enumerate(units))


MARKDOWN = lambda units: each("{text}\n", units, "\n")  # noqa: E731
PAGE = lambda units: f"<html><body>{each('<p>{text}</p>', units)}</body></html>"  # noqa: E731
SEGMENTS = '<seg id="{n}">{text}</seg>\n'
CUE = "00:00:{n:02}.000 --> 00:00:{n:02}.900\n{text}\n"
MONOLINGUAL = {
    "text": MARKDOWN,
    "markdown": MARKDOWN,
    "mdx": MARKDOWN,
    "lines": lambda units: each("{text}\n", units),
    "html": PAGE,
    "xhtml": PAGE,
    "epub": lambda units: samples.epub(each("<p>{text}</p>", units)),
    "docx": lambda units: samples.docx("".join(f"<w:p>{samples.run(text)}</w:p>" for _, text in units)),
    "srt": lambda units: each("{n}\n" + CUE.replace(".", ","), units, "\n"),
    "vtt": lambda units: "WEBVTT\n\n" + each(CUE, units, "\n"),
    "ass": lambda units: (
        samples.ass() + each("Dialogue: 0,0:00:{n:02}.00,0:00:{n:02}.90,A,,0,0,0,,{text}\n", units)
    ),
    "json": lambda units: json.dumps(dict(units), indent=1),
    "arb": lambda units: json.dumps(dict(units), indent=1),
    "yaml": lambda units: each("{key}: {text}\n", units),
    "properties": lambda units: each("{key} = {text}\n", units),
    "strings": lambda units: each('"{key}" = "{text}";\n', units),
    "android": lambda units: (
        "<resources>" + each('<string name="{key}">{text}</string>', units) + "</resources>"
    ),
    "sgml": lambda units: f'<srcset setid="t">\n<doc docid="d">\n{each(SEGMENTS, units)}</doc>\n</srcset>\n',
    "nist": lambda units: f'<mteval><srcset><doc docid="d">{each(SEGMENTS, units)}</doc></srcset></mteval>',
    "wmt": lambda units: (
        f'<dataset><doc id="d"><src lang="en"><p>{each(SEGMENTS, units)}</p></src></doc></dataset>'
    ),
}
BILINGUAL = {
    "po": lambda units: samples.po(each('msgid "{text}"\nmsgstr ""\n', units, "\n")),
    "xliff": lambda units: samples.xliff1(
        each('<trans-unit id="{key}"><source>{text}</source></trans-unit>', units)
    ),
    "tmx": lambda units: samples.tmx(*({"en": text} for _, text in units)),
    "xcstrings": lambda units: samples.xcstrings({key: {"en": samples.unit(text)} for key, text in units}),
}
KEYED = {"json", "arb", "yaml", "properties", "strings", "android"}
EDITED_IN_PLACE = {*BILINGUAL, "sgml", "nist", "wmt"}


def test_the_property_is_tried_in_every_format():
    assert {*MONOLINGUAL, *BILINGUAL} == set(FORMATS)


def translations(format, keys=()):
    """A resource file keeps its own order, so it is read in that of the `keys`."""
    file = parse_bytes(Path("out").read_bytes(), "out", format, source="en", target="fr", side="translation")
    segments = [one for one in samples.segments(file) if one.text.plain not in ("", "A short book")]
    if format in KEYED:
        segments.sort(key=lambda one: [*keys, one.key].index(one.key))
    return [samples.editable(file, one).plain for one in segments]


@pytest.mark.parametrize("format", [*MONOLINGUAL, *BILINGUAL])
@pytest.mark.parametrize("seed", range(int(os.environ.get("DOCWEFT_TEST_SEEDS", 3))))
def test_no_human_wording_is_lost_and_nothing_stale_stays(format, seed):
    chance, numbers = random.Random(seed), iter(range(100, 10**6))
    build = (MONOLINGUAL | BILINGUAL)[format]

    def word():
        return "".join(chance.choice("bdfglmnprst") + chance.choice("aeiou") for _ in range(3))

    def unit():
        return f"k{next(numbers)}", f"The {word()} has {next(numbers)} {word()} and {word()} items."

    def shuffle(units, new, deletes=True):
        units.insert(chance.randint(0, len(units) - 1), units.pop(chance.randrange(len(units))))
        units.pop(chance.randrange(len(units))) if deletes else None
        units.insert(chance.randint(0, len(units)), new) if new else None

    source, corrected = [unit() for _ in range(9)], {}
    put("in", build(source))
    translate("in", "out", format=format)
    for turn in range(3):
        keys = iter(dict(source))
        texts = translations(format, dict(source))
        target = [(f"n{word()}" if one.startswith("Note") else next(keys), one) for one in texts]
        for at in chance.sample([at for at, (key, _) in enumerate(target) if key[0] == "k"], 3):
            key, old = target[at]
            target[at] = key, f"{old[:-1]} {word()}."
            corrected[dict(source)[key]] = target[at][1]
            if format in EDITED_IN_PLACE:
                change("out", old, target[at][1])
        if format not in EDITED_IN_PLACE:
            # A note in the very place of a deleted paragraph is that paragraph, rewritten.
            note = f"n{word()}", f"Note du traducteur sur {word()} {word()}."
            shuffle(target, None if turn == 1 else note, deletes=turn == 1)
            put("out", build(target))
        present = {text for _, text in target}
        corrected = {one: text for one, text in corrected.items() if text in present}
        human = {*corrected.values(), *(text for text in present if text.startswith("Note"))}

        for at in chance.sample(range(len(source)), 2):
            source[at] = source[at][0], re.sub(r"\d+", str(next(numbers)), source[at][1])
        shuffle(source, unit())
        put("in", build(source))
        _, said = translate("in", "out", format=format)
        translated = [text for text in translations(format, dict(source)) if not text.startswith("Note")]
        assert translated == [corrected.get(text, in_french(text)) for _, text in source]
        assert [text for text in human if text not in translations(format) and text not in said] == []


def test_only_the_changed_sentence_of_a_paragraph_is_redone():
    mine = "L'échoppe a des objets *rouges*. Comptez 30 jours. Le van a des [roues](a.html)."
    put(
        "a.md",
        "The shop has *red* items. It has 30 days. The van has [wheels](a.html).\n\nThe end has come.\n",
    )
    translate("a.md", "b.md")
    put(
        "b.md",
        f"{mine}\n\nLe end compte come.\n",
    )
    change("a.md", "30", "60")
    engine = WordForWord()
    result, said = translate("a.md", "b.md", engine=engine)
    assert got("b.md").startswith(mine.replace("Comptez 30", "Il compte 60"))
    assert engine.seen == ["It has 60 days."]
    assert said == "the source has changed; the corrected translation was “Comptez 30 jours.”"
    assert result.segments == {"kept": 1, "memory": 0, "redone": 1, "new": 0}


@pytest.mark.parametrize("suffix", ["txt", "md"])
def test_a_kept_sentence_keeps_its_soft_hyphens_and_direction_marks(suffix):
    mine = "\u200eL'é\u00adchoppe a des \u200bobjets rouges."
    put(f"a.{suffix}", "The shop has red items. It has 30 days.\n")
    translate(f"a.{suffix}", f"b.{suffix}")
    put(f"b.{suffix}", f"{mine} Comptez 30 jours.\n")
    for old, new in (("30", "60"), ("60", "90")):
        change(f"a.{suffix}", old, new)
        translate(f"a.{suffix}", f"b.{suffix}")
        assert got(f"b.{suffix}").startswith(f"{mine} Il compte {new}")


def test_a_persons_own_markup_and_paragraph_breaks_survive():
    put("a.md", "The shop has [items](en.html).\n\nThe van has four wheels. It has a big red horn.\n")
    translate("a.md", "b.md")
    mine = "Le **shop** a [ça](fr.html).\n\nLe van compte four wheels.\n\nIl compte a big red klaxon.\n"
    put("b.md", mine)
    translate("a.md", "b.md")
    assert got("b.md") == mine
    for days in (3, 4):
        put("a.md", f"{got('a.md')}\nIt has {days} days.\n")
        assert translate("a.md", "b.md")[1] == ""
        assert got("b.md").startswith(mine.replace("wheels.\n\n", "wheels. "))


def test_notes_and_translated_code_stay_while_their_source_does():
    page = (
        "# Run\n\nThe shop has items.\n\n```sh\nmake  # build it\nls\nsleep 30  # wait\n```\n\nIt has days.\n"
    )
    put("a.md", page)
    translate("a.md", "b.md")
    for old, new in (
        ("build it", "compiler"),
        ("wait", "attendre"),
        ("objets.\n", "objets.\n\n> N.d.T. : ici.\n"),
    ):
        change("b.md", old, new)
    mine = got("b.md")
    for more in ("\nIt has 1.\n", "\nIt has 1.\n\nIt has 2.\n"):
        put("a.md", page + more)
        assert translate("a.md", "b.md")[1] == "" and got("b.md") == mine + in_french(more)
    change("a.md", "sleep 30", "sleep 60")
    change("a.md", "has items", "has no items")
    _, said = translate("a.md", "b.md")
    assert "sleep 30  # attendre" in said and "N.d.T." in said
    assert "sleep 60" in got("b.md") and "N.d.T." not in got("b.md") and "compiler" in got("b.md")


def test_a_heading_level_and_a_deleted_line_stay():
    page = "# Run\n\n## The shop\n\nIt has days.\n\n---\n\n### The van\n\nIt has items.\n"
    put("a.md", page)
    translate("a.md", "b.md")
    change("b.md", "---\n\n", "")
    change("b.md", "## Le shop", "### Le shop")
    mine = got("b.md")
    for more in ("\nIt has 1.\n", "\nIt has 1.\n\nIt has 2.\n"):
        put("a.md", page + more)
        assert translate("a.md", "b.md")[1] == "" and got("b.md") == mine + in_french(more)


@pytest.mark.parametrize("format", ["markdown", "html", "docx"])
def test_a_deletion_and_a_move_that_are_undone_are_named(format):
    def save(name, shops, words=str):
        put(name, MONOLINGUAL[format]([("", words(f"The {shop} has items.")) for shop in shops.split()]))

    save("in", "bakery forge mill dairy inn")
    translate("in", "out", format=format)
    save("out", "inn bakery mill dairy", in_french)
    save("in", "bakery forge mill dairy inn tannery")
    result, said = translate("in", "out", format=format)
    assert len(result.remarks) == 2
    assert said.index("had been deleted") < said.index("had been moved")
    assert not translate("in", "out", format=format)[1]


def test_a_move_that_the_source_makes_too_is_not_named():
    put("in.md", "The mill has items.\n\nThe inn has days.\n")
    translate("in.md", "out.md")
    put("out.md", "Le inn compte jours.\n\nLe mill compte objets.\n")
    put("in.md", "The inn has days.\n\nThe mill has items.\n\nIt has days.\n")
    assert not translate("in.md", "out.md")[1]


def test_a_cue_keeps_the_times_that_a_person_gave_it():
    cues = [(1, "The shop has items."), (2, "It has days.")]
    put("a.srt", MONOLINGUAL["srt"](cues))
    translate("a.srt", "b.srt")
    change("b.srt", "02,900", "02,950")
    put("a.srt", MONOLINGUAL["srt"]([*cues, (3, "It has 3.")]))
    translate("a.srt", "b.srt")
    assert "02,950" in got("b.srt") and "Il compte 3." in got("b.srt")


def test_corrections_follow_their_source_into_other_files(caplog):
    Path("en").mkdir()
    put("en/a.md", "The shop has items.\n\nThe van has wheels.\n")
    put("en/b.md", "It has days.\n")
    translate("en", "fr")
    change("fr/a.md", "shop", "étal")
    change("fr/b.md", "compte jours", "compte des jours")
    put("en/a.md", "The van has wheels.\n")
    put("en/c.md", "It has days.\n\nThe shop has items.\n")
    Path("en/b.md").unlink()
    for _ in range(2):
        assert translate("en", "fr")[1] == ""
        assert got("fr/c.md") == "Il compte des jours.\n\nLe étal compte objets.\n"
    assert "b.md is out of date" in caplog.text and "étal" not in got("fr/a.md")


def test_a_merged_paragraph_hides_nothing_stale():
    put("a.txt", "The van has four wheels.\n\nIt has 30 days to come back.\n\nThe end has come.\n")
    translate("a.txt", "b.txt")
    change("b.txt", "wheels.\n\n", "roues. ")
    change("a.txt", "30", "60")
    translate("a.txt", "b.txt")
    assert got("b.txt").startswith("Le van compte four roues.\n\nIl compte 60 jours to come back.\n")


def test_a_correction_of_an_older_version_is_not_taken_for_the_new_one():
    put("a.txt", "It has 30 days to come back.\n")
    translate("a.txt", "b.txt")
    change("a.txt", "30", "60")
    translate("a.txt", "b.txt")
    put("b.txt", "Il compte 30 jours to revenir.\n")
    assert "30 jours to revenir" in translate("a.txt", "b.txt")[1]
    assert "60" in got("b.txt")
    put("b.txt", "Il compte 60 jours to revenir.\n")
    assert translate("a.txt", "b.txt")[1] == "" and "revenir" in got("b.txt")


def test_a_subtitle_is_redone_with_the_rest_of_its_sentence():
    put("a.srt", MONOLINGUAL["srt"]([(1, "The shop has"), (2, "30 items."), (3, "It has days.")]))
    translate("a.srt", "b.srt")
    change("a.srt", "30 items", "60 items")
    assert translate("a.srt", "b.srt")[0].segments["kept"] == 1


@pytest.mark.parametrize("format", ["json", "markdown"])
def test_an_output_without_a_record_needs_its_old_source(format):
    build = MONOLINGUAL[format]
    put("old", build([("a", "It has 30 days."), ("b", "The shop is new.")]))
    put("new", build([("a", "It has 60 days."), ("b", "The shop is new.")]))
    put("out", build([("a", "Vous avez 30 jours."), ("b", "L'échoppe est neuve.")]))
    with pytest.raises(InputError, match="--previous"):
        translate("new", "out", format=format)
    assert "Vous avez 30 jours." in translate("new", "out", format=format, previous="old")[1]
    for fresh in (False, True):
        translate("new", "out", format=format, fresh=fresh)
        assert translations(format) == ["Il compte 60 jours.", "L'échoppe est neuve."]


def test_a_resource_file_that_people_keep_is_changed_key_by_key():
    source = 'en:\n  date: "%m/%d"\n  site: https://a.example\n  gone:\n    last: The end\n'
    source += "  items:\n    one: The item\n    other: The %{count} items\n"
    mine = 'fr:\n  items:  # revu\n    zero: Rien\n    one: "L’objet"\n    other: Les %{count} objets\n'
    mine += '  date: "%d/%m"\n  site: https://a.example\n  ours: À nous\n'
    put("old.yml", source)
    put("fr.yml", mine + "  gone:\n    last: La fin\n")
    put("en.yml", source.replace("a.example", "b.example").replace("gone:\n    last: The end", "new: It has"))
    assert translate("en.yml", "fr.yml", previous="old.yml")[1] == "left out, as its source is gone: “La fin”"
    assert got("fr.yml") == mine.replace("a.example\n", "b.example\n  new: Il compte\n")

    change("en.yml", "%m/%d", "%m/%d/%Y")
    change("en.yml", "} items", "} days")
    change("en.yml", "en:\n", "en:\n  both: The van\n")
    change("fr.yml", "fr:\n", "fr:\n  both: La camionnette\n")
    _, said = translate("en.yml", "fr.yml")
    assert "date has changed" in said and "review “Rien”" in said
    assert all(one in got("fr.yml") for one in ("La camionnette", "Le %{count} jours", '"%d/%m"'))


def test_a_catalogue_keeps_its_reviews_comments_and_header():
    put("a.pot", samples.po('msgid "The shop"\nmsgstr ""\n\nmsgid "It has items"\nmsgstr ""\n', language=""))
    put("fr.po", "# Marie, 2020\n" + samples.po('# Pas boutique\nmsgid "The shop"\nmsgstr "Échoppe"\n'))
    translate("a.pot", "fr.po")
    assert got("fr.po").startswith("# Marie, 2020\n")
    assert '# Pas boutique\nmsgid "The shop"\nmsgstr "Échoppe"\n\n#, fuzzy\nmsgid "It has' in got("fr.po")


def test_a_message_that_goes_and_comes_back_keeps_its_translation():
    catalogue = BILINGUAL["po"]
    put("fr.po", samples.po('msgid "Yes"\nmsgstr "Oui"\n\nmsgid "The shop"\nmsgstr "Échoppe"\n'))
    for message in ("It has days", "It has items"):
        put("a.pot", catalogue([(0, "Yes"), (1, message)]))
        translate("a.pot", "fr.po")
        assert got("fr.po").endswith('\n\n#~ msgid "The shop"\n#~ msgstr "Échoppe"\n')
    put("a.pot", catalogue([(0, "Yes"), (1, "The shop")]))
    translate("a.pot", "fr.po")
    assert got("fr.po").strip().endswith('\n\nmsgid "The shop"\nmsgstr "Échoppe"')


def test_a_signed_off_unit_stays_signed_off():
    put("a.xlf", BILINGUAL["xliff"]([("a", "The shop has items.")]))
    translate("a.xlf", "b.xlf")
    change("b.xlf", "needs-review-translation", "final")
    put("a.xlf", BILINGUAL["xliff"]([("b", "It has days."), ("a", "The shop has items.")]))
    translate("a.xlf", "b.xlf")
    assert re.findall('state="(.*?)"', got("b.xlf")) == ["needs-review-translation", "final"]


def test_new_sentences_follow_the_revisers_terms_address_and_genders():
    first = ["The shop opens at nine.", "You can pay by card.", "The cashier is ready."]
    then = ["The old shops are closed.", "You can come tomorrow.", "The cashier is tired."]
    french = ["Le magasin ouvre à neuf heures.", "Vous pouvez payer par carte.", "Le caissier est prêt."]
    french += ["Les vieux magasins sont fermés.", "Vous pouvez venir demain.", "Le caissier est fatigué."]
    options = {"engine": ScriptedEngine(zip(first + then, french, strict=True)), "sentence_level": False}
    put("a.txt", "\n\n".join(first))
    translate("a.txt", "b.txt", **options)
    mine = "L'échoppe ouvre à neuf heures.\n\nTu peux payer par carte.\n\nLa caissière est prête."
    put("b.txt", mine)
    put("a.txt", "\n\n".join(first + then))
    translate("a.txt", "b.txt", **options)
    followed = "Les vieilles échoppes sont fermées.\n\nTu peux venir demain.\n\nLa caissière est fatiguée."
    assert got("b.txt").strip() == f"{mine}\n\n{followed}"


@pytest.mark.parametrize(
    ("flag", "expected"), [("", "L'échoppe est fermée"), ("#, fuzzy\n", "Le magasin est")]
)
def test_new_entries_follow_reviewed_ones_only(flag, expected):
    reviewed = f'{flag}msgid "The shop is open."\nmsgstr "L\'échoppe est ouverte."\n'
    put("a.po", samples.po(f'{reviewed}\nmsgid "The shop is closed."\nmsgstr ""\n'))
    engine = ScriptedEngine({"The shop is closed.": "Le magasin est fermé."})
    translate("a.po", "b.po", engine=engine, sentence_level=False)
    assert expected in got("b.po") and reviewed in got("b.po")


def test_a_term_is_followed_in_its_full_form_and_with_the_revisers_apostrophe():
    put(
        "a.po",
        samples.po('msgid "The companies are open."\nmsgstr "Les compagnies sont ouvertes aujourd’hui."\n'),
    )
    put("a.po", got("a.po") + '\nmsgid "The company has a friend\'s money."\nmsgstr ""\n')
    engine = ScriptedEngine({"The company has a friend's money.": "La société a l'argent d'un ami."})
    translate("a.po", "b.po", engine=engine, sentence_level=False)
    assert "La compagnie a l’argent d’un ami." in got("b.po")


def test_a_unit_that_the_reviser_converted_is_not_followed():
    reviewed = 'msgid "The pig weighs 200 pounds."\nmsgstr "Le cochon pèse 90 kilos."\n'
    put("a.po", samples.po(f'{reviewed}\nmsgid "The cow weighs 650 pounds."\nmsgstr ""\n'))
    engine = ScriptedEngine({"The cow weighs 650 pounds.": "La vache pèse 650 livres."})
    translate("a.po", "b.po", engine=engine, sentence_level=False)
    assert "La vache pèse 650 livres." in got("b.po")
