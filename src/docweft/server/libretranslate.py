"""LibreTranslate's API, so that its clients and plug-ins work unchanged."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import FileResponse
from pydantic import BaseModel

from docweft.api.translating import translate_text
from docweft.formats import FORMATS
from docweft.formats.tags import primary, script_of
from docweft.language.codes import language_locale, language_pair
from docweft.language.names import language_name
from docweft.server.detecting import Detection, detect
from docweft.server.fields import Fields, Upload, check_length, described, plain_name, read
from docweft.server.service import Service, Shared
from docweft.server.uploads import AUTO, Document, remarks_of, unpacked

router = APIRouter(tags=["LibreTranslate"])


class Text(Fields):
    q: str | list[str]
    """Each text is a document of its own."""
    source: str = AUTO
    target: str
    format: Literal["text", "html", "markdown", "lines"] = "text"
    alternatives: int = 0
    """Accepted, but the list is always empty."""
    glossary: dict[str, str] | None = None
    formality: Literal["formal", "informal"] | None = None


class Translated(BaseModel):
    translatedText: str | list[str]
    detectedLanguage: Detection | list[Detection] | None = None
    alternatives: list[list[str]] | None = None


class TranslatedFile(BaseModel):
    translatedFileUrl: str
    remarks: list[str]
    """What could not be translated or mended."""


class Sample(Fields):
    q: str


class Language(BaseModel):
    code: str
    name: str
    targets: list[str]


@router.post("/translate", openapi_extra=described(Text), response_model_exclude_none=True)
async def translate(asked: Annotated[Text, read(Text)], service: Shared) -> Translated:
    """Translate a text, or several."""
    is_batch = isinstance(asked.q, list)
    texts = asked.q if isinstance(asked.q, list) else [asked.q]
    terms = [word for entry in (asked.glossary or {}).items() for word in entry]
    check_length([*texts, *terms], service.settings.max_characters)
    if not all(map(str.strip, terms)):
        raise HTTPException(400, "Invalid request: the glossary has an empty term")
    results = await service.texts.run(lambda: [_translated(text, asked, service) for text in texts])
    translations, found = [text for text, _ in results], [one for _, one in results if one]
    return Translated(
        translatedText=translations if is_batch else translations[0],
        detectedLanguage=(found if is_batch else found[0]) if found else None,
        alternatives=[[] for _ in texts if is_batch] if asked.alternatives else None,
    )


def _translated(text: str, asked: Text, service: Service) -> tuple[str, Detection | None]:
    found = None
    if asked.source == AUTO:
        words = re.sub(r"<[^<>]*>", " ", text) if asked.format == "html" else text
        found = detect(words, service.engines.sources)
    source = found.language if found else asked.source
    if _is_written_alike(source, asked.target) or not any(map(str.isalpha, text)):
        return text, found
    translation = translate_text(
        text,
        source_language=source,
        target_language=asked.target,
        engine=service.engines.get(language_pair(source, asked.target)),
        format=asked.format,
        glossary=asked.glossary,
        formality=asked.formality,
    )
    return translation, found


def _is_written_alike(*names: str) -> bool:
    return len({(primary(locale), script_of(locale)) for locale in map(language_locale, names)}) == 1


@router.post("/translate_file", openapi_extra=described(Document))
async def translate_file(
    asked: Annotated[Document, read(Document)], service: Shared, request: Request
) -> TranslatedFile:
    """Translate a file. The translation can be fetched for half an hour."""

    def work() -> tuple[Path, list[str]]:
        with unpacked(asked, service.engines) as stored:
            result = stored.translated()
        path = Upload(asked.file.name, result.files[0].data).saved(service.downloads.new())
        return path, [*stored.notes, *remarks_of(result)]

    path, remarks = await service.files.run(work)
    return TranslatedFile(
        translatedFileUrl=f"{request.base_url}download_file/{path.parent.name}/{quote(path.name)}",
        remarks=remarks,
    )


@router.get("/download_file/{token}/{name}")
def download_file(token: str, name: str, service: Shared) -> FileResponse:
    """The address is its own secret, so it needs no key."""
    path = service.downloads.find(token) / plain_name(name)
    if not path.is_file():
        raise HTTPException(404, "there is no such file")
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")


@router.post("/detect", openapi_extra=described(Sample))
async def detect_language(asked: Annotated[Sample, read(Sample)], service: Shared) -> list[Detection]:
    """Tell a text's language."""
    check_length([asked.q], service.settings.max_characters)
    return [await service.texts.run(lambda: detect(asked.q, service.engines.sources))]


@router.get("/languages")
def languages(service: Shared) -> list[Language]:
    """The languages, each with those that it is translated into."""
    pairs = [pair.locales for pair in service.engines.listed]
    return [
        Language(code=code, name=language_name(code), targets=[to for source, to in pairs if source == code])
        for code in dict.fromkeys(code for pair in pairs for code in pair)
    ]


@router.get("/health")
async def health() -> dict[str, str]:
    """For probes. It needs no key, and answers however busy the engines are."""
    return {"status": "ok"}


@router.get("/frontend/settings")
def settings(service: Shared) -> dict[str, Any]:
    """The limits and formats, which some clients ask for first."""
    source, target = (
        {"code": code, "name": language_name(code)} for code in service.engines.listed[0].locales
    )
    return {
        "charLimit": service.settings.max_characters,
        "frontendTimeout": 500,
        "apiKeys": bool(service.settings.key),
        "keyRequired": bool(service.settings.key),
        "suggestions": False,
        "filesTranslation": True,
        "supportedFilesFormat": [suffix for format in FORMATS.values() for suffix in format.suffixes],
        "language": {"source": source, "target": target},
    }
