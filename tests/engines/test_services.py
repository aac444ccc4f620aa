"""The services, against servers of our own that follow their documents."""

import logging

import pytest

import docweft
from docweft.document import LanguagePair, Span
from docweft.engines.loading import kind_of, load_engine
from docweft.engines.protocol import Context, Request
from docweft.errors import EngineError, InputError, ModelError
from tests.engines.servers import SERVERS, AzureServer, DeepLServer, GoogleServer, LibreTranslateServer

EN_FR = LanguagePair("en", "fr")
SHOP, DOG = "The shop opens at nine.", "Our dog sleeps in the garden."
MAGASIN, CHIEN = "Le magasin ouvre à neuf heures.", "Notre chien dort dans le jardin."


@pytest.fixture(params=SERVERS)
def server(request, serving):
    return serving(SERVERS[request.param])


def replies(server, *requests):
    asked = [Request(one) if isinstance(one, str) else one for one in requests]
    return [best.text for [best] in load_engine(server.engine, EN_FR).translate(asked)]


def test_a_file_is_translated_and_the_characters_are_told(server, tmp_path, command):
    (tmp_path / "a.md").write_text(f"{SHOP} {DOG}\n\nWater & `x<y`.\n")
    status, output, messages = command(
        "translate", tmp_path / "a.md", "--to", "fr", "--engine", server.engine
    )
    assert (status, output) == (0, f"{MAGASIN} {CHIEN}\n\nEau & `x<y`.\n")
    sent = sum(len(text) for batch in server.batches for text in batch)
    assert f"docweft: {sent} characters were sent to " in messages
    assert "x<y" not in str(server.calls)


def test_text_that_looks_like_markup_stays_text(server):
    text = """Water < 5 & "b" > 'c' &amp; <i>"""
    assert replies(server, text) == [text.replace("Water", "Eau")]


def test_batches_keep_to_the_limits_and_replies_to_their_places(server):
    texts = [f"Water {number} {'水' * 900 * (number % 9 == 0)}".strip() for number in range(1200)]
    assert replies(server, *texts) == [text.replace("Water", "Eau") for text in texts]


def test_a_text_over_the_limit_is_not_sent(server):
    [[long], [short]] = load_engine(server.engine, EN_FR).translate([Request("a" * 60_000), Request("Water")])
    assert (long.complete, short.text, server.batches) == (False, "Eau", [["Water"]])


def test_a_wrong_key_is_named_and_never_shown(server, monkeypatch, caplog):
    monkeypatch.setenv(server.variable, "barley")
    with (
        caplog.at_level(logging.DEBUG),
        pytest.raises(EngineError, match=f"key in {server.variable}") as raised,
    ):
        replies(server, "Water")
    assert "barley" not in f"{caplog.text} {raised.value}"


@pytest.mark.parametrize("name", ["deepl", "google", "azure"])
def test_without_a_key_nothing_is_sent(serving, monkeypatch, name):
    server = serving(SERVERS[name])
    monkeypatch.delenv(server.variable)
    with pytest.raises(InputError, match=f"set {server.variable} to your key"):
        replies(server, "Water")
    assert not server.calls


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("deepl", (429, None, {})),
        ("deepl", (529, {"message": "Too many requests"}, {})),
        ("google", GoogleServer.error(403, "User Rate Limit Exceeded")),
        ("azure", AzureServer.error(429001, "The client has exceeded request limits.")),
        ("azure", AzureServer.error(503000, "Service is temporarily unavailable.")),
        ("libretranslate", (429, {"error": "Slowdown: 10 per 1 minute"}, {})),
    ],
)
def test_passing_faults_are_waited_out(serving, name, fault):
    server = serving(SERVERS[name])
    server.faults = [fault] * 3
    assert replies(server, "Water") == ["Eau"]


@pytest.mark.parametrize(
    ("name", "fault", "message"),
    [
        ("deepl", (456, {"message": "Quota exceeded"}, {}), "456: Quota exceeded"),
        ("google", GoogleServer.error(403, "Daily Limit Exceeded"), "403: Daily Limit"),
        ("azure", AzureServer.error(403001, "The subscription has exceeded its free quota."), "free quota"),
        ("libretranslate", (403, {"error": "Too many request limits violations"}, {}), "violations"),
        ("deepl", (200, {"translations": []}, {}), "does not answer as DeepL"),
        ("google", (200, "<html>Sign in</html>", {}), "does not answer as Google"),
        ("azure", (302, None, {"Location": "/elsewhere"}), "302"),
    ],
)
def test_lasting_faults_stop_the_job_at_once(serving, name, fault, message):
    server = serving(SERVERS[name])
    server.faults = [fault]
    with pytest.raises(EngineError, match=message):
        replies(server, "Water")
    assert not server.batches


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        (
            "deepl",
            "en-GB>pt=EN>PT-BR de>pt-AO=DE>PT-PT zh-TW>en=ZH>EN-US de>en-AU=DE>EN-GB en>zh-TW=EN>ZH-HANT",
        ),
        ("deepl", "en>es-MX=EN>ES-419 en>es-ES=EN>ES en>fr-CA=EN>FR fil>nb=TL>NB"),
        (
            "google",
            "en-US>zh=en>zh-CN zh-HK>nb=zh-TW>no en>pt-BR=en>pt en>pt-PT=en>pt-PT sr-Latn>fr-BE=sr>fr",
        ),
        (
            "azure",
            "en>zh-TW=en>zh-Hant en>sr-Latn=en>sr-Latn en>sr=en>sr-Cyrl en>fr-CA=en>fr-CA nb>fil=nb>fil",
        ),
        (
            "libretranslate",
            "en>zh-TW=en>zt en>zh=en>zh en>pt-BR=en>pb en>pt-PT=en>pt en-GB>fil=en>tl en>it=en>it",
        ),
    ],
)
def test_locales_become_the_services_codes(serving, name, pairs):
    server = serving(SERVERS[name])
    for asked, _, codes in (pair.partition("=") for pair in pairs.split()):
        engine = load_engine(server.engine, LanguagePair(*asked.split(">")))
        assert f"{engine.source}>{engine.target}" == codes


def test_a_script_that_the_service_lacks_is_refused(serving):
    with pytest.raises(ModelError, match="does not write sr-Latn"):
        load_engine(serving(GoogleServer).engine, LanguagePair("en", "sr-Latn"))


def test_a_free_key_goes_to_the_free_host(serving, monkeypatch):
    """Loading sends nothing."""
    assert load_engine("deepl", EN_FR).name == "DeepL at https://api.deepl.com"
    monkeypatch.setenv("DEEPL_AUTH_KEY", "sesame:fx")
    assert load_engine("DeepL", EN_FR).name == "DeepL at https://api-free.deepl.com"


def test_a_model_folder_with_a_services_name_stays_on_this_machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "azure").mkdir()
    (tmp_path / "google").mkdir()
    (tmp_path / "google" / "config.json").touch()
    assert [kind_of(name) for name in ("azure", "google", "google/flan-t5-small")] == [
        "service",
        *["neural"] * 2,
    ]


def test_deepl_gets_context_formality_and_a_glossary_that_is_deleted(serving):
    server = serving(DeepLServer)
    options = {"glossary": {"shop": "magasin", "secret": "secret-défense"}, "formality": "informal"}
    docweft.translate_text(f"{SHOP} {DOG}", target_language="fr", engine=server.engine, **options)
    created, translated, deleted = server.calls
    assert created.body["dictionaries"][0]["entries"] == "shop\tmagasin"
    wanted = {
        "text": [SHOP, DOG],
        "context": f"{SHOP} {DOG}",
        "formality": "prefer_less",
        "glossary_id": "g1",
    }
    assert wanted.items() <= translated.body.items()
    assert (deleted.method, server.glossaries) == ("DELETE", {})


def test_deepl_without_room_for_a_glossary_still_translates(serving, caplog):
    server = serving(DeepLServer)
    server.most_glossaries = 0
    assert replies(server, Request(SHOP, context=Context(terms=(("shop", "magasin"),)))) == [MAGASIN]
    assert "Too many glossaries; the glossary is applied by docweft alone" in caplog.text


def test_deepls_glossary_is_deleted_after_a_failure_too(serving):
    server = serving(DeepLServer)
    with pytest.raises(EngineError, match="target_lang"):
        load_engine(server.engine, LanguagePair("en", "zu")).translate(
            [Request(SHOP, context=Context(terms=(("shop", "isitolo"),)))]
        )
    assert not server.glossaries


@pytest.mark.parametrize("name", ["deepl", "google", "azure"])
def test_masks_and_names_are_protected(serving, name):
    request = Request(
        "Water X1. Water Inc", context=Context(terms=(("Water Inc",) * 2,)), masks=(Span(6, 8),)
    )
    assert replies(serving(SERVERS[name]), request) == ["Eau X1. Water Inc"]


def test_azure_gets_its_region_and_the_glossarys_names(serving, monkeypatch):
    server = serving(AzureServer)
    server.region = "westeurope"
    terms = (("Control Panel", 'Panneau "A&B"'), ("Water", "Onde"))
    request = Request("Water, Control Panel", context=Context(terms=terms))
    with pytest.raises(EngineError, match="needs AZURE_TRANSLATOR_REGION"):
        replies(server, request)
    monkeypatch.setenv("AZURE_TRANSLATOR_REGION", "westeurope")
    assert replies(server, request) == ['Eau, Panneau "A&B"']


def test_a_libretranslate_servers_own_limits_are_found_out(serving):
    server = serving(LibreTranslateServer)
    server.batch_limit, server.char_limit = 3, 60
    texts = [f"Water {number}" for number in range(8)]
    assert replies(server, *texts) == [text.replace("Water", "Eau") for text in texts]
    server.french = {"the shop opens at nine": "le magasin ouvre à neuf heures", DOG[:-1]: CHIEN[:-1]}
    server.french |= {" and ": " et ", "and ": "et ", "every day of the week": "tous les jours de la semaine"}
    text = f"{DOG[:-1]}, and the shop opens at nine every day of the week."
    done = docweft.translate_text(text, target_language="fr", engine=server.engine, sentence_level=True)
    assert done.startswith(CHIEN[:-1]) and "magasin" in done


def test_a_broken_job_pays_for_no_finished_batch_again(serving, tmp_path):
    server = serving(GoogleServer)
    source = tmp_path / "a.txt"
    source.write_text("".join(f"Water {number} {'a' * 90}\n" for number in range(300)))
    options = {"target_language": "fr", "format": "lines", "engine": server.engine, "sentence_level": True}
    respond, spent = server.respond, server.error(403, "Daily Limit Exceeded")
    server.respond = lambda call: spent if "Water 299" in str(call.body) else respond(call)
    with pytest.raises(EngineError):
        docweft.translate(source, output=tmp_path / "b.txt", **options)
    server.respond, server.batches = respond, []
    docweft.translate(source, output=tmp_path / "b.txt", **options)
    assert 0 < sum(map(len, server.batches)) < 160
