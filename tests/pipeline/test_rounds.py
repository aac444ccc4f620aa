from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Change, Fault, Phenomenon
from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.engines.protocol import Ability
from docweft.language.annotation import Annotator
from docweft.pipeline.review.dismissals import fingerprint
from tests.pipeline.scripted import ScriptedEngine
from tests.shorthand import improved

LANGUAGES = LanguagePair("en", "es")
ANNOTATOR = Annotator(LANGUAGES)


class Replacing(Phenomenon):
    def __init__(self, old, new, sure=True):
        super().__init__(Brief(LANGUAGES))
        self.old, self.new, self.sure = old, new, sure

    def faults(self, bitext):
        for index, pair in enumerate(bitext):
            if (start := pair.target.text.find(self.old)) >= 0:
                span = Span(start, start + len(self.old))
                changes = (Change(index, Edit(span, self.new)),)
                yield Fault("term", "warning", self.old, index, span, changes=changes, sure=self.sure)


def bitext_of(*targets):
    return ANNOTATOR.pairs(["the flat"] * len(targets), targets)


def texts(mended):
    return [pair.target.text for pair in mended.bitext]


def test_a_later_change_can_call_for_an_earlier_phenomenon():
    bitext = bitext_of("la casa roja", "otro")
    mended = improved(
        bitext,
        [Replacing("la piso", "el piso"), Replacing("casa", "piso"), Replacing("roja", "x", False)],
    )
    assert texts(mended) == ["el piso roja", "otro"]
    assert apply_edits("la casa roja", mended.edits[0]) == "el piso roja"
    assert mended.bitext[1] is bitext[1]
    assert [fault.message for fault in mended.mended] == ["casa", "la piso"]
    assert [fault.message for fault in mended.faults] == ["roja"]


def test_rules_that_undo_each_other_leave_the_sentence_as_it_came():
    rules = [Replacing("uno", "dos"), Replacing("dos", "uno"), Replacing("casa", "piso")]
    assert texts(improved(bitext_of("uno", "casa"), rules)) == ["uno", "piso"]


def test_a_rule_that_never_ends_changes_nothing():
    assert texts(improved(bitext_of("ja"), [Replacing("ja", "jaja")])) == ["ja"]


def test_placeholders_and_code_are_not_edited():
    bitext = bitext_of("la {casa}", "la casa")
    bitext[1].target_atoms = (Span(3, 7),)
    assert improved(bitext, [Replacing("casa", "piso")]).edits == {}


def test_dismissed_and_refused_faults_stay():
    bitext, rule = bitext_of("la casa"), Replacing("casa", "piso")
    dismissed = {fingerprint(fault, bitext[0]) for fault in rule.faults(bitext)}
    assert improved(bitext, [rule], may_mend=lambda *place: fingerprint(*place) not in dismissed).edits == {}
    assert improved(bitext, [rule], may_mend=lambda fault, pair: False).edits == {}


def test_rewordings_are_tried_together_and_taken_one_by_one():
    class Counting(Replacing):
        readings = 0

        def faults(self, bitext):
            self.readings += 1
            return super().faults(bitext)

    def reworded(count):
        sources = [f"We saw the flat on day {day} of the month." for day in range(count)]
        drafts = [f"Vimos el pisso el día {day} del mes." for day in range(count)]
        replies = [drafts[0].replace("Vimos", "Hemos visto"), *(one.replace("ss", "s") for one in drafts[1:])]
        engine, rule = ScriptedEngine(zip(sources, replies, strict=True)), Counting("pisso", "x", sure=False)
        engine.abilities = frozenset({Ability.CONTEXT})
        assert texts(improved(ANNOTATOR.pairs(sources, drafts), [rule], engine)) == [drafts[0], *replies[1:]]
        return rule.readings

    assert reworded(2) == reworded(6)
