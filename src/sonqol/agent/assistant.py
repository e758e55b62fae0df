"""One request to the agent, for one user."""

from sonqol.agent.tools import AgentTools
from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.service.errors import BusyError
from sonqol.service.jobs.job import Job
from sonqol.service.service import Service
from sonqol.service.values import Value, to_single_line

MAX_REQUEST = 1000
MAX_ANSWER = 3000

_MEMORY = "agent"
_EXCHANGES_REMEMBERED = 3


class AgentUnavailableError(BusyError):
    """The LLM failed, or its daily cap is reached."""


class Answer(Value):
    text: str
    """Empty if the agent ran out of steps or was cut off after it had done something."""
    changed: Job | None
    """The draft, if the agent changed it. It has not been sent."""
    signs: tuple[str, ...]
    """The words whose signs should be shown."""


def ask_assistant(
    service: Service, user_id: str, request: str, draft_id: str | None = None
) -> Answer:
    """Without `draft_id`, "the draft" is the user's latest message. Slow."""
    if not 0 < len(request := to_single_line(request, MAX_REQUEST + 1)) <= MAX_REQUEST:
        raise InvalidInputError(f"A request has 1 to {MAX_REQUEST} characters.")
    agent_tools = AgentTools(service, user_id, request, draft_id)
    if (server := service.settings.server(service.settings.llm_model)) is None:
        raise SetupError("The agent needs an LLM. Its operator sets SONQOL_LLM_MODEL.")
    from sonqol.agent.runner import converse

    earlier = (service.dialogues.get(user_id, _MEMORY) or {}).get("exchanges", [])
    text = converse(server, agent_tools, earlier, lambda: service.limits.may_call_llm(user_id))
    if text is None and agent_tools.changed is None and not agent_tools.shown:
        raise AgentUnavailableError(
            "The LLM gave no answer, or today's calls are used up. Nothing was changed.", 60
        )
    text = (text or "").encode(errors="replace").decode().strip()[:MAX_ANSWER]
    # An answer may repeat a contact's words, which must not come back later as the agent's own.
    if text and not agent_tools.has_read_contacts:
        exchanges = [*earlier, [request, text]][-_EXCHANGES_REMEMBERED:]
        service.dialogues.set(user_id, _MEMORY, {"exchanges": exchanges})
    return Answer(text=text, changed=agent_tools.changed, signs=tuple(agent_tools.shown))
