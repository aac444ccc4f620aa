from docweft.language.identifying import other_language

FRENCH = "Elle avait gardé le phare pendant onze ans, et la vieille lampe était sa seule inquiétude."


def test_only_a_clear_case_counts():
    assert other_language([FRENCH], "en") == "fr"
    assert other_language([FRENCH], "fr") is None
    assert other_language(["Bon appétit"], "en") is None
    assert other_language(["Category", "Data", "Media", "Area", "Quota", "Audio", "Video"] * 5, "en") is None
