"""Messages: from video or typed words to a sentence, and the history of them."""

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse
from pydantic import BeforeValidator, ConfigDict, Field

from sonqol.api.deps import ServiceDep, User
from sonqol.api.following import StreamSeconds, WaiterDep, depend_on_job, watch_job
from sonqol.api.paging import IdCursor, Limit
from sonqol.api.parameters import IdempotencyKey, Moment, Search, Wait
from sonqol.api.schemas.jobs import Translation
from sonqol.api.uploads import VIDEO_BODY, submit_videos
from sonqol.generation import MAX_GLOSSES
from sonqol.generation.typed import parse_line
from sonqol.service.drafts.fixes import GrammarChoice, TypedGloss
from sonqol.service.enums import JobKind
from sonqol.service.jobs.job import Job
from sonqol.service.values import Page

router = APIRouter(prefix="/v1", tags=["Translations"])

_LONGEST_LINE = 20_000

Message = Annotated[Job, depend_on_job(JobKind.TRANSLATE)]
Glosses = Annotated[list[TypedGloss], Field(min_length=1, max_length=MAX_GLOSSES)]


def _split(glosses: object) -> object:
    if not isinstance(glosses, str):
        return glosses
    if len(glosses) > _LONGEST_LINE:
        raise ValueError(f"a line may have {_LONGEST_LINE} letters")
    return [str(gloss) for gloss in parse_line(glosses)]


class SentenceRequest(GrammarChoice):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"glosses": ["어제", "여동생", "만나다"], "to": "ko"}]}
    )

    glosses: Annotated[Glosses, BeforeValidator(_split, json_schema_input_type=Glosses | str)]
    """A word or `word/synonym` for each sign: as a list, or as a line that `sonqol say` reads."""
    to: str = Field(max_length=20)
    """The language of the words and of the sentence."""


@router.post(
    "/translations",
    openapi_extra=VIDEO_BODY,
    responses={202: {"model": Translation, "description": "Stored, and not finished yet"}},
)
async def translate(
    request: Request,
    response: Response,
    user: User,
    service: ServiceDep,
    waiter: WaiterDep,
    pack: Annotated[str, Query(description="A pack's name or `auto`.", max_length=50)] = "",
    to: Annotated[str, Query(description="An ISO 639-1 code, such as `ko`.", max_length=20)] = "",
    wait: Wait = 0,
    key: IdempotencyKey = None,
) -> Translation:
    """Translate a video. Several `video` parts are the clips of one message, in order."""
    order = await run_in_threadpool(service.submitter.build_translation_request, user, pack, to)
    job = await submit_videos(request, service, user.id, order, key)
    return Translation.of(await waiter.wait_and_set_status(job, wait, response, "/v1/translations"))


@router.post("/sentences")
def write_sentence(
    body: SentenceRequest, user: User, service: ServiceDep, key: IdempotencyKey = None
) -> Translation:
    """Write a sentence from typed glosses. It joins the history, and can be fixed and spoken."""
    return Translation.of(service.drafts.write(user.id, body.glosses, body.to, body, key=key))


@router.get("/translations")
def search_history(
    user: User,
    service: ServiceDep,
    q: Search = "",
    since: Moment = None,
    until: Moment = None,
    cursor: IdCursor = None,
    limit: Limit = 20,
) -> Page[Translation]:
    """Your messages, newest first."""
    page = service.history.search(user.id, q, since=since, until=until, cursor=cursor, limit=limit)
    return Page(items=[Translation.of(job) for job in page.items], next=page.next)


@router.get("/translations/{id}")
async def get_translation(job: Message, waiter: WaiterDep, wait: Wait = 0) -> Translation:
    """Its `status`, and the signs and the sentence once it is `done`."""
    return Translation.of(await waiter.wait(job, wait))


@router.get("/translations/{id}/events", response_class=EventSourceResponse)
async def follow_translation(
    job: Message, service: ServiceDep, wait: StreamSeconds = 600
) -> AsyncIterable[Translation]:
    """An event now and after each change. The stream ends with the job."""
    async for state in watch_job(service, job, wait):
        yield Translation.of(state)


@router.delete("/translations/{id}", status_code=204)
def delete_translation(job: Message, service: ServiceDep) -> None:
    """Delete a message and its landmarks, or call off one that is not finished."""
    service.history.delete(job.user_id, job.id)
