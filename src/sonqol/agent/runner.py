"""The langchain agent, held to a number of steps and to the user's LLM cap."""

import json
import logging
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import (
    ModelRequest,
    ModelResponse,
    ToolCallLimitMiddleware,
    wrap_model_call,
)
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.tools import StructuredTool
from pydantic import ValidationError

from sonqol.agent.tools import AgentTools
from sonqol.domain.errors import SonqolError
from sonqol.domain.server import ModelServer
from sonqol.generation.llm import chat_model
from sonqol.prompts import prompt

log = logging.getLogger(__name__)

MAX_STEPS = 5
MAX_TOOL_CALLS = 10


class _CutOffError(Exception):
    pass


def converse(
    server: ModelServer,
    agent_tools: AgentTools,
    earlier: Sequence[Sequence[str]],
    may_call_llm: Callable[[], bool],
) -> str | None:
    """The agent's last words, or None if it never got to them."""
    steps = iter(range(MAX_STEPS))

    @wrap_model_call
    def bounded(
        request: ModelRequest[Any], call: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        if next(steps, None) is None or not may_call_llm():
            raise _CutOffError
        return call(request)

    limits: list[Any] = [bounded, ToolCallLimitMiddleware(run_limit=MAX_TOOL_CALLS)]
    agent = create_agent(
        chat_model(server, uses_tools=True),
        [StructuredTool.from_function(_answering(tool)) for tool in agent_tools.tools],
        system_prompt=prompt("agent"),
        middleware=limits,
    )
    messages: list[AnyMessage | dict[str, Any]] = []
    for request, answer in earlier:
        messages += [HumanMessage(_json({"request": request})), AIMessage(answer)]
    messages.append(
        HumanMessage(_json(agent_tools.describe_state() | {"request": agent_tools.request}))
    )
    try:
        # One tool at a time: each fix builds on the last.
        result = agent.invoke({"messages": messages}, {"max_concurrency": 1})
    except _CutOffError:
        return None
    except Exception as error:  # A server can fail, or answer, in any number of ways.
        log.warning("The agent failed: %s", type(error).__name__)
        return None
    return str(result["messages"][-1].text).strip() or None


def _answering(tool: Callable[..., object]) -> Callable[..., str]:
    """A refusal goes back to the model, which can then explain it or try something else."""

    @wraps(tool)
    def call(**arguments: object) -> str:
        try:
            return _json(tool(**arguments))
        except SonqolError as error:
            return _json({"error": str(error)})
        except ValidationError, OverflowError, ValueError:
            return _json({"error": "An argument is out of range."})

    return call


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
