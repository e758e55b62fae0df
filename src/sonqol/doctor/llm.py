"""Sends the LLM both kinds of request that Sonqol uses: structured output and tool calls."""

from sonqol.doctor.result import CheckResult, Health
from sonqol.domain.server import ModelServer
from sonqol.settings import Settings


def check_llm(settings: Settings) -> CheckResult:
    if (server := settings.server(settings.llm_model)) is None:
        return CheckResult(Health.OFF, "The rules write the sentences.")
    from sonqol.generation.llm.conversation import Answer, create_sentence_model

    request = 'Answer with a JSON object whose "sentence" is "Hello."'
    Answer.model_validate(create_sentence_model(server).invoke(request))
    if not _try_tool_call(server):
        message = f"{server.model} writes sentences, but called no tool, so the agent cannot act."
        return CheckResult(Health.WARN, message, "Use a model and server with tool calling.")
    return CheckResult(Health.OK, f"{server.model} writes structured output and calls tools.")


def _try_tool_call(server: ModelServer) -> bool:
    """Makes a round trip, since a server can also reject the request that has the tool's result."""
    from langchain_core.messages import HumanMessage
    from langchain_core.tools import tool

    from sonqol.generation.llm import chat_model

    @tool
    def get_status() -> str:
        """Return the status of the service."""
        return "ready"

    model = chat_model(server, uses_tools=True).bind_tools([get_status])
    request = HumanMessage("Call get_status, and report its result.")
    response = model.invoke([request])
    if response.tool_calls:
        model.invoke([request, response, *map(get_status.invoke, response.tool_calls)])
    return bool(response.tool_calls)
