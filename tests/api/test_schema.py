"""Generated requests, good and bad, against the OpenAPI document."""

import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from sonqol.api.deps import PAGE_HEADER
from sonqol.rendering.words import DEMO_SENTENCES
from tests.support.service import render_video

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
PLENTY = 1_000_000


def test_the_reference_needs_nothing_from_outside(rest):
    client = rest()
    page = client.get("/docs")
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert "://" not in page.text
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert [client.get(each).status_code for each in addresses if each != "data:,"] == [200, 200]


def test_the_documents_examples_work(alice, message):
    document = alice.get("/openapi.json").json()
    (sentence,) = document["components"]["schemas"]["SentenceRequest"]["examples"]
    assert (
        alice.post("/v1/sentences", json=sentence).json()["sentence"] == "어제 여동생을 만났어요."
    )
    for path, address in (("/v1/translations/{id}", message), ("/v1/account", "/v1/account")):
        body = document["paths"][path]["patch"]["requestBody"]["content"]["application/json"]
        assert alice.patch(address, json=body["schema"]["examples"][0]).status_code == 200


@pytest.mark.slow
def test_no_generated_request_gets_a_server_error(serve):
    limits = ["videos_per_minute", "edits_per_minute", "media_per_minute", "exports_per_hour"]
    server = serve(**dict.fromkeys([*limits, "waiting_per_user"], PLENTY))
    client, word = server.client("alice"), DEMO_SENTENCES["korean"][0]
    video = {"video": render_video(word)}
    teaching = client.post("/v1/teachings?pack=korean&word=x&wait=60", files=video).json()
    real = {
        "translations": client.post("/v1/translations?wait=60", files=video).json()["id"],
        "teachings": teaching["id"],
        "lessons": teaching["taught"]["lesson_ids"][0],
    }
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    headers = {"Authorization": client.headers["Authorization"], PAGE_HEADER: "1"}

    # Deleting comes last, and the account last of all.
    for operation in sorted(
        operations, key=lambda o: (o.method == "delete", o.path == "/v1/account", -len(o.path))
    ):
        modes = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

        @settings(max_examples=25, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(st.one_of(modes), st.booleans())
        def check(case, aim_at_something_real):
            if aim_at_something_real and case.path_parameters:
                known = {"id": real.get(case.path.split("/")[2], "0"), "pack": "korean"}
                case.path_parameters |= {
                    k: v for k, v in known.items() if k in case.path_parameters
                }
            case.call_and_validate(base_url=server.url, headers=headers, checks=CHECKS)

        check()
    assert "Traceback" not in server.log
