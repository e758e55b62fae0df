"""Sending to the contacts who have joined through the bot, and reading their replies."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from sonqol.api.deps import ServiceDep, User
from sonqol.api.paging import Cursor, IdCursor, Limit, paginate_items
from sonqol.api.parameters import BLANK_IS_NONE, Search
from sonqol.service.messaging.contacts import Contact
from sonqol.service.messaging.messages import Message
from sonqol.service.values import Change, Page

router = APIRouter(prefix="/v1", tags=["Contacts"])

Id = Annotated[str, StringConstraints(max_length=50)]


class Confirmation(Change):
    translation: Id
    revision: int = Field(ge=0)
    """The one that the signer saw. If the draft has moved on, nothing is sent."""
    contact: Id


@router.get("/contacts")
def list_contacts(
    user: User, service: ServiceDep, cursor: Cursor = None, limit: Limit = 50
) -> Page[Contact]:
    """They join by a link from the bot's `/contacts`."""
    return paginate_items(service.contacts.list_active(user.id), cursor, limit)


@router.post("/messages", status_code=202)
def send_message(confirmation: Confirmation, user: User, service: ServiceDep) -> Message:
    """Send a draft's sentence as it stands. A repeat returns the first message."""
    draft = confirmation.translation, confirmation.revision
    return service.sending.send(user.id, *draft, confirmation.contact)[0]


@router.get("/messages")
def list_messages(
    user: User,
    service: ServiceDep,
    q: Search = "",
    contact: Annotated[Id | None, BLANK_IS_NONE] = None,
    cursor: IdCursor = None,
    limit: Limit = 20,
) -> Page[Message]:
    """What you sent, with its `progress`, and what you were sent, newest first."""
    return service.messages.search(user.id, q, contact_id=contact, cursor=cursor, limit=limit)
