"""Each line is `source | translation`, followed by ` > mended` where it should change."""
# ruff: noqa: E501

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.discourse.address import Address
from docweft.discourse.brief import Brief
from docweft.discourse.people import People
from docweft.discourse.pronouns import Pronouns
from docweft.discourse.pronouns.following import Followers
from docweft.document import Document, LanguagePair, Project, Segment, Text, apply_edits
from docweft.formats.cast import Member
from docweft.formats.chains import read_chains
from docweft.language.annotation import Annotator
from docweft.pipeline.translating import Translator
from docweft.pipeline.weighing.faults import faults_in
from tests.shorthand import changed, found, improved, rows


def mended(language, text, source="en", **wishes):
    """Asserts that the sure changes give the wanted text, and returns what is left."""
    brief = Brief(LanguagePair(source, language), **wishes)
    annotator = Annotator(brief.languages)
    sources, targets = zip(*rows(text), strict=True)
    bitext = annotator.pairs(sources, [target.split(" > ")[0] for target in targets])
    result = improved(bitext, [Address(brief), People(brief), Pronouns(brief)])
    assert [pair.target.text for pair in result.bitext] == [target.split(" > ")[-1] for target in targets]
    return result.faults


def alarms(faults):
    return [fault.message for fault in faults if fault.severity != "note"]


THINGS = {
    "fr subject, participle and clitic": """
        We ordered a table. | Nous avons commandé une table.
        It was delivered yesterday. | Il a été livré hier. > Elle a été livrée hier.
        I have already assembled it. | Je l'ai déjà monté. > Je l'ai déjà montée.""",
    "fr plural": """
        I bought some apples. | J'ai acheté des pommes.
        They were green. | Ils étaient verts. > Elles étaient vertes.""",
    "fr question and command": """
        Here is the bottle. | Voici la bouteille.
        Is it empty? | Est-il vide ? > Est-elle vide ?
        Open it carefully. | Ouvrez-le avec soin. > Ouvrez-la avec soin.""",
    "fr to masculine": """
        She gave me a book. | Elle m'a donné un livre.
        It is very thick. | Elle est très épaisse. > Il est très épais.""",
    "fr empty and event": """
        We repaired the door. | Nous avons réparé la porte.
        It seems that nobody noticed. | Il semble que personne ne l'ait remarqué.
        I know it. | Je le sais.
        It is snowing. | Il neige.""",
    "de cases": """
        Paul bought a computer. | Paul hat einen Computer gekauft.
        It was expensive. | Es war teuer. > Er war teuer.
        He uses it every day. | Er benutzt es jeden Tag. > Er benutzt ihn jeden Tag.""",
    "de possessive": """
        The church is very old. | Die Kirche ist sehr alt.
        Its roof is leaking. | Sein Dach ist undicht. > Ihr Dach ist undicht.""",
    "de es before a noun, and for a fact": """
        We saw a tower. | Wir sahen einen Turm.
        It was an old lighthouse. | Es war ein alter Leuchtturm.
        It surprised us. | Es überraschte uns.
        It was getting dark. | Es wurde dunkel.""",
    "es clitic and dropped subject": """
        I bought a shirt. | Compré una camisa.
        It is very expensive. | Es muy caro. > Es muy cara.
        I washed it yesterday. | Lo lavé ayer. > La lavé ayer.
        I want to return it. | Quiero devolverlo. > Quiero devolverla.""",
    "es plural": """
        Where are the keys? | ¿Dónde están las llaves?
        I cannot find them. | No los encuentro. > No las encuentro.""",
    "es neuter": """
        The shop has closed. | La tienda ha cerrado.
        I did not know it. | No lo sabía.
        It is necessary to wait. | Es necesario esperar.""",
    "es the head of a compound": """
        Did you see the sunset? | ¿Viste la puesta de sol?
        It was beautiful. | Fue hermosa.""",
    "de a noun that looks like an infinitive": """
        We left the car in the yard. | Wir ließen den Wagen im Hof.
        It was dirty. | Er war schmutzig.""",
    "fr either noun": """
        The company published a report. | La société a publié un rapport.
        It has forty pages. | Il compte quarante pages.""",
}
PEOPLE = {
    "de a later pronoun": """
        Our neighbour is a teacher. | Unser Nachbar ist Lehrer. > Unsere Nachbarin ist Lehrerin.
        She works in Bonn. | Sie arbeitet in Bonn.""",
    "de to masculine": """
        The nurse came in. | Die Krankenpflegerin kam herein. > Der Krankenpfleger kam herein.
        He was friendly. | Er war freundlich.""",
    "de title": """
        Mrs Okafor opened the meeting. | Frau Okafor eröffnete die Sitzung.
        Okafor is the new director. | Okafor ist der neue Direktor. > Okafor ist die neue Direktorin.""",
    "es profession and predicate": """
        The lawyer is tired. | El abogado está cansado. > La abogada está cansada.
        She worked all night. | Trabajó toda la noche.""",
    "es the nurse is a man": """
        My brother is a nurse. | Mi hermano es enfermera. > Mi hermano es enfermero.""",
    "es speakers": """
        LAURA: I am tired. | LAURA: Estoy cansado. > LAURA: Estoy cansada.
        PEDRO: I am tired too. | PEDRO: Yo también estoy cansado.
        PEDRO: Are you ready? | PEDRO: ¿Estás listo? > PEDRO: ¿Estás lista?""",
    "fr quoted speaker": """
        "I am surprised," said Mrs Lee. | « Je suis surpris », a dit Mme Lee. > « Je suis surprise », a dit Mme Lee.""",
    "fr name and participle": """
        Ms Okafor lives in Lyon. | Mme Okafor vit à Lyon.
        Okafor was elected in May. | Okafor a été élu en mai. > Okafor a été élue en mai.""",
    "fr addressee": """
        Madam, you are invited. | Madame, vous êtes invité. > Madame, vous êtes invitée.""",
    "de a defined term": """
        This is Ms. Ada Okoye (the "Customer"). | Dies ist Frau Ada Okoye.
        The Customer shall pay the fee. | Der Kunde zahlt die Gebühr. > Die Kundin zahlt die Gebühr.""",
    "de two of a kind": """
        The doctor said that she was busy. | Die Ärztin sagte, dass sie beschäftigt sei.
        Another doctor helped us. | Ein anderer Arzt half uns.""",
    "de a shared surname": """
        Lee came with his wife, Anna Lee. | Lee kam mit seiner Frau Anna Lee.
        Lee is a teacher. | Lee ist Lehrer.""",
    "es a pronoun that the translator saw": """
        The clerk said she had left. | El empleado dijo que se había ido.""",
    "de a noun for either sex": """
        Mary is a warm person. | Maria ist ein warmherziger Mensch.""",
    "fr a title between two names": """
        Henry Paulson, the chairman of the House, Nancy Pelosi, and others met. | Henry Paulson, la présidente de la Chambre, Nancy Pelosi, et d'autres se sont réunis.""",
    "fr a speaker may have changed": """
        I am a mother. | Je suis mère.
        The debate is closed. | Le débat est clos.
        The vote is tomorrow. | Le vote a lieu demain.
        The sitting resumes. | La séance reprend.
        I am surprised. | Je suis surpris.""",
    "fr a noun of one gender": """
        Paul is the victim. | Paul est la victime.
        He is a nice person. | C'est une personne aimable.""",
}
ADDRESS = {
    "fr to tu": """
        You know the way. | Tu connais le chemin.
        Take your time. | Prends ton temps.
        Sit down and close your bag. | Asseyez-vous et fermez votre valise. > Assieds-toi et ferme ta valise.
        I will wait for you. | Je t'attendrai.""",
    "fr crowd": """
        You are late. | Tu es en retard.
        You missed the bus. | Tu as raté le bus.
        You know it. | Tu le sais.
        Children, wash your hands. | Les enfants, lavez-vous les mains.
        Then you can eat. | Ensuite vous pourrez manger.""",
    "fr two addressees": """
        Mr Petit, you are next. | Monsieur Petit, vous êtes le suivant.
        You can go in. | Vous pouvez entrer.
        Take your coat. | Prenez votre manteau.
        Léo, put your shoes on. | Léo, mets tes chaussures.""",
    "fr quotation": """
        You can read the story here. | Vous pouvez lire l'histoire ici.
        You will like it. | Vous l'aimerez.
        The fox says: "You are a fool." | Le renard dit : « Tu es un idiot. »""",
    "fr a label is no command": """
        Enter your password. | Saisissez votre mot de passe.
        Check your settings. | Vérifiez vos paramètres.
        You can go on. | Vous pouvez continuer.
        Help | Aide""",
    "de reported speech": """
        You know my story. | Sie kennen meine Geschichte.
        You saw the file. | Sie haben die Datei gesehen.
        The firm said, no, we will not give you the data. | Die Firma sagte, nein, wir geben dir die Daten nicht.
        You can imagine the rest. | Den Rest können Sie sich denken.""",
    "de to Sie": """
        You can log in here. | Sie können sich hier anmelden.
        Enter your password. | Gib dein Passwort ein. > Geben Sie Ihr Passwort ein.
        We will help you. | Wir helfen Ihnen.
        Thank you for your patience. | Danke für Ihre Geduld.""",
    "de sie is they": """
        You met my parents. | Du hast meine Eltern getroffen.
        They like you. | Sie mögen dich.
        Her car is waiting for you. | Ihr Auto wartet auf dich.""",
    "es to usted": """
        You have a new invoice. | Usted tiene una factura nueva.
        Sit down and read it. | Siéntate y léela. > Siéntese y léala.
        You can pay online. | Puede pagar en línea.
        We will send you a receipt. | Le enviaremos un recibo.""",
    "es su is his": """
        You know Pablo. | Conoces a Pablo.
        You have his book. | Tienes su libro.
        He wants to see you. | Quiere verte.""",
}


@pytest.mark.parametrize(
    ("name", "text"), (THINGS | PEOPLE | ADDRESS).items(), ids=list(THINGS | PEOPLE | ADDRESS)
)
def test_mends_what_is_wrong_and_nothing_else(name, text):
    assert alarms(mended(name[:2], text)) == []


BOTH_FORMS = """
    fr | If you want, you can stay. | Si tu veux, tu peux rester. | Si vous voulez, vous pouvez rester.
    fr | I want you to come. | Je veux que tu viennes. | Je veux que vous veniez.
    fr | Don't worry about your school. | Ne t'inquiète pas pour ton école. | Ne vous inquiétez pas pour votre école.
    fr | This is for you. | C'est pour toi. | C'est pour vous.
    fr | Help me, please. | Aide-moi, s'il te plaît. | Aidez-moi, s'il vous plaît.
    de | If you need help, call us. | Wenn du Hilfe brauchst, rufe uns an. | Wenn Sie Hilfe brauchen, rufen Sie uns an.
    de | Wash your hands. | Wasche dir die Hände. | Waschen Sie sich die Hände.
    de | You were asleep. | Du hast geschlafen. | Sie haben geschlafen.
    de | Be careful. | Sei vorsichtig. | Seien Sie vorsichtig.
    de | You read and write well. | Du liest und schreibst gut. | Sie lesen und schreiben gut.
    de | You are both right. | Ihr habt beide recht. | Sie haben beide recht.
    es | Tell me your name. | Dime tu nombre. | Dígame su nombre.
    es | Do you like your room? | ¿Te gusta tu habitación? | ¿Le gusta su habitación?
    es | Do not open the door. | No abras la puerta. | No abra la puerta.
    es | You must register first. | Debes registrarte primero. | Debe registrarse primero.
    es | I want to go with you. | Quiero ir contigo. | Quiero ir con usted.
"""


@pytest.mark.parametrize("row", BOTH_FORMS.strip().splitlines(), ids=str.strip)
def test_a_form_that_is_asked_for(row):
    language, source, informal, formal = row.strip().split(" | ")
    assert alarms(mended(language, f"{source} | {informal} > {formal}", formality="formal")) == []
    assert alarms(mended(language, f"{source} | {formal} > {informal}", formality="informal")) == []


def test_sie_after_a_fronted_object_does_not_become_an_object():
    line = "Fill the kettle to the top. | Die Wasserkocher füllen Sie bis oben."
    assert len(alarms(mended("de", line, formality="informal"))) == 1


def test_the_cast_gives_gender_and_address():
    cast = (Member(("Kim",), "f", formal_with=("Robin",)), Member(("Robin",), "m", informal_with=("*",)))
    text = """
        KIM: I am glad that you came. | KIM : Je suis content que tu viennes. > KIM : Je suis contente que vous veniez.
        ROBIN: You are kind. | ROBIN : Vous êtes gentil. > ROBIN : Tu es gentille."""
    assert alarms(mended("fr", text, cast=cast)) == []


def test_the_cast_outranks_a_first_name_and_can_leave_gender_open():
    line = "Maria is a teacher. | Maria ist Lehrer."
    mended("de", f"{line} > Maria ist Lehrerin.")
    mended("de", line, cast=(Member(("Maria",), "m"),))
    assert [fault.severity for fault in mended("de", line, cast=(Member(("Maria",), "x"),))] == ["note"]


def test_no_gender_is_guessed_from_a_profession():
    text = """
        She was ill. | Estaba enferma.
        The nurse called the engineer. | El enfermero llamó a la ingeniera."""
    assert [(fault.severity, fault.sentence) for fault in mended("es", text)] == [("note", 1)] * 2


def test_dropped_spanish_subjects():
    text = """
        Marta vive en Quito. | Marta lives in Quito.
        Trabaja con su hermano. | He works with his brother. > She works with her brother.
        Luis vive en Lima. | Luis lives in Lima.
        Tiene un perro. | He has a dog."""
    assert alarms(mended("en", text, source="es")) == []
    [note] = mended("en", "Tiene un perro. | He has a dog.", source="es")
    assert note.severity == "note"


def test_lines_of_unknown_speakers_are_only_noted(bitext):
    lines = ["You can go. | Vous pouvez partir."] * 3 + ["You can stay. | Tu peux rester."]
    pairs = bitext("fr", *lines)
    for pair in pairs:
        pair.segment = Segment(Text(pair.source.text), runs_on=True)
    [fault] = found(Address(Brief(LanguagePair("en", "fr"))), pairs)
    assert (fault.severity, fault.sure, fault.sentence) == ("note", False, 3)


def test_the_parts_of_a_long_text_agree(bitext):
    first = bitext(
        "de", "Mrs Okafor is here. | Frau Okafor ist hier.", *["You can go. | Sie können gehen."] * 3
    )
    second = bitext("de", "Okafor is a teacher. | Okafor ist Lehrer.", "You can stay. | Du kannst bleiben.")
    for kind, sentence in (People, 0), (Address, 1):
        phenomenon = kind(Brief(LanguagePair("en", "de")))
        phenomenon.collect(first)
        phenomenon.collect(second)
        assert [fault.sentence for fault in found(phenomenon, second) if fault.sure] == [sentence]


def test_given_chains_overrule_the_ranker(tmp_path):
    marks = {"a": "Entity=(e1-object", "report": "Entity=e1)", "It": "Entity=(e1-object)"}
    sentences = ["The company published a report .", "It has forty pages ."]
    path = tmp_path / "chains.conllu"
    path.write_text(
        "\n".join(
            "".join(
                f"{n}\t{word}" + "\t_" * 7 + f"\t{marks.get(word, '_')}\n"
                for n, word in enumerate(one.split(), 1)
            )
            for one in sentences
        )
    )
    text = """
        The company published a report. | La société a publié un rapport.
        It has forty pages. | Elle compte quarante pages."""
    mended("fr", text)
    mended("fr", f"{text} > Il compte quarante pages.", chains=read_chains(path))


@pytest.mark.parametrize(
    "row",
    [
        "fr | Your car is fast. | Ta voiture est rapide. | I prefer mine. | Je préfère le mien. | Je préfère la mienne.",
        "fr | That lamp is ugly. | Cette lampe est laide. | This one is pretty. | Celui-ci est joli. | Celle-ci est jolie.",
        "es | Your house is big. | Tu casa es grande. | Mine is small. | El mío es pequeño. | La mía es pequeña.",
    ],
)
def test_another_of_the_same_kind_has_its_gender(row):
    language, first, its_translation, second, wrong, right = row.split(" | ")
    brief = Brief(LanguagePair("en", language))
    bitext = Annotator(brief.languages).pairs([first, second], [its_translation, wrong])
    [fault] = faults_in(bitext, [Pronouns(brief)])
    assert apply_edits(wrong, [change.edit for change in fault.changes]) == right
    assert mended(language, f"{first} | {its_translation}\n{second} | {right}") == []


def salad(words):
    return st.lists(st.sampled_from(words.split()), max_size=7).map(" ".join)


@given(
    st.sampled_from(["de", "es", "fr"]),
    st.sampled_from([None, "formal", "informal"]),
    st.lists(
        st.tuples(
            salad(
                'you your Take it they she I mine one Anna ANNA: Mrs doctor lamp is as a , and ? " - ready'
            ),
            salad(
                "vous tu -vous Est-il le la êtes prêt Prenez votre Sie du sich Ihr Arzt es hast usted te se lo su Dime está , - ?"
            ),
        ),
        max_size=3,
    ),
)
def test_any_words_give_edits_that_can_be_applied(language, formality, lines):
    brief = Brief(LanguagePair("en", language), formality=formality)
    pairs = Annotator(brief.languages).pairs([line[0] for line in lines], [line[1] for line in lines])
    for kind in (Address, People, Pronouns):
        for fault in found(kind(brief), pairs):
            text = pairs[fault.sentence].target.text
            assert fault.span.of(text)
            assert not fault.sure or changed(text, fault.changes) != text


def test_pronouns_follow_a_changed_noun(bitext):
    pairs = bitext("fr", "I sold my car. | J'ai vendu mon véhicule.", "It was old. | Il était vieux.")
    changes, sure = Followers(Brief(LanguagePair("en", "fr"))).changes(pairs, 0, pairs[0].target[4:5], "f")
    assert sure
    assert apply_edits(pairs[1].target.text, [change.edit for change in changes]) == "Elle était vieille."


def test_measures(bitext):
    sources = ["It is old.", "It is true.", "They sleep.", "They eat."]
    reference = ["Elle est vieille.", "Il est vrai.", "Ils dorment.", "Ils mangent."]
    ours = ["Il est vieux.", "C'est vrai.", "Ils dorment.", "Ils mangent."]
    texts = [bitext("fr", *map(" | ".join, zip(sources, side, strict=True))) for side in (ours, reference)]
    measures = Pronouns(Brief(LanguagePair("en", "fr"))).measures()
    scores = {measure.name: measure.formula(measure.statistics(*texts)) for measure in measures}
    assert scores == {"apt": 62.5, "pronoun_precision": 50, "pronoun_recall": 50}


def test_translate_carries_gender_and_address_across_sentences(t5):
    segments = [Segment(Text(line)) for line in ("Take your jacket.", "It is on the chair.")]
    translator = Translator(t5("de"), Brief(LanguagePair("en", "de"), formality="informal"))
    texts = translator.by_document(Project([Document("one", segments)])).texts
    assert "deine Jacke" in texts[segments[0]].plain
    assert texts[segments[1]].plain.startswith("Sie ")
