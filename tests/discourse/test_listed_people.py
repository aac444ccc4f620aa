# ruff: noqa: E501

import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.people import People
from docweft.discourse.pronouns import Pronouns
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.pipeline.proposing import Work
from docweft.pipeline.rounds import Rounds
from docweft.pipeline.weighing.faults import faults_in
from tests.shorthand import rows

TEXTS = {
    "en-ru things": """
        We ordered a lamp. | Мы заказали лампу.
        It was delivered yesterday. | Он был доставлен вчера. > Она была доставлена вчера.
        I have already opened it. | Я уже открыл его. > Я уже открыл её.""",
    "en-cs a dropped subject": """
        We ordered a lamp. | Objednali jsme lampu.
        It was delivered yesterday. | Byl doručen včera. > Byla doručena včera.""",
    "en-it a participle after avere shows nothing": """
        We ordered a lamp. | Abbiamo ordinato una lampada.
        It was delivered yesterday. | È stato consegnato ieri. > È stata consegnata ieri.
        It has worked well. | Ha funzionato bene.""",
    "en-cs people": """
        ANNA: I was tired. | ANNA: Byl jsem unavený. > ANNA: Byla jsem unavená.
        My sister is a good teacher. | Moje sestra je dobrý učitel. > Moje sestra je dobrá učitelka.""",
    "en-ru another subject": """
        ANNA: I liked the film. | АННА: Мне понравился фильм.
        ANNA: I said nothing. | АННА: Я ничего не сказал. > АННА: Я ничего не сказала.""",
    "it-en": """
        Maria è tornata a casa. | Maria came home.
        Era stanca. | It was tired. > She was tired.
        Non ha detto niente. | He said nothing. > She said nothing.""",
    "en-cs a dropped she": """
        She discovered the truth. | Zjistil pravdu. > Zjistila pravdu.""",
    "en-ru a name after a preposition is no subject": """
        Anna Berg worked with Tom. | Анна Берг работал с Томом. > Анна Берг работала с Томом.""",
    "it-en a surname speaks again after a quotation": """
        Anna Berg vive a Roma. | Anna Berg lives in Rome.
        Berg ha parlato ieri. | Berg spoke yesterday.
        "Mio figlio lavora a Milano", ha detto. | "My son works in Milan," he said. > "My son works in Milan," she said.""",
    "cs-en the speaker of a quotation": """
        „Můj syn je doma,“ řekla. | "My son is at home," she said.
        Nic neudělala. | He did nothing. > She did nothing.""",
}


@pytest.mark.parametrize(("name", "text"), TEXTS.items(), ids=list(TEXTS))
def test_the_right_gender_is_proposed_and_not_put_in(name, text):
    brief = Brief(LanguagePair(*name[:5].split("-")))
    sources, targets = zip(*rows(text), strict=True)
    bitext = Annotator(brief.languages).pairs(sources, [one.split(" > ")[0] for one in targets])
    faults = [one for one in faults_in(bitext, [People(brief), Pronouns(brief)]) if one.severity != "note"]
    assert not any(one.sure for one in faults)
    changes = [change for one in faults for change in one.changes]
    assert [
        apply_edits(pair.target.text, [one.edit for one in changes if one.sentence == at])
        for at, pair in enumerate(bitext)
    ] == [one.split(" > ")[-1] for one in targets]


DRAFTS = {
    "es-en a short sentence goes on with the last subject": """
        Elena cerró la puerta. | Elena closed the door.
        No dijo nada. | He said nothing. > She said nothing.""",
    "es-en a long one may be about anyone": """
        Elena denunció el robo ayer. | Elena reported the theft yesterday.
        Había entrado por la ventana de la cocina y se llevó todo el dinero que encontró en los cajones. | He had come in through the kitchen window and took all the money in the drawers.""",
    "es-en an engine has a reason for she": """
        Pedro abrió la puerta. | Pedro opened the door.
        No dijo nada. | She said nothing.""",
    "es-en an embedded subject may be another": """
        Elena llamó ayer. | Elena called yesterday.
        Elena dice que robó el coche. | Elena says that he stole the car.""",
    "cs-en the verb shows it, and the dog may be her father's": """
        Dodala, že její otec byl vždycky velmi hrdý na svého psa. | He added that her father was always very proud of his dog. > She added that her father was always very proud of his dog.""",
    "cs-en a present tense shows nothing": """
        Za ním jsou hlavně přátelé. | He is chiefly backed by friends.""",
    "en-cs a short sentence": """
        She discovered the truth. | Zjistil pravdu. > Zjistila pravdu.""",
    "en-cs a feminine noun for a man": """
        The victim was a man. | Obětí byl muž.
        He was found yesterday. | Byla nalezena včera.""",
}


@pytest.mark.parametrize(("name", "text"), DRAFTS.items(), ids=list(DRAFTS))
def test_a_draft_changes_only_where_the_gender_is_evident(name, text):
    brief = Brief(LanguagePair(*name[:5].split("-")))
    annotator, (sources, targets) = Annotator(brief.languages), zip(*rows(text), strict=True)
    work = Work(
        annotator.pairs(sources, [one.split(" > ")[0] for one in targets]), [People(brief), Pronouns(brief)]
    )
    Rounds(annotator, is_draft=True).run([work])
    assert [pair.target.text for pair in work.bitext] == [one.split(" > ")[-1] for one in targets]
