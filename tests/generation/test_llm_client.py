"""Which API and parameters each kind of server gets."""

import json

import pytest

from sonqol.doctor.llm import check_llm
from sonqol.doctor.result import Health
from sonqol.domain.server import OPENAI_URL, ModelServer
from sonqol.generation.llm import chat_model, client
from sonqol.settings import Settings
from tests.support.llm_server import Reply, ScriptedServer

GATEWAY = "http://127.0.0.1:1/v1"


@pytest.mark.parametrize(
    ("name", "base_url", "uses_tools", "expected"),
    [
        ("gpt-4.1", None, False, (True, False)),
        ("gpt-6-sol", f"{OPENAI_URL}/", False, (True, False)),
        ("openai/gpt-5.6-terra", GATEWAY, True, (True, False)),
        ("gpt-6-luna", GATEWAY, True, (True, False)),
        ("gpt-6-luna", GATEWAY, False, (False, False)),
        ("gpt-5.5", GATEWAY, True, (False, False)),
        ("gpt-35-turbo", GATEWAY, True, (False, None)),
        ("gpt-oss-20b", GATEWAY, True, (False, None)),
    ],
)
def test_the_api_and_store_follow_the_server_and_model(name, base_url, uses_tools, expected):
    model = chat_model(ModelServer(name, "key", base_url), uses_tools=uses_tools)
    assert (model.use_responses_api, model.store) == expected
    assert model.temperature is None


def build_response(*output):
    body = {"id": "resp_1", "object": "response", "created_at": 0, "model": "gpt-6-sol"}
    return Reply(json.dumps(body | {"status": "completed", "output": output}).encode())


def build_message(text):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return {"type": "message", "id": "msg_1", "role": "assistant", "content": content}


def test_sentences_and_tools_work_on_the_responses_api_without_storage(monkeypatch):
    reasoning = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "opaque"}
    call = {"type": "function_call", "call_id": "call_1", "name": "get_status", "arguments": "{}"}
    replies = [
        build_response(build_message('{"sentence": "Hello."}')),
        build_response(reasoning, call),
        build_response(build_message("Ready.")),
    ]
    with ScriptedServer(replies) as llm:
        monkeypatch.setattr(client, "OPENAI_URL", llm.base_url)
        result = check_llm(Settings(llm_model="gpt-6-sol", llm_base_url=llm.base_url))
    assert result.health is Health.OK
    assert {(sent.path, sent.body["store"]) for sent in llm.requests} == {("/v1/responses", False)}
    assert llm.requests[0].body["text"]["format"]["type"] == "json_schema"
    _, sent_reasoning, _, tool_output = llm.requests[2].body["input"]
    assert (sent_reasoning["encrypted_content"], tool_output["output"]) == ("opaque", "ready")
