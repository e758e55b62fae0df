"""What can be done with a finished message."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response

from sonqol.api.deps import ServiceDep, User
from sonqol.api.downloads import build_disposition_header, describe_file_response
from sonqol.api.schemas.jobs import Translation
from sonqol.api.schemas.landmarks import Landmarks
from sonqol.service.drafts.fixes import Fix
from sonqol.service.drafts.subtitles import SubtitleFormat, format_subtitles
from sonqol.service.jobs.submitter import MAX_CLIPS
from sonqol.service.lessons.lessons import Lesson

router = APIRouter(prefix="/v1/translations/{id}", tags=["Drafts"])

_SUBTITLE_TYPES = {"vtt": "text/vtt", "srt": "application/x-subrip"}


@router.patch("")
def fix_draft(
    id: str,
    fix: Annotated[
        Fix,
        Body(examples=[{"tense": "past", "words": [{"action": "pick", "index": 0, "choice": 1}]}]),
    ],
    user: User,
    service: ServiceDep,
) -> Translation:
    """Fix words or grammar, and write the sentence again."""
    return Translation.of(service.drafts.fix(user.id, id, fix))


@router.post("/words/{index}/remember")
def remember_sign(id: str, index: int, user: User, service: ServiceDep) -> Lesson:
    """Keep how you signed this word as a personal example. It works for a day after the video."""
    return service.examples.remember(user.id, id, index)


@router.get("/voice", **describe_file_response("audio/ogg"))
def get_voice(id: str, user: User, service: ServiceDep) -> Response:
    """The sentence, spoken, as OGG/Opus."""
    voice = service.media.synthesize_voice(user.id, service.drafts.get(user.id, id).sentence, id)
    return Response(voice, media_type="audio/ogg", headers=build_disposition_header(f"{id}.ogg"))


@router.get("/subtitles", **describe_file_response(*_SUBTITLE_TYPES.values()))
def get_subtitles(
    id: str,
    user: User,
    service: ServiceDep,
    cues: Literal["sentence", "signs"] = "sentence",
    format: SubtitleFormat = "vtt",
) -> Response:
    """WebVTT or SubRip for the video. Several clips count as played one after another."""
    text = format_subtitles(service.drafts.get(user.id, id), format, per_sign=cues == "signs")
    headers = build_disposition_header(f"{id}.{format}")
    return Response(text, media_type=_SUBTITLE_TYPES[format], headers=headers)


@router.delete("/examples", status_code=204)
def forget_examples(id: str, user: User, service: ServiceDep) -> None:
    """Undo what `keep_examples` learned when this message was sent."""
    service.examples.forget(user.id, id)


@router.get("/landmarks")
def get_landmarks(
    id: str, user: User, service: ServiceDep, clip: Annotated[int, Query(ge=0, lt=MAX_CLIPS)] = 0
) -> Landmarks:
    """The tracked hands and arms, to draw over the video. They are kept for a day."""
    return Landmarks.of(service.drafts.track(user.id, id, clip))
