"""Your settings, keys and data."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated

from fastapi import APIRouter, Body, Depends
from fastapi.responses import Response, StreamingResponse
from pydantic import Field

from sonqol.api.deps import ServiceDep, User
from sonqol.api.downloads import (
    CLEAR_CACHE_HEADERS,
    build_disposition_header,
    describe_file_response,
)
from sonqol.service.accounts.accounts import Account, AccountChange
from sonqol.service.accounts.credentials import Key, NewKey
from sonqol.service.values import Change

router = APIRouter(prefix="/v1", tags=["Account"])


class KeyRequest(Change):
    label: str = Field(default="", max_length=200)


def _open_temporary_file() -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as file:
        yield file


@router.get("/account")
def get_account(user: User) -> Account:
    return user


@router.patch("/account")
def change_account(
    change: Annotated[AccountChange, Body(examples=[{"language": "kk", "pack": "kazakh"}])],
    user: User,
    service: ServiceDep,
) -> Account:
    return service.accounts.change(user.id, change)


@router.get("/account/export", **describe_file_response("application/zip"))
def export_account(
    user: User, service: ServiceDep, file: Annotated[IO[bytes], Depends(_open_temporary_file)]
) -> Response:
    """Everything that is stored about you."""
    service.exporter.write(user.id, file)
    headers = build_disposition_header("sonqol-export.zip", attachment=True) | {
        "Content-Length": str(file.tell())
    }
    file.seek(0)
    return StreamingResponse(iter(lambda: file.read(1 << 20), b""), 200, headers, "application/zip")


@router.delete("/account", status_code=204)
def delete_account(response: Response, user: User, service: ServiceDep) -> None:
    """Delete everything, your shared signs included. This cannot be undone."""
    service.accounts.delete(user.id)
    response.headers.update(CLEAR_CACHE_HEADERS)


@router.get("/keys")
def list_keys(user: User, service: ServiceDep) -> list[Key]:
    return service.credentials.list_keys(user.id)


@router.post("/keys", status_code=201)
def create_key(user: User, service: ServiceDep, body: KeyRequest | None = None) -> NewKey:
    return service.credentials.create_key(user.id, body.label if body else "")


@router.delete("/keys/{id}", status_code=204)
def revoke_key(id: str, user: User, service: ServiceDep) -> None:
    """The key stops working at once, and so do the page's sessions that it opened."""
    service.credentials.revoke_key(user.id, id)
