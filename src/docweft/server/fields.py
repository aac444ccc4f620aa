"""Reads a request's fields and key. Clients send them as JSON, as a form, or in the query."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qs

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError, WithJsonSchema, field_validator
from starlette.datastructures import UploadFile

from docweft.engines.services.libretranslate import ARGOS_CODES
from docweft.errors import InputError
from docweft.server.service import Shared


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    def saved(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.name).write_bytes(self.data)
        return folder / self.name


def _upload(value: object) -> Upload:
    if not isinstance(value, Upload):
        raise ValueError("must be an uploaded file")
    return value


File = Annotated[Upload, PlainValidator(_upload), WithJsonSchema({"type": "string", "format": "binary"})]


class Fields(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, use_attribute_docstrings=True)
    api_key: str | None = None
    """Needed if the server has a key, unless it is sent as a bearer token."""

    @field_validator("source", "target", mode="before", check_fields=False)
    @classmethod
    def _as_a_locale(cls, code: object) -> object:
        return ARGOS_CODES.get(code.lower(), code) if isinstance(code, str) else code


def plain_name(name: str) -> str:
    """The last part of a file's name, as every system can store it."""
    last = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", name)[-1])
    last = last.encode(errors="replace")[-200:].decode(errors="ignore").strip(". ") or "text.txt"
    return f"_{last}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", last) else last


async def _given(request: Request, service: Shared) -> dict[str, Any]:
    given: dict[str, Any] = dict(request.query_params)
    if "json" in request.headers.get("content-type", "") and await request.body():
        try:
            given |= await request.json()
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError("Invalid request: the body is not a JSON object") from error
    elif "urlencoded" in request.headers.get("content-type", ""):
        # Starlette would take the unescaped letters that curl sends for Latin-1.
        try:
            sent = parse_qs((await request.body()).decode(), keep_blank_values=True, errors="strict")
        except UnicodeDecodeError as error:
            raise InputError("Invalid request: the form is not in UTF-8") from error
        given |= {name: texts if len(texts) > 1 else texts[0] for name, texts in sent.items()}
    else:
        async with request.form(max_files=8, max_part_size=service.settings.max_megabytes * 2**20) as form:
            for name in form:
                values = [await _value(value) for value in form.getlist(name)]
                given[name] = values if len(values) > 1 else values[0]
    if key := service.settings.key:
        offered = given.get("api_key") or request.headers.get("authorization", "").removeprefix("Bearer ")
        if not secrets.compare_digest(str(offered).encode(errors="replace"), key.encode()):
            raise HTTPException(403, "Invalid API key")
    if "engine" in given:
        raise InputError("a request cannot name an engine; it is chosen when the server starts")
    return {
        name: value for name, value in given.items() if value is not None and (value != "" or name == "q")
    }


async def _value(value: UploadFile | str) -> Upload | str | None:
    if isinstance(value, str):
        return value
    return Upload(plain_name(value.filename), await value.read()) if value.filename else None


KEY = Depends(_given)


def read(model: type[Fields]) -> Any:
    """A dependency that gives the request's fields, once its key has been checked."""

    async def parsed(given: Annotated[dict[str, Any], KEY]) -> Fields:
        try:
            return model.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            name = first["loc"][0]
            cause = f"missing {name} parameter" if first["type"] == "missing" else f"{name}: {first['msg']}"
            raise InputError(f"Invalid request: {cause}") from error

    return Depends(parsed)


def described(model: type[Fields]) -> dict[str, Any]:
    """The request's body for OpenAPI, which FastAPI can infer for one media type only."""
    schema = model.model_json_schema()
    has_files = "'binary'" in repr(schema)
    types = (
        ["multipart/form-data"] if has_files else ["application/json", "application/x-www-form-urlencoded"]
    )
    return {"requestBody": {"required": True, "content": {name: {"schema": schema} for name in types}}}


def check_length(texts: Iterable[str], most: int) -> None:
    texts = list(texts)
    if (length := sum(len(text) + 1 for text in texts) - 1) > most:
        raise HTTPException(
            413, f"the text has {length:,} characters, and the limit is {most:,}; send a file"
        )
    if any(re.search("[\ud800-\udfff]", text) for text in texts):
        raise InputError("Invalid request: the text holds half of a surrogate pair")
