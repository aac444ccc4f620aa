"""`check` and `fix`, for texts and for files."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Response

from docweft.api.checking import check
from docweft.api.fixing import fix
from docweft.pipeline.review.findings import Checked
from docweft.reports.findings_data import findings_json
from docweft.server.fields import Fields, check_length, described, read
from docweft.server.service import Service, Shared
from docweft.server.uploads import PairedDocument, unpacked, without_folder

router = APIRouter(tags=["Checking"])


class Texts(Fields):
    q: str | list[str]
    """The source: a list of segments, or a text with one to a line."""
    translation: str | list[str]
    """With as many segments."""
    source: str = "en"
    target: str
    glossary: dict[str, str] | None = None
    formality: Literal["formal", "informal"] | None = None
    rules: dict[str, str] | str | None = None
    """Levels for some rules, as in `doubled-word=off,end-space=error`."""

    def arguments(self, service: Service) -> dict[str, Any]:
        # Always lists: the API takes a string for a path.
        sides = [one.split("\n") if isinstance(one, str) else one for one in (self.q, self.translation)]
        for side in sides:
            check_length(side, service.settings.max_characters)
        options = {
            "source_language": self.source,
            "target_language": self.target,
            "formality": self.formality,
            "rules": self.rules,
        }
        return {"source": sides[0], "target": sides[1], "glossary": self.glossary, **options}


@router.post("/check", openapi_extra=described(Texts))
async def check_text(asked: Annotated[Texts, read(Texts)], service: Shared) -> dict[str, Any]:
    """Find the faults in a translation. The answer is that of `docweft check --json`."""
    arguments = asked.arguments(service)
    return await service.texts.run(lambda: _findings(check(**arguments)))


@router.post("/fix", openapi_extra=described(Texts))
async def fix_text(asked: Annotated[Texts, read(Texts)], service: Shared) -> dict[str, Any]:
    """Mend what can be mended safely. The answer has `fixedText`, `corrections`, and the `findings` left."""
    arguments = asked.arguments(service)
    fixed = await service.texts.run(lambda: fix(**arguments))
    text = fixed.files[0].text.removesuffix("\n")
    return {
        "fixedText": text if isinstance(asked.translation, str) else text.split("\n"),
        "corrections": [
            {name: getattr(one, name) for name in ("segment", "before", "after", "reasons")}
            for one in fixed.corrections
        ],
        **_findings(fixed.left),
    }


@router.post("/check_file", openapi_extra=described(PairedDocument))
async def check_file(
    asked: Annotated[PairedDocument, read(PairedDocument)], service: Shared
) -> dict[str, Any]:
    """As `/check`, for two files or a bilingual one."""

    def work() -> dict[str, Any]:
        with unpacked(asked, service.engines) as stored:
            result = check(stored.path, stored.translation, rules=asked.rules, **stored.options)
            return _findings(result, stored.path.parents[1]) | {"remarks": stored.notes}

    return await service.files.run(work)


@router.post("/fix_file", openapi_extra=described(PairedDocument), response_class=Response)
async def fix_file(asked: Annotated[PairedDocument, read(PairedDocument)], service: Shared) -> Response:
    """The mended translation, in its own format."""

    def work() -> bytes:
        with unpacked(asked, service.engines) as stored:
            return fix(stored.path, stored.translation, rules=asked.rules, **stored.options).files[0].data

    return attachment(await service.files.run(work), (asked.translation or asked.file).name)


def attachment(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(data, media_type="application/octet-stream", headers=headers)


def _findings(result: Checked, folder: Path | None = None) -> dict[str, Any]:
    def as_sent(fields: dict[str, Any]) -> dict[str, Any]:
        places = {name: fields[name] for name in ("file", "document") if name in fields}
        return fields | {name: without_folder(place, folder) for name, place in places.items() if folder}

    return json.loads(findings_json(result), object_hook=as_sent)
