"""The table of default models, their tokens, and what stands in when the hub does not serve them."""

import os

import pytest

from docweft.engines.neural import choosing
from docweft.engines.neural.defaults import default_languages, route
from docweft.engines.neural.labels import best_label, may_cover
from docweft.errors import ModelError
from docweft.language.codes import language_pair
from docweft.runtime.hub import ModelRefusedError
from docweft.runtime.network import UnreachableError

BIG, PLAIN = "Helsinki-NLP/opus-mt-tc-big-en-fr", "Helsinki-NLP/opus-mt-en-fr"


@pytest.mark.parametrize(
    ("source", "target", "wanted"),
    [
        ("en-GB", "fr-CA", "opus-mt-tc-big-en-fr"),
        ("en", "pt", "opus-mt-tc-big-en-pt>>por<<"),
        ("en", "pt-PT", "opus-mt-tc-big-en-pt>>por<<"),
        ("en", "pt_BR", "opus-mt-tc-big-en-pt>>pob<<"),
        ("en", "zh", "opus-mt-en-zh>>cmn_Hans<<"),
        ("en", "zh-TW", "opus-mt-en-zh>>cmn_Hant<<"),
        ("en", "sr", "opus-mt-tc-base-en-sh>>srp_Cyrl<<"),
        ("en", "sr@latin", "opus-mt-tc-base-en-sh>>srp_Latn<<"),
        ("en", "no", "opus-mt-tc-big-en-gmq>>nob<<"),
        ("en", "tl", "opus-mt-en-tl"),
        ("en", "ja", "opus-tatoeba-en-ja"),
        ("en", "ko", "m2m100_418M"),
        ("en", "tr", "opus-mt-tc-big-en-tr"),
        ("en", "pl", "opus-mt-tc-bible-big-deu_eng_fra_por_spa-sla>>pol<<"),
        ("en", "fa", "opus-mt-tc-bible-big-deu_eng_fra_por_spa-iir>>pes<<"),
        ("no", "en", "opus-mt-tc-big-gmq-en"),
        ("es", "pt", "opus-mt-tc-big-itc-itc>>por<<"),
        ("es", "pt-BR", "opus-mt-tc-bible-big-roa-en opus-mt-tc-big-en-pt>>pob<<"),
        ("ja", "tr", "opus-mt-ja-en opus-mt-tc-big-en-tr"),
    ],
)
def test_routes(source, target, wanted):
    legs = route(language_pair(source, target))
    assert " ".join(leg.model.partition("/")[2] + (leg.token or "") for leg in legs) == wanted


def test_every_listed_language_has_a_route_and_no_other():
    sources, targets = default_languages()
    assert all(route(language_pair(source, "en")) for source in sources)
    assert all(route(language_pair("en", target)) for target in targets)
    for target in ("tlh", "ru-Latn"):
        with pytest.raises(ModelError, match=f"no default model from en into {target}"):
            route(language_pair("en", target))


@pytest.mark.parametrize(
    ("locale", "labels", "wanted"),
    [
        ("zh", "cmn cmn_Hant cmn_Hans lzh_Hans yue_Hans", "cmn_Hans"),
        ("zh-HK", "cmn cmn_Hans cmn_Hant", "cmn_Hant"),
        ("sr", "cnr hbs hbs_Cyrl srp_Cyrl srp_Latn", "srp_Cyrl"),
        ("sr-Latn", "cnr cnr_Latn hbs hbs_Latn srp_Cyrl srp_Latn", "srp_Latn"),
        ("pt", "pob por", "por"),
        ("pt-BR", "pt pt_PT pt_br", "pt_br"),
        ("fr-BE", "fr_CA fr", "fr"),
        ("hi", "hin_Latn hin", "hin"),
        ("ko", "kor_Hang jpn", "kor_Hang"),
        ("zh-TW", "cmn cmn_Hans", None),
    ],
)
def test_tokens(locale, labels, wanted):
    assert best_label(locale, labels.split()) == wanted


@pytest.mark.parametrize(
    ("declared", "covered", "other"),
    [
        ("jap", "ja", "ko"),
        ("ceb", "ceb", "fr"),
        ("ces+slk", "sk", "pl"),
        ("hbs", "hr", "bg"),
        ("no", "nn", "sv"),
    ],
)
def test_what_a_model_declares(declared, covered, other):
    assert may_cover(declared, covered) and not may_cover(declared, other)
    assert all(may_cover(group, other) for group in ("ROMANCE", "zle", "mul", ""))


class Hub:
    """Stands for loading a model: `errors` say which fail, and `kept` which are in the cache."""

    def __init__(self):
        self.errors, self.kept, self.asked = {}, set(), []

    def load(self, model, languages, device):
        self.asked.append(model)
        if model in self.errors:
            raise self.errors[model](model)
        self.kept.add(model)
        return model

    def default(self, target="fr"):
        return choosing.default_engine(language_pair("en", target), "cpu")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hub = Hub()
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path))
    monkeypatch.setattr(choosing, "NeuralEngine", hub.load)
    monkeypatch.setattr(choosing, "is_converted", hub.kept.__contains__)
    monkeypatch.setattr(choosing, "in_hub_cache", lambda _: None)
    return hub


def test_a_refusal_is_remembered_for_a_day_if_the_small_model_loaded(hub, tmp_path, caplog):
    hub.errors = {BIG: ModelRefusedError, choosing.SMALL_MODEL: ModelRefusedError}
    with pytest.raises(ModelError):
        hub.default()
    del hub.errors[choosing.SMALL_MODEL]
    assert hub.default() == hub.default() == choosing.SMALL_MODEL
    assert hub.asked.count(BIG) == 2 and f"because the hub refused {BIG}" in caplog.text
    hub.errors = {}
    os.utime(next((tmp_path / "refused").iterdir()), (0, 0))
    assert hub.default() == BIG


def test_without_a_network_only_a_model_at_hand_stands_in(hub, monkeypatch):
    hub.errors = {BIG: UnreachableError}
    with pytest.raises(UnreachableError):
        hub.default()
    hub.kept |= {PLAIN, choosing.SMALL_MODEL}
    assert hub.default() == PLAIN
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert (hub.default(), hub.asked.count(BIG)) == (PLAIN, 2)
