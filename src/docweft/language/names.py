"""What languages are called in English."""

from iso639 import Lang, is_language


def language_name(locale: str) -> str:
    """Without ISO's qualifiers: *Modern Greek*, not *Modern Greek (1453-)*; but *Portuguese (Brazil)*."""
    code, *subtags = locale.split("-")
    name = Lang(code).name.partition(" (")[0] if is_language(code) else code
    if not subtags:
        return name
    from babel import Locale

    from docweft.formats.tags import script_of

    if (script := script_of(locale)) and script != script_of(code) and script not in subtags:
        subtags.insert(0, script)
    english = Locale("en")
    names = {**english.scripts, **english.territories}
    return f"{name} ({', '.join(names.get(each, each) for each in subtags)})"
