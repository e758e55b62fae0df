"""The captions link, and who may open the sockets."""

from contextlib import ExitStack, contextmanager

import pytest

from sonqol.api.deps import PAGE_HEADER
from sonqol.api.live.captions import MAX_WATCHERS
from sonqol.domain.signs import Sign
from sonqol.service.errors import OutageError

CAPTIONS = "/v1/live/captions"


@pytest.fixture
def alice(rest):
    return rest("alice")


def write(client, *glosses):
    message = client.post("/v1/sentences", json={"glosses": glosses, "to": "en"}).json()
    return {"id": message["id"], "revision": message["revision"]}


@contextmanager
def open_watcher(client, url):
    with client.websocket_connect(f"{CAPTIONS}/watch") as socket:
        socket.send_text(url.partition("#")[2])
        yield socket


def receive_sentences(event):
    return [(line["sentence"], line["confirmed"]) for line in event["lines"]]


def test_the_other_side_reads_only_what_the_signer_confirms(service, rest, alice):
    user = service.accounts.get_by_handle("alice").id
    with open_watcher(rest(), alice.put(CAPTIONS, json={}).json()["url"]) as socket:
        assert socket.receive_json() == {"type": "captions", "lines": [], "signing": []}
        message = write(alice, "hello")
        service.captions.show_signing(user, [Sign(0, 1, ("private",), 0.9, True)])
        service.captions.show_unconfirmed(service.history.get(user, write(alice, "private")["id"]))
        alice.post(f"{CAPTIONS}/lines", json=message).raise_for_status()
        event = socket.receive_json()
        assert (receive_sentences(event), event["signing"]) == ([("hello", True)], [])

        fix = {"words": [{"action": "type", "index": 0, "text": "bye"}]}
        fixed = alice.patch(f"/v1/translations/{message['id']}", json=fix).json()
        assert alice.post(f"{CAPTIONS}/lines", json=message).status_code == 409
        assert receive_sentences(alice.get(CAPTIONS).json()) == [("hello", True)]
        alice.post(f"{CAPTIONS}/lines", json=message | {"revision": fixed["revision"]})
        assert receive_sentences(socket.receive_json()) == [("bye", True)]

        alice.delete(f"/v1/translations/{message['id']}")
        assert socket.receive_json()["lines"] == []


def test_everything_shows_with_its_doubt_until_that_is_switched_off(service, alice):
    user = service.accounts.get_by_handle("alice").id
    alice.put(CAPTIONS, json={"everything": True})
    signs = [Sign(0, 1, ("a", "b"), sure, sure > 0.5) for sure in (0.9, 0.6, 0.2)]
    service.captions.show_signing(user, signs)
    service.captions.show_unconfirmed(service.history.get(user, write(alice, "hello")["id"]))
    link = alice.get(CAPTIONS).json()
    assert (receive_sentences(link), link["signing"]) == ([("hello", False)], ["a", "a(?)", "[?]"])
    link = alice.patch(CAPTIONS, json={"everything": False}).json()
    assert link["lines"] == link["signing"] == []


@pytest.mark.parametrize(
    "end",
    [
        lambda alice: alice.delete(CAPTIONS),
        lambda alice: alice.put(CAPTIONS, json={}),
        lambda alice: alice.delete("/v1/account"),
    ],
    ids=["revoked", "replaced", "account deleted"],
)
def test_a_link_that_ends_closes_for_those_who_have_it_open(rest, alice, end):
    url = alice.put(CAPTIONS, json={}).json()["url"]
    with open_watcher(rest(), url) as socket:
        socket.receive_json()
        end(alice)
        assert socket.receive_json()["code"] == "not_found"
    with open_watcher(rest(), url) as socket:
        assert socket.receive_json()["code"] == "not_found"


def test_a_link_expires(service, rest, alice):
    link = service.captions.open(service.accounts.get_by_handle("alice").id, minutes=0.01)
    with open_watcher(rest(), link.url) as socket:
        assert "not_found" in (socket.receive_json().get("code") for _ in range(2))
    assert alice.get(CAPTIONS).json() is None


def test_a_link_is_its_signers_alone(rest, alice):
    bob, url = rest("bob"), alice.put(CAPTIONS, json={}).json()["url"]
    assert bob.get(CAPTIONS).json() is None
    assert bob.put(CAPTIONS, json={}).json()["url"] != url
    assert bob.post(f"{CAPTIONS}/lines", json=write(alice, "hello")).status_code == 404
    bob.delete(CAPTIONS)
    assert alice.get(CAPTIONS).json()["url"] == url
    for wrong in ("#", url[:-1], "#қ"):
        with open_watcher(bob, wrong) as socket:
            assert socket.receive_json()["code"] == "not_found"


def test_a_watcher_is_told_when_the_database_is_away(service, rest, alice, monkeypatch):
    def away(_):
        raise OutageError("The database does not answer.")

    monkeypatch.setattr(service.captions, "watch", away)
    with open_watcher(rest(), alice.put(CAPTIONS).json()["url"]) as socket:
        assert socket.receive_json()["code"] == "unavailable"


def test_a_link_has_only_so_many_watchers(rest, alice):
    stranger, url = rest(), alice.put(CAPTIONS, json={}).json()["url"]
    with ExitStack() as sockets:
        firsts = [
            sockets.enter_context(open_watcher(stranger, url)).receive_json()
            for _ in range(MAX_WATCHERS + 1)
        ]
    assert [event.get("code") for event in firsts] == [None] * MAX_WATCHERS + ["busy"]


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, "not_signed_in"),
        ({"Authorization": "Bearer sqk_wrong"}, "not_signed_in"),
        ({"Cookie": "sonqol=wrong", "Origin": "http://localhost"}, "not_signed_in"),
        ({"Cookie": "{cookie}"}, "forbidden"),
        ({"Cookie": "{cookie}", "Origin": "null"}, "forbidden"),
        ({"Cookie": "{cookie}", "Origin": "http://localhost:1"}, "forbidden"),
        ({"Cookie": "{cookie}", "Origin": "http://localhost.test"}, "forbidden"),
        # These two are let in, and then ask for a pack that does not exist.
        ({"Cookie": "{cookie}", "Origin": "http://localhost"}, "not_found"),
        ({"Authorization": "Bearer {key}"}, "not_found"),
    ],
)
def test_a_stream_needs_a_key_or_the_pages_own_cookie(rest, alice, headers, code):
    key = alice.headers["Authorization"].split()[1]
    session = rest().post("/v1/session", json={"token": key}, headers={PAGE_HEADER: "1"})
    cookie = f"sonqol={session.cookies['sonqol']}"
    headers = {name: value.format(cookie=cookie, key=key) for name, value in headers.items()}
    with rest().websocket_connect("ws://localhost/v1/live?pack=none", headers=headers) as socket:
        assert socket.receive_json()["code"] == code
