"""Teaching personal signs, and sharing them."""

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse
from pydantic import StrictBool

from sonqol.api.deps import ServiceDep, User
from sonqol.api.downloads import DRAWING_TYPES, DrawingAnswer, describe_file_response
from sonqol.api.following import StreamSeconds, WaiterDep, depend_on_job, watch_job
from sonqol.api.paging import Cursor, Limit, paginate_items
from sonqol.api.parameters import BLANK_IS_NONE, IdempotencyKey, Wait
from sonqol.api.schemas.jobs import Teaching
from sonqol.api.uploads import VIDEO_BODY, submit_videos
from sonqol.domain.signs import PartOfSpeech
from sonqol.service.drafts.fixes import TypedGloss
from sonqol.service.enums import JobKind
from sonqol.service.jobs.job import Job
from sonqol.service.lessons.lessons import Lesson
from sonqol.service.lessons.vocabulary import SETUP_WORD_COUNT
from sonqol.service.media import Format
from sonqol.service.values import Change, Page

router = APIRouter(prefix="/v1", tags=["Lessons"])

TeachingJob = Annotated[Job, depend_on_job(JobKind.TEACH)]


class Offer(Change):
    consent: StrictBool
    """That the operator and all users may see the word, and a drawn figure that moves as you."""


@router.post(
    "/teachings",
    openapi_extra=VIDEO_BODY,
    responses={202: {"model": Teaching, "description": "Stored, and not finished yet"}},
)
async def teach(
    request: Request,
    response: Response,
    user: User,
    service: ServiceDep,
    waiter: WaiterDep,
    word: Annotated[
        list[TypedGloss],
        Query(
            description="`word` or `word/synonym`. Repeat it for several signs.",
            min_length=1,
            max_length=SETUP_WORD_COUNT,
        ),
    ],
    pack: Annotated[str, Query(max_length=50)] = "",
    part_of_speech: Annotated[PartOfSpeech | None, BLANK_IS_NONE] = None,
    wait: Wait = 0,
    key: IdempotencyKey = None,
) -> Teaching:
    """Teach signs. Each `video` shows each `word` once, in order, with a rest between them."""
    order = await run_in_threadpool(
        service.submitter.build_teach_request, user, word[0], pack, part_of_speech, word[1:]
    )
    job = await submit_videos(request, service, user.id, order, key)
    return Teaching.of(await waiter.wait_and_set_status(job, wait, response, "/v1/teachings"))


@router.get("/teachings/{id}")
async def get_teaching(job: TeachingJob, waiter: WaiterDep, wait: Wait = 0) -> Teaching:
    """Its `status`, and what was `taught` once it is `done`."""
    return Teaching.of(await waiter.wait(job, wait))


@router.get("/teachings/{id}/events", response_class=EventSourceResponse)
async def follow_teaching(
    job: TeachingJob, service: ServiceDep, wait: StreamSeconds = 600
) -> AsyncIterable[Teaching]:
    """An event now and after each change. The stream ends with the job."""
    async for state in watch_job(service, job, wait):
        yield Teaching.of(state)


@router.delete("/teachings/{id}", status_code=204)
def cancel_teaching(job: TeachingJob, service: ServiceDep) -> None:
    """Call off a teaching that is not finished. The lessons of a finished one stay."""
    service.history.delete(job.user_id, job.id)


@router.get("/lessons")
def list_lessons(
    user: User,
    service: ServiceDep,
    pack: Annotated[str, Query(max_length=50)] = "",
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Page[Lesson]:
    """The examples that you taught, newest first."""
    lessons = [each for each in service.lessons.all(user.id) if pack in ("", each.pack)]
    return paginate_items(lessons[::-1], cursor, limit)


@router.get("/lessons/{id}")
def get_lesson(id: str, user: User, service: ServiceDep) -> Lesson:
    return service.lessons.get(user.id, id)


@router.get("/lessons/{id}/preview", **describe_file_response(*DRAWING_TYPES.values()))
def preview_lesson(
    id: str, user: User, service: ServiceDep, answer: DrawingAnswer, format: Format = "mp4"
) -> Response:
    """The drawn signer showing what was learned."""
    return answer(service.media.render_lesson(user.id, id, format), format)


@router.delete("/lessons/{id}", status_code=204)
def forget_lesson(id: str, user: User, service: ServiceDep) -> None:
    """Forget an example. If it was shared, it leaves the shared pack too."""
    service.lessons.forget(user.id, id)


@router.put("/lessons/{id}/sharing")
def offer_lesson(id: str, offer: Offer, user: User, service: ServiceDep) -> Lesson:
    """Offer an example to everyone. It is shared once the operator approves."""
    return service.sharing.offer(user.id, id, consent=offer.consent)


@router.delete("/lessons/{id}/sharing")
def withdraw_lesson(id: str, user: User, service: ServiceDep) -> Lesson:
    """Take an offer back. The example stays your own."""
    return service.sharing.withdraw(user.id, id)
