import av
import pytest
from typer.testing import CliRunner

from sonqol.cli.main import app
from sonqol.domain.errors import NotFoundError
from sonqol.service.errors import NotSignedInError
from tests.support.service import render_video, teach_sign


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_keys_are_made_listed_and_revoked(service):
    (key,) = run("key", "create", "Alice", "--label", "laptop").splitlines()
    account = service.credentials.authenticate_key(key)
    assert service.credentials.authenticate_key(run("key", "create", "alice").strip()) == account
    assert service.credentials.authenticate_key(run("key", "create", "bob").strip()) != account
    listing = run("key", "list")
    assert key not in listing
    key_id, hint, _, name, label = listing.splitlines()[0].split("\t")
    assert (hint, name, label) == (key[:8], "alice", "laptop")
    run("key", "revoke", key_id)
    with pytest.raises(NotSignedInError):
        service.credentials.authenticate_key(key)
    with pytest.raises(NotFoundError):
        run("key", "revoke", key_id)
    leaked = run("key", "create", "alice").strip()
    run("key", "revoke", leaked)
    with pytest.raises(NotSignedInError):
        service.credentials.authenticate_key(leaked)


def test_a_link_goes_to_the_public_address(service, monkeypatch):
    monkeypatch.setenv("SONQOL_PUBLIC_URL", "https://sonqol.example/")
    address, token = run("key", "link").strip().split("#sign-in=")
    assert address == "https://sonqol.example/"
    assert service.credentials.open_session(token)[0].handle == "owner"


def test_the_operator_sees_only_what_was_offered(service, alice, bob, tmp_path):
    (lesson_id,) = teach_sign(service, alice, "무지개\x1b[2J", render_video()).lesson_ids
    assert run("shared", "list") == ""
    with pytest.raises(NotFoundError):
        run("shared", "show", lesson_id)
    service.sharing.offer(alice.id, lesson_id, consent=True)
    assert run("shared", "list") == f"{lesson_id}\toffered\tkorean\t무지개 [2J\talice\n"
    run("shared", "show", lesson_id, "--out", str(tmp_path / "sign.mp4"))
    with av.open(tmp_path / "sign.mp4") as video:
        assert video.duration > 0
    run("shared", "approve", lesson_id)
    assert len(service.lessons.in_use(bob.id, "korean")) == 1
    run("shared", "decline", lesson_id)
    assert service.lessons.in_use(bob.id, "korean") == []
