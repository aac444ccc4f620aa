"""Whole documents through t5-small."""

import re

import pytest

import docweft
from docweft.formats.glossary import GlossaryEntry


@pytest.fixture
def translate(t5):
    def run(language, *lines, **options):
        options = {"format": "lines", "engine": t5(language)} | options
        return docweft.translate_text("\n".join(lines), target_language=language, **options).splitlines()

    return run


def renderings(lines, pattern):
    return {word.lower() for line in lines for word in re.findall(pattern, line, re.IGNORECASE)}


def test_a_split_term_is_unified(translate):
    lines = [
        "Our company makes shoes.",
        "The company was sued.",
        "He left the company.",
        "The company pays a dividend.",
    ]
    pattern = "société|entreprise|compagnie"
    assert len(renderings(translate("fr", *lines, sentence_level=True), pattern)) > 1
    assert len(renderings(translate("fr", *lines), pattern)) == 1


def test_a_change_of_sense_is_kept(translate):
    lines = [
        "The bank raised its interest rates.",
        "The bank lent us money.",
        "They walked along the bank of the river.",
    ]
    *financial, river = translate("fr", *lines)
    assert all("banque" in line.lower() for line in financial)
    assert "banque" not in river


def test_glossary_terms_are_inflected_and_the_sentence_follows(translate):
    lines = translate("fr", "The new car is green.", "We washed the cars.", glossary={"car": "véhicule"})
    assert lines[0] == "Le nouveau véhicule est vert."
    assert lines[1].endswith("les véhicules.")


def test_names_are_kept_and_forbidden_words_avoided(translate):
    glossary = [GlossaryEntry("Green Valley", ("Green Valley",)), GlossaryEntry("company", (), ("société",))]
    name, company = translate(
        "fr", "We drove to the Green Valley.", "The company was sued.", glossary=glossary
    )
    assert "Green Valley" in name
    assert re.search("entreprise|compagnie", company)


@pytest.mark.parametrize("sentence_level", [True, False])
def test_markup_in_the_source_is_honoured(translate, sentence_level):
    line = 'The <n translation="Gebäude">house</n> is old.'
    assert translate("de", line, sentence_level=sentence_level) == ["Das Gebäude ist alt."]


@pytest.mark.parametrize("language", ["fr", "de"])
def test_nothing_is_lost(translate, language):
    kept = ["{count}", "https://example.org/a?b=1", "`rm -rf ~`", "🎉", "%2$s", "Київ", "<i>", "</i>"]
    lines = translate(
        language,
        "You have {count} messages at https://example.org/a?b=1 today.",
        "",
        "Never run `rm -rf ~` as %2$s! 🎉",
        "The <i>old</i> sign says Київ.",
        "---",
        "SAFETY INSTRUCTIONS",
    )
    assert all("\n".join(lines).count(text) == 1 for text in kept)
    assert (len(lines), lines[1], lines[4]) == (6, "", "---")
    assert re.fullmatch(r"[\w ]*(SÉCURITÉ|SICHERHEIT)[\w ]*", lines[5])


def test_a_very_long_sentence_is_translated_to_its_end(translate):
    [line] = translate(
        "de", ", ".join(f"the farmer sold {number} cows in the village" for number in range(201, 229))
    )
    assert set(map(int, re.findall(r"\d+", line))) >= set(range(201, 229))


def test_markdown_keeps_its_structure(translate):
    source = ["# The garden", "", "Water the **red** flowers with `hose --on`, see [the guide](g.md).", ""]
    heading, _, sentence = translate("fr", *source, format="markdown")
    assert heading == "# Le jardin"
    assert re.search(r"\*\*rouges\*\*.*`hose --on`.*\[[^]]*guide\]\(g\.md\)", sentence)


def test_a_long_text_agrees_across_its_parts(translate, monkeypatch):
    monkeypatch.setattr("docweft.pipeline.jobs.parts.PART_LENGTH", 50)
    lines = [
        "Our company makes shoes.",
        "The company was sued.",
        "He left the company.",
        "The company pays a dividend.",
    ]
    assert len(renderings(translate("fr", *lines), "société|entreprise|compagnie")) == 1
