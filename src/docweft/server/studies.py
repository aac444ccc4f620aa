"""What the pages for meaning units and for judging call. They keep their work in the browser."""

from typing import Annotated, Literal

from fastapi import APIRouter

from docweft.formats import is_plain_text, parse_bytes, segments_of
from docweft.server.fields import Fields, File, described, read
from docweft.server.service import Shared

router = APIRouter(tags=["Study pages"])


class Text(Fields):
    file: File
    side: Literal["source", "translation"] = "translation"
    """Of a bilingual file."""


@router.post("/segments", openapi_extra=described(Text))
async def segments(asked: Annotated[Text, read(Text)], service: Shared) -> list[str]:
    """A file's segments: the lines of a text file, or one side of a bilingual one."""
    name, data = asked.file.name, asked.file.data
    format = "lines" if is_plain_text(name) else None
    file = await service.texts.run(lambda: parse_bytes(data, name, format, side=asked.side))
    if file.bilingual and asked.side == "translation":
        return [one.translation.plain if one.translation else "" for one in segments_of(file)]
    return [one.text.plain for one in segments_of(file)]
