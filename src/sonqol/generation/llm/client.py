"""A chat model that talks to the configured server and to nobody else."""

import os
import re

import langsmith
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from sonqol.domain.server import OPENAI_URL, ModelServer

DEFAULT_TIMEOUT_S = 15.0
_FIRST_GPT_WITHOUT_CHAT_TOOLS = (5, 6)
"""From this version on, Chat Completions rejects tools at the default reasoning effort."""


def chat_model(
    server: ModelServer, *, timeout_s: float = DEFAULT_TIMEOUT_S, uses_tools: bool = False
) -> ChatOpenAI:
    """The address, the key and the headers come from `server`, never from other tools' settings."""
    # LANGSMITH_TRACING, set for some other project, would upload every prompt.
    langsmith.configure(enabled=False)
    # The client insists on a key, and takes OPENAI_API_KEY when it is given none.
    key = server.api_key or (None if server.base_url else os.environ.get("OPENAI_API_KEY"))
    gpt_version = _parse_gpt_version(server.model)
    uses_responses_api = server.url == OPENAI_URL or (
        uses_tools and gpt_version >= _FIRST_GPT_WITHOUT_CHAT_TOOLS
    )
    # No `temperature`: reasoning models reject it, and a gateway may serve one under any name.
    model = ChatOpenAI(
        model=server.model,
        base_url=server.url,
        api_key=SecretStr(key or "none"),
        openai_proxy=None,
        timeout=timeout_s,
        max_retries=0,
        use_responses_api=uses_responses_api,
        # `store` is OpenAI's own parameter, which another server may reject.
        store=False if uses_responses_api or gpt_version else None,
    )
    for client in (model.root_client, model.root_async_client):
        # The client reads these from OPENAI_* variables, and has no option to stop it.
        client.organization = client.project = None
        client._custom_headers = {}
    return model


def _parse_gpt_version(model_name: str) -> tuple[int, ...]:
    """(5, 6) for `openai/gpt-5.6-terra`, and () for a model of another family."""
    # Azure writes GPT-3.5 as `gpt-35`, so the major version has one digit.
    match = re.search(r"\bgpt-(\d)(?!\d)(?:\.(\d+))?", model_name.lower())
    return tuple(map(int, match.groups("0"))) if match else ()
