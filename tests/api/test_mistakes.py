"""What a developer gets wrong on the first day, and is told about it."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.api.form import VideoForm

VIDEO = ("video", ("a.mp4", b"x"))
FORM = {"Content-Type": "multipart/form-data; boundary=edge"}
END = b"--edge--\r\n"


def build_part(content):
    head = b'--edge\r\nContent-Disposition: form-data; name="video"; filename="a"\r\n\r\n'
    return head + content + b"\r\n"


@pytest.mark.parametrize(
    ("route", "request_", "status", "hint"),
    [
        ("POST translations", {"content": b"video bytes"}, 422, "multipart"),
        ("POST translations", {"files": {"file": ("a.mp4", b"x")}}, 422, "`video`"),
        ("POST translations", {"files": {"video": (None, "a.mp4")}}, 422, "@FILE"),
        ("POST translations", {"files": [VIDEO], "data": {"pack": "kazakh"}}, 422, "query"),
        ("POST translations", {"files": [VIDEO] * 11}, 400, "10"),
        ("POST translations", {"content": END, "headers": FORM}, 422, "1 to 10"),
        ("POST translations", {"content": build_part(b"x") * 2, "headers": FORM}, 400, "closing"),
        ("POST translations", {"content": b"--edge\r\n\0", "headers": FORM}, 400, "well-formed"),
        ("POST translations", {"headers": {"Content-Type": "multipart/form-data"}}, 400, "client"),
        ("POST translations?pack=nope", {"files": [VIDEO]}, 404, "korean"),
        ("POST translations?to=kz", {"files": [VIDEO]}, 422, "kk"),
        ("POST translations?wait=nan", {"files": [VIDEO]}, 422, "wait"),
        ("POST translations?lang=kk", {"files": [VIDEO]}, 422, "takes: pack, to, wait."),
        ("POST translations/", {"files": [VIDEO]}, 404, "/docs"),
        ("PUT translations", {}, 405, "PUT"),
        ("GET translations?page=2", {}, 422, "cursor"),
        ("GET translations?cursor=2", {}, 422, "`next`"),
        ("GET packs/korean/signs?cursor=x", {}, 422, "`next`"),
        ("POST sentences", {"data": {'{"to": "kk"}': ""}}, 422, "application/json"),
        ("POST sentences", {"json": {"glosses": " ", "to": "kk"}}, 422, "glosses"),
        ("POST sentences", {"json": {"glosses": "(" * 50_000, "to": "kk"}}, 422, "letters"),
        (
            "POST sentences",
            {"content": "{'to': 1}", "headers": {"Content-Type": "application/json"}},
            422,
            "double quotes",
        ),
    ],
)
def test_a_wrong_request_is_told_what_to_change(service, alice, route, request_, status, hint):
    method, address = route.split()
    refused = alice.request(method, f"/v1/{address}", **request_)
    assert refused.headers["Content-Type"] == "application/problem+json"
    assert refused.status_code == refused.json()["status"] == status
    assert hint in refused.json()["detail"]
    assert alice.get("/v1/translations").json()["items"] == []
    assert list(service.videos.listing()) == []


def test_what_can_mean_only_one_thing_is_taken(alice):
    alice.post("/v1/translations", files=[VIDEO], params=dict.fromkeys(["pack", "to", "wait"]))
    blanks = dict.fromkeys(["q", "since", "until", "cursor"])
    (job,) = alice.get("/v1/translations", params=blanks).json()["items"]
    in_seoul = job["created_at"].replace("Z", "+09:00")
    assert alice.get(f"/v1/translations?since={in_seoul}").json()["items"] == [job]
    assert alice.get(f"/v1/translations?until={in_seoul}").json()["items"] == []
    teaching = {"pack": "korean", "word": "a", "part_of_speech": None}
    assert alice.post("/v1/teachings", params=teaching, files=[VIDEO]).status_code == 202
    assert alice.post("/v1/keys").status_code == 201
    assert alice.put("/v1/live/captions").json()["everything"] is False


nearly_boundaries = st.lists(st.sampled_from([b"\r\n", b"--", b"edg", b"\xff"])).map(b"".join)


@given(st.lists(nearly_boundaries, min_size=1, max_size=10), st.integers(1, 200))
def test_videos_come_whole_however_the_form_is_cut_into_chunks(videos, size):
    body, form = (
        b"".join(map(build_part, videos)) + END,
        VideoForm(FORM["Content-Type"], io.BytesIO),
    )
    for start in range(0, len(body), size):
        form.write(body[start : start + size])
    assert [upload.content.getvalue() for upload in form.get_uploads()] == videos
