import pytest
from hypothesis import given
from hypothesis import strategies as st

import docweft
from docweft.discourse.phenomenon import Candidate, Change, Shift
from docweft.document import Edit, Span
from docweft.language.maxent import MaxEnt
from docweft.pipeline.weighing import chances
from docweft.pipeline.weighing.faults import fault_of
from docweft.pipeline.weighing.weigher import Verdict, Weigher

MODEL = MaxEnt.load(chances.MODEL)


def candidate(rule="word-form", sentence=0, new="La", **facts):
    changes = (Change(sentence, Edit(Span(0, 2), new)),)
    return Candidate("agreement", rule, "why", sentence, Span(0, 2), changes=changes, **facts)


def verdict(chance, **facts):
    return Verdict(candidate(**facts), {}, chances.odds_for(chance))


def test_no_sign_counts_against_its_candidate():
    signs = [name for name in MODEL.features if ": " in name and ": is_" not in name]
    assert signs
    assert [name for name in signs if MODEL.log_odds({name: 1}) < 0] == []


@given(st.sampled_from(list(chances.BENDS)), st.floats(-50, 50), st.floats(0, 50))
def test_more_evidence_never_lowers_a_chance(name, value, more):
    lower, higher = (chances.log_odds_of(candidate(), {name: one}) for one in (value, value + more))
    assert higher >= lower - 1e-9


@pytest.mark.parametrize(
    ("chance", "severity", "is_sure"), [(0.3, "note", False), (0.8, "warning", False), (0.99, "error", True)]
)
def test_severity_and_editing_are_bars_on_one_number(chance, severity, is_sure):
    one = verdict(chance)
    fault = fault_of(one, [one])
    assert (fault.severity, fault.sure, fault.chance) == (severity, is_sure, chance)


def test_two_mendings_that_share_the_chance_give_a_warning_and_no_edit():
    slot = [verdict(0.45), verdict(0.4)]
    fault = fault_of(slot[0], slot)
    assert (fault.severity, fault.sure) == ("warning", False)


def test_a_requirement_keeps_its_severity_and_only_its_wording_is_in_doubt():
    faults = [fault_of(one, [one]) for one in (verdict(each, required="error") for each in (0.2, 0.8))]
    assert [(one.severity, one.sure) for one in faults] == [("error", False), ("error", True)]


def test_a_hopeless_candidate_costs_no_witness(bitext):
    weigher = Weigher("es", chances.FOR_A_WARNING)
    hopeless = candidate(signs={"persons_sex_stays": -9})
    [[[one]]] = weigher.weigh([(bitext("es", "The house. | El casa."), [hopeless])])
    assert one.chance < 0.01
    assert not weigher.witnesses.opinions and not weigher.witnesses.matches


def test_of_opposite_shifts_only_the_likelier_stands(bitext):
    pairs = bitext("es", "The house. | El casa.", "The book. | La libro.")
    there = candidate(shift=Shift("a", "b"), signs={"persons_sex_stays": -9})
    back = candidate(sentence=1, new="El", shift=Shift("b", "a"))
    [slots] = Weigher("es", 0).weigh([(pairs, [there, back])])
    assert [one.candidate for slot in slots for one in slot] == [back]


def test_fix_makes_just_the_edits_that_check_calls_sure():
    source = ["They closed the old door.", "The books are old.", "The journalist is tired."]
    target = ["Cerraron el puerta vieja.", "Los libro son viejos.", "La periodista está cansada."]
    findings = docweft.check(source, target, target_language="es").findings
    fixed = docweft.fix(source, target, target_language="es")
    proposals = [one.proposal for one in findings if one.sure]
    assert proposals == [one.after for one in fixed.corrections]
    assert proposals == ["Cerraron la puerta vieja.", "Los libros son viejos."]


def test_the_grammar_of_an_engine_that_cannot_score_is_weighed_as_a_persons(bitext):
    pairs = bitext("es", "The house. | El casa.")
    for lift in (-9, -1, 0, 1, 9):
        doubt = candidate(signs={"persons_sex_stays": lift})
        [[[persons]]], [[[drafted]]] = (
            Weigher("es", 0, is_draft=is_draft).weigh([(pairs, [doubt])]) for is_draft in (False, True)
        )
        assert drafted.chance == persons.chance
        assert drafted.is_proposal == (persons.chance < chances.FOR_A_PERSON)
