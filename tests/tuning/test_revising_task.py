import pickle

import docweft
from docweft.document import LanguagePair
from docweft.engines.protocol import Ability, Score
from docweft.tuning.revising_task import revising_task
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Attempt
from docweft.tuning.tuning_set import Example
from tests.pipeline.scripted import ScriptedEngine

DRAFTS = {
    "The lawyer opened the desk.": "El abogado abrió el escritorio.",
    "The desk was very old.": "El escritorio era muy viejo.",
    "We cleaned the desk yesterday.": "Limpiamos el escritorio ayer.",
    "Nobody wanted the desk.": "Nadie quería el despacho.",
}


class StubbornEngine(ScriptedEngine):
    """Finds every change to its drafts somewhat less likely."""

    abilities = frozenset({Ability.SCORE})

    def score(self, requests, translations):
        pairs = zip(requests, translations, strict=True)
        return [Score(-1.0 if DRAFTS[request.text] == text else -1.3, 6) for request, text in pairs]


def test_tuning_learns_how_much_consistency_is_worth():
    references = [text.replace("despacho", "escritorio") for text in DRAFTS.values()]
    options = {"engine": StubbornEngine(DRAFTS), "target_language": "es", "steps": 200, "sample_start": 0}
    timid = {"term_consistency": -8.0}
    tuning = docweft.tune(
        list(DRAFTS), references, weights=timid, restart="random", sample_interval=1, **options
    )
    assert tuning.rounds[0].score < 99 < tuning.best.score
    assert tuning.weights["chance"] == 1


def test_prepared_documents_can_be_sent_to_workers():
    example = Example(tuple(DRAFTS), (tuple(DRAFTS.values()),))
    settings = TuningSettings(steps=200, sample_start=0)
    task = revising_task(
        StubbornEngine(DRAFTS), LanguagePair("en", "es"), [example], {}, frozenset(), settings, None
    )
    sent = pickle.dumps(task.listers[0])
    assert b"spacy" not in sent
    attempt = Attempt(task.weights, 0, 0, None)
    there, here = pickle.loads(sent)(attempt), task.listers[0](attempt)
    assert (there.values.tolist(), there.state) == (here.values.tolist(), here.state)
