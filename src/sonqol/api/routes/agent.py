"""The agent."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from sonqol.agent import MAX_REQUEST, ask_assistant
from sonqol.api.deps import ServiceDep, User
from sonqol.api.schemas.jobs import Translation
from sonqol.service.values import Change, Value

router = APIRouter(prefix="/v1/agent", tags=["Agent"])


class AgentRequest(Change):
    text: Annotated[str, StringConstraints(min_length=1, max_length=MAX_REQUEST)] = Field(
        examples=["Make it more polite."]
    )
    translation: Annotated[str, StringConstraints(max_length=50)] | None = None
    """The id of the draft that is meant. By default, your latest."""


class AgentAnswer(Value):
    text: str
    """Empty if the agent was cut off after it had done something."""
    translation: Translation | None
    """The draft, if the agent changed it."""
    signs: list[str]
    """Words to show with `GET /v1/packs/{pack}/preview`."""


@router.post("")
def ask_agent(request: AgentRequest, user: User, service: ServiceDep) -> AgentAnswer:
    """Change a draft, find a sign or look up a message, in plain words. 409 without an LLM."""
    answer = ask_assistant(service, user.id, request.text, request.translation)
    changed = Translation.of(answer.changed) if answer.changed else None
    return AgentAnswer(text=answer.text, translation=changed, signs=list(answer.signs))
