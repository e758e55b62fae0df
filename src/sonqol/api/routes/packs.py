"""Browsing the signs that you can use."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Response

from sonqol.api.deps import ServiceDep, User
from sonqol.api.downloads import DRAWING_TYPES, DrawingAnswer, describe_file_response
from sonqol.api.paging import Cursor, Limit, paginate_items
from sonqol.api.parameters import Search
from sonqol.service.lessons.vocabulary import CoreWord, PackInfo, SignInfo
from sonqol.service.media import MAX_DRAWN_SIGNS, Format
from sonqol.service.values import Page

router = APIRouter(prefix="/v1/packs", tags=["Packs"])

PackName = Annotated[str, Path(examples=["korean"])]


@router.get("")
def list_packs(_: User, service: ServiceDep) -> list[PackInfo]:
    return service.vocabulary.packs()


@router.get("/{pack}")
def get_pack(pack: PackName, _: User, service: ServiceDep) -> PackInfo:
    return service.vocabulary.pack(pack)


@router.get("/{pack}/signs")
def search_signs(
    pack: PackName,
    user: User,
    service: ServiceDep,
    q: Search = "",
    topic: Annotated[str, Query(max_length=200, description="One of the pack's `topics`.")] = "",
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Page[SignInfo]:
    """The pack's signs, with your personal ones and the shared ones. Everyday signs first."""
    return paginate_items(service.vocabulary.search(user.id, pack, q, topic), cursor, limit)


@router.get("/{pack}/core-words")
def list_core_words(pack: PackName, user: User, service: ServiceDep) -> list[CoreWord]:
    """The most needed words first. Teach those that are not `known`."""
    return service.vocabulary.core_words(user.id, pack)


@router.get("/{pack}/setup-words")
def list_setup_words(pack: PackName, user: User, service: ServiceDep) -> list[str]:
    """Up to ten core words that you have not taught. Teach them together, from one video."""
    return service.vocabulary.list_setup_words(user.id, pack)


@router.get("/{pack}/preview", **describe_file_response(*DRAWING_TYPES.values()))
def preview_signs(
    pack: PackName,
    word: Annotated[list[str], Query(min_length=1, max_length=MAX_DRAWN_SIGNS)],
    user: User,
    service: ServiceDep,
    answer: DrawingAnswer,
    format: Format = "mp4",
) -> Response:
    """The drawn signer showing the sign for `word`, or several in turn."""
    return answer(service.media.render_signs(user.id, pack, word, format), format)


@router.get("/{pack}/example", **describe_file_response("video/mp4", "video/webm"))
def get_example_video(
    pack: PackName,
    _: User,
    service: ServiceDep,
    answer: DrawingAnswer,
    format: Literal["mp4", "webm"] = "mp4",
) -> Response:
    """A drawn sentence, to try a translation with no camera."""
    return answer(service.media.render_example(pack, format), format)
