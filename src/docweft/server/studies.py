"""What the pages for meaning units and for judging call. They keep their work in the browser."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from docweft.formats import is_plain_text, parse_bytes, segments_of
from docweft.server.fields import Fields, File, described, read
from docweft.server.service import Shared

router = APIRouter(tags=["Study pages"])


class Text(Fields):
    file: File


class Tally(Fields):
    wins: int = Field(ge=0, le=20_000)
    losses: int = Field(ge=0, le=20_000)


@router.post("/segments", openapi_extra=described(Text))
async def segments(asked: Annotated[Text, read(Text)], service: Shared) -> list[str]:
    """A file's segments: the lines of a text file, or the translations in a bilingual one."""
    name, data = asked.file.name, asked.file.data
    format = "lines" if is_plain_text(name) else None
    file = await service.texts.run(lambda: parse_bytes(data, name, format))
    return [(segment.translation or segment.text).plain for segment in segments_of(file)]


@router.post("/sign_test", openapi_extra=described(Tally))
def sign_test(asked: Annotated[Tally, read(Tally)]) -> dict[str, float]:
    """The exact two-sided sign test. Ties are left out."""
    trials, ways, tail = asked.wins + asked.losses, 1, 0
    for successes in range(min(asked.wins, asked.losses) + 1):
        tail += ways
        ways = ways * (trials - successes) // (successes + 1)
    return {"p": min(2 * tail / 2**trials, 1.0)}
