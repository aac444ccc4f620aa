from math import log

import pytest

from docweft.engines.phrase import load_phrase_engine
from docweft.engines.phrase.derivations import state_of
from docweft.engines.protocol import Request
from docweft.errors import ModelError
from docweft.search import evaluate
from docweft.search.settings import AartsLaarhoven, GeometricDecay, HillClimbing, LocalBeam, Operation
from tests.engines.phrase.toy import DOCENT_XML, LANGUAGES, MOSES_INI, write_toy

SCHEDULE = '<p name="schedule">hill-climbing</p>'


def parameters(**values):
    return "".join(
        f'<p name="{name.replace("__", ":").replace("_", "-")}">{v}</p>' for name, v in values.items()
    )


def docent(tmp_path, *replacements):
    return load_phrase_engine(write_toy(tmp_path, DOCENT_XML, *replacements), LANGUAGES)


def value_of(tmp_path, kind, settings, text, trace):
    model = f'<model type="{kind}" id="x">{settings}</model></models>'
    engine = docent(tmp_path, ("</models>", model), ("</weights>", '<weight model="x">1</weight></weights>'))
    phrases = engine.phrases(list(map(Request, text)))
    state = state_of(phrases, trace)
    return evaluate(engine.problem(phrases, state), state).values["x"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("WordPenalty\nP", "OpSequenceModel path=x\nP", "OpSequenceModel is not supported"),
        ("PhraseDictionaryMemory", "PhraseDictionaryCompact", "PhraseDictionaryCompact is not supported"),
        ("[mapping]", "[minimum-bayes-risk]\n[mapping]", "'minimum-bayes-risk', which is not supported"),
        ("0 T 0", "0 T 0\n1 T 1", "mapping '0 T 0 1 T 1'"),
        ("order=2", "oov-feature=1", "KENLM has 'oov-feature'"),
        ("output-factor=0", "output-factor=0,1", "output-factor '0,1'"),
        ("[mapping]", "[xml-input]\nconstraint\n[mapping]", "xml-input 'constraint'"),
        (
            "[weight]",
            "LexicalReordering type=hier-mslr-bidirectional-fe path=reordering\n[weight]",
            "hier-mslr",
        ),
        ("TM= 0.2 0.3", "TM= 0.2", "gives TM 1 weights, not 2"),
        ("LM= 0.5", "", "needs 'LM'"),
        ("LM= 0.5", "LM= 0.5\nLM1= 1", "'LM1'"),
        ("LM= 0.5", "LM= half", "cannot have 'half'"),
        ("path=lm.arpa", "path=lost.arpa", "lost.arpa, which does not exist"),
        ("path=lm.arpa", "path=table", "not an ARPA language model"),
        ("[feature]", "[ttable-file]", "Moses 2.1 or later"),
    ],
)
def test_what_a_moses_ini_cannot_have_is_refused_by_name(tmp_path, old, new, message):
    with pytest.raises(ModelError, match=message):
        load_phrase_engine(write_toy(tmp_path, MOSES_INI, (old, new)), LANGUAGES)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</models>", '<model type="gappy-lm" id="g"/></models>', "gappy-lm is not supported"),
        ('"monotonic"', '"saved-state"', "'saved-state', which is not supported"),
        ('"swap-phrases"', '"shuffle"', "'shuffle', which is not supported"),
        (SCHEDULE, SCHEDULE + parameters(max_step=3), "'max-step', which is not supported"),
        ('<p name="nscores">2</p>', parameters(nscores=2, annotation_count=1), "annotation-count '1'"),
        ('<weight model="lm">0.5</weight>', "", "needs 'lm, score 0'"),
        ("</weights>", '<weight model="gone">1</weight></weights>', "gone"),
        ("<random>7</random>", "<extra/>", "<extra> in <docent>"),
        ("</models>", "", "cannot read"),
        ('"nscores">2', '"nscores">4', "has 4 as its 'nscores', but 2 weights"),
    ],
)
def test_what_a_docent_configuration_cannot_have_is_refused_by_name(tmp_path, old, new, message):
    with pytest.raises(ModelError, match=message):
        docent(tmp_path, (old, new))


def test_a_moses_ini_sets_the_beam_and_may_have_windows_line_ends(tmp_path):
    path = write_toy(tmp_path, MOSES_INI + "[stack]\n7\n[xml-input]\ninclusive\n[threads]\nall\n")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    configuration = load_phrase_engine(path, LANGUAGES).configuration
    assert (configuration.beam.width, configuration.markup) == (7, "inclusive")
    assert configuration.fixed == {"UnknownWordPenalty0"}


@pytest.mark.parametrize(
    ("old", "new", "schedule"),
    [
        (SCHEDULE, SCHEDULE + parameters(hill_climbing__max_rejected=5), HillClimbing(5)),
        (SCHEDULE, parameters(schedule="aarts-laarhoven", aarts_laarhoven__delta=0.5), AartsLaarhoven(0.5)),
        (
            SCHEDULE,
            parameters(
                schedule="geometric-decay",
                geometric_decay__start_temperature=2,
                geometric_decay__decay_factor=0.9,
            ),
            GeometricDecay(2, 0.9),
        ),
        (
            f'simulated-annealing">\n  <p name="max-steps">5000</p>{SCHEDULE}',
            'local-beam-search">' + parameters(max_steps=5000, beam_size=3, max_rejected=9),
            LocalBeam(3, 9),
        ),
    ],
)
def test_docent_configures_the_search(tmp_path, old, new, schedule):
    configuration = docent(tmp_path, (old, new)).configuration
    assert (configuration.search.schedule, configuration.search.max_steps) == (schedule, 5000)
    assert configuration.search.operations[1] == Operation("swap", 0.2, 0.5)
    assert (configuration.seed, configuration.start, configuration.fixed) == (7, "random", {"d_1"})


@pytest.mark.parametrize("more_scores", [" 1 1 2.718282", " 1 1", ""])
def test_docents_own_five_weights_need_no_nscores(tmp_path, more_scores):
    """The fifth is the phrase penalty, which older tables have as a score."""
    weights = "".join(f'<weight model="tm" score="{score}">0.1</weight>' for score in (2, 3, 4))
    stale = ('<p name="nscores">2</p>', parameters(load_alignments="false"))
    path = write_toy(tmp_path, DOCENT_XML, stale, ("</weights>", f"{weights}</weights>"))
    rows = [line.rpartition(" |||") for line in (tmp_path / "table").read_text("utf-8").splitlines()]
    (tmp_path / "table").write_text("".join(f"{a}{more_scores}{b}{c}\n" for a, b, c in rows), "utf-8")
    if not more_scores:
        with pytest.raises(ModelError, match=r"has 2 scores, but .* has 5 weights.*'nscores' 2"):
            load_phrase_engine(path, LANGUAGES)
        return
    [[best]] = load_phrase_engine(path, LANGUAGES).decode([Request("my desk is big")])
    assert (best.text, best.values["tm_4"]) == ("mi escritorio es grande", pytest.approx(4))


def test_the_filter_limit_is_applied(tmp_path):
    engine = docent(tmp_path, ('<p name="nscores">2</p>', parameters(nscores=2, filter_limit=1)))
    assert engine.phrases([Request("desk")]).target(0) == ["escritorio"]
    assert len(engine.phrases([Request("desk")])) == 1


def test_long_words_are_measured_in_characters(tmp_path):
    limit = parameters(long_word_length_limit=7)
    assert (
        value_of(tmp_path, "long-word-penalty", limit, ["house desk"], ["cámara |0-0| escritorio |1-1|"])
        == -1
    )


@pytest.mark.parametrize(
    ("vectors", "settings", "fit"),
    [
        ("\0s\x0003 2\ncasa|1 0\nmesa|1 1\nuna|0 0\n", {"scorer_type": "cosprob"}, log(0.5**0.5)),
        ("\0s\x0022 2\ncasa|0,1\nmesa|0,1,1,1\n", {"scorer_type": "cosprob"}, log(0.5**0.5)),
        (
            "2 2\ncasa 1 0\nmesa 1 1\n",
            {"scorer_type": "coshisto", "coshisto__histogram_file": "cosines"},
            log(0.75),
        ),
        # The word differs from half its history by (0.5, 1).
        ("2 2\ncasa 1 0\nmesa 1 1\n", {"mvn_parameters": "normal"}, -(2 * 0.25 + 2 * 0.5 + 3) / 2),
    ],
)
def test_the_semantic_space_model_reads_across_sentences(tmp_path, vectors, settings, fit):
    files = {"space": vectors, "stop": "la 0.5\n", "cosines": "0.9 0.1 0.2 0.7", "normal": "9\n2\n1 3\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    usual = {"sspace_file": "space", "moving_avg__order": 2, "stop_word_model": "stop"}
    chances = {"stop_word_probability": 0.2, "content_word_probability": 0.7, "unknown_word_probability": 0.1}
    traces = ["la casa |0-1|", "una |0-0| mesa |1-1|"]
    model = parameters(**usual, **chances, **settings)
    value = value_of(tmp_path, "semantic-space-language-model", model, ["the house", "one desk"], traces)
    assert value == pytest.approx(log(0.2 * 0.5) + 2 * log(0.7) + log(0.1) + fit, abs=1e-5)
