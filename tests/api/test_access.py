"""Every route in the OpenAPI document keeps out strangers, so a new route is tested at once."""

import io
import re
import zipfile

import pytest

from sonqol.api.deps import PAGE_HEADER
from tests.support.service import render_video, run_ready_jobs

OPEN_TO_ALL = {"/healthz", "/readyz", "/v1/session"}
PAGE = {PAGE_HEADER: "1"}
BODIES = {"offer_lesson": {"consent": True}}


def operations(client):
    paths = client.get("/openapi.json").json()["paths"]
    return [
        (method.upper(), path, operation)
        for path, methods in paths.items()
        for method, operation in methods.items()
        if path not in OPEN_TO_ALL
    ]


def call(client, method, path, operation, ids=None, **options):
    values = {"pack": "korean", "index": "0"} | ({"id": ids[path.split("/")[2]]} if ids else {})
    address = re.sub(r"\{(\w+)\}", lambda name: values.get(name[1], "0" * 24), path)
    if "application/json" in operation.get("requestBody", {}).get("content", {}):
        options["json"] = BODIES.get(operation["operationId"], {})
    return client.request(method, address, **options)


@pytest.fixture
def alices(service, alice, message):
    """The id of one thing of each kind. All that she wrote has `secret` in it."""
    teaching = alice.post(
        "/v1/teachings?pack=korean&word=secret", files={"video": render_video()}
    ).json()
    run_ready_jobs(service)
    alice.patch(message, json={"words": [{"action": "type", "index": 0, "text": "secret"}]})
    alice.patch("/v1/account", json={"name": "secret"})
    return {
        "translations": message.split("/")[-1],
        "teachings": teaching["id"],
        "lessons": alice.get("/v1/lessons").json()["items"][0]["id"],
        "keys": alice.post("/v1/keys", json={"label": "secret"}).json()["id"],
    }


@pytest.mark.parametrize("authorization", [None, "Bearer sqk_wrong", "Basic YTpi", "Bearer"])
def test_no_user_is_kept_out_of_every_route(rest, authorization):
    stranger, headers = rest(), {"Authorization": authorization} if authorization else {}
    assert len(operations(stranger)) > 30
    for method, path, operation in operations(stranger):
        answer = call(stranger, method, path, operation, headers=headers)
        assert answer.status_code == 401, (method, path)
        assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_another_users_things_are_not_found(rest, alice, alices):
    bob = rest("bob")
    by_id = [
        each for each in operations(bob) if "{id}" in each[1] and each[1].split("/")[2] in alices
    ]
    for method, path, operation in by_id:
        theirs = call(bob, method, path, operation, alices)
        assert theirs.status_code == 404, (method, path)
        assert theirs.json() == call(bob, method, path, operation).json()
    # The same requests do reach them for their owner. Deleting a whole thing goes last.
    for method, path, operation in sorted(
        by_id, key=lambda each: (each[0] == "DELETE", -len(each[1]))
    ):
        assert call(alice, method, path, operation, alices).is_success, (method, path)


def test_no_list_or_change_reaches_another_user(rest, alice, alices):
    bob, before = rest("bob"), alice.get("/v1/account/export").content
    others = [each for each in operations(bob) if "{id}" not in each[1]]
    for method, path, operation in sorted(
        others, key=lambda each: each[:2] == ("DELETE", "/v1/account")
    ):
        takes = {parameter["name"] for parameter in operation.get("parameters", ())}
        params = {"word": "secret"} if "word" in takes else {}
        answer = call(bob, method, path, operation, params=params)
        assert answer.status_code != 401
        if path.endswith("preview"):
            assert answer.status_code == 404
        elif answer.is_success:
            content = read_archive(answer.content) if path.endswith("export") else answer.content
            for private in ("secret", *alices.values()):
                assert private.encode() not in content, (method, path)
    assert read_archive(alice.get("/v1/account/export").content) == read_archive(before)


def read_archive(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        return b"".join(map(zipped.read, zipped.namelist()))


def test_a_revoked_key_and_a_deleted_account_stop_working(alice, rest):
    made = alice.post("/v1/keys", json={}).json()
    header = {"Authorization": f"Bearer {made['key']}"}
    assert rest().get("/v1/account", headers=header).json()["name"] == "alice"
    assert made["key"] not in alice.get("/v1/keys").text
    alice.delete(f"/v1/keys/{made['id']}")
    assert rest().get("/v1/account", headers=header).status_code == 401
    assert alice.delete("/v1/account").headers["Clear-Site-Data"] == '"cache"'
    assert alice.get("/v1/account").status_code == 401


def test_metrics_are_for_accounts_that_the_operator_made(service, rest, alice, message):
    alice.get("/v1/translations?q=secret")
    metrics = alice.get("/metrics").text
    assert 'sonqol_jobs{status="done"} 1.0' in metrics
    assert 'sonqol_requests_total{route="POST /v1/translations",status="202"} 1.0' in metrics
    assert "secret" not in metrics
    key = service.credentials.create_key(
        service.accounts.get_or_create_by_telegram_id(1, "Eve", None).id
    ).key
    assert rest().get("/metrics", headers={"Authorization": f"Bearer {key}"}).status_code == 403


@pytest.fixture
def token(service):
    return service.credentials.create_sign_in_link(
        service.accounts.get_by_handle("alice").id, ""
    ).split("=")[1]


@pytest.fixture
def browser(rest, token):
    client = rest()
    client.post("/v1/session", json={"token": token}, headers=PAGE).raise_for_status()
    return client


def test_a_link_signs_in_once(rest, token):
    browser = rest()
    assert browser.post("/v1/session", json={"token": token}).status_code == 403
    headers = PAGE | {"Origin": "https://localhost"}
    cookie = browser.post("/v1/session", json={"token": token}, headers=headers).headers[
        "Set-Cookie"
    ]
    assert {"HttpOnly", "SameSite=strict", "Secure"} <= set(cookie.split("; "))
    assert rest().post("/v1/session", json={"token": token}, headers=PAGE).status_code == 401


def test_signing_out_ends_the_session_on_the_server(browser):
    cookie = {"Cookie": f"sonqol={browser.cookies['sonqol']}"}
    assert browser.get("/v1/account").json()["name"] == "alice"
    assert browser.delete("/v1/session", headers=PAGE).headers["Clear-Site-Data"] == '"cache"'
    assert browser.get("/v1/account", headers=cookie).status_code == 401


def test_another_site_cannot_use_the_session(browser):
    for method, path, operation in operations(browser):
        if method != "GET":
            assert call(browser, method, path, operation).status_code == 403, (method, path)
        for site in ("cross-site", "same-site"):
            headers = PAGE | {"Sec-Fetch-Site": site}
            assert call(browser, method, path, operation, headers=headers).status_code == 403
    asking = {"Origin": "http://localhost:1", "Access-Control-Request-Method": "DELETE"}
    assert (
        "Access-Control-Allow-Origin" not in browser.options("/v1/account", headers=asking).headers
    )
    assert browser.patch("/v1/account", json={"name": "Al"}, headers=PAGE).json()["name"] == "Al"


@pytest.mark.parametrize("host", ["rebound.test", "localhost.rebound.test", "127.0.0.1.test", "["])
def test_a_rebound_name_gets_nothing(browser, alice, host):
    for path in ("/", "/docs", "/v1/account"):
        assert browser.get(path, headers={"Host": host}).status_code in (400, 421)
    assert browser.get("/docs", headers={"Host": "[::1]:8000"}).status_code == 200
    assert alice.get("/v1/account", headers={"Host": "app:8000"}).status_code == 200
