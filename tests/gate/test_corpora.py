"""A small check on real development text: `fix` does no damage, and document mode loses no chrF."""

import pytest
import sacrebleu

import docweft
from benchmarks import corpora


def opening(side, documents):
    numbers = [
        number for some in list(corpora.documents("newstest2009").values())[:documents] for number in some
    ]
    lines = corpora.lines("newstest2009", side)
    return [lines[number] for number in numbers]


def chrf(lines, references):
    return sacrebleu.corpus_chrf(lines, [references]).score


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_fix_hardly_touches_a_shipped_catalogue(shared, language):
    """Its few edits have been read, and one more is allowed for other processors. Read any new one."""
    fixed = docweft.fix(shared / "data" / "software" / language / "django.po")
    assert len(fixed.corrections) <= {"de": 1, "es": 6, "fr": 1}[language], fixed.diff()


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_fix_hardly_touches_professional_news(shared, tmp_path, language):
    docids = corpora.write(tmp_path / "docids", opening("docids", 8))
    fixed = docweft.fix(opening("en", 8), opening(language, 8), target_language=language, docids=docids)
    assert len(fixed.corrections) <= {"de": 3, "es": 2, "fr": 5}[language], fixed.diff()


def test_document_mode_loses_no_chrf(shared, tmp_path, t5):
    source, docids = (corpora.write(tmp_path / side, opening(side, 8)) for side in ("en", "docids"))
    scores = []
    for name, options in (("sentence", {"sentence_level": True}), ("document", {})):
        output = tmp_path / name
        docweft.translate(
            source,
            output=output,
            target_language="fr",
            format="lines",
            docids=docids,
            engine=t5("fr"),
            **options,
        )
        scores.append(chrf(corpora.read(output), opening("fr", 8)))
    assert scores[1] >= scores[0] > 45
