"""`sonqol key`: let people into REST and the page, and shut them out again."""

from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.domain.errors import InvalidInputError, NotFoundError

if TYPE_CHECKING:
    from sonqol.service.service import Service

app = typer.Typer(help="Make and revoke keys and sign-in links.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The account, which is made if it is new.")]


def open_service() -> Service:
    from sonqol.service.service import Service
    from sonqol.settings import Settings

    return Service(Settings())


@app.command()
def create(name: Name, label: Annotated[str, typer.Option(help="What it is for.")] = "") -> None:
    """Print a new key. It is shown only this once. The account `owner` is the one of `serve`."""
    service = open_service()
    print(service.credentials.create_key(service.accounts.get_by_handle(name).id, label).key)


@app.command()
def link(
    name: Name = "owner",
    port: Annotated[int | None, typer.Option(help="The one given to `serve`, if any.")] = None,
) -> None:
    """Print a link that signs the page in, once, within an hour."""
    service = open_service()
    service.settings.port = port or service.settings.port
    account = service.accounts.get_by_handle(name)
    print(service.credentials.create_sign_in_link(account.id, service.settings.address))


@app.command(name="list")
def list_keys() -> None:
    """Print each key's id, first characters, date, account and label."""
    for account, key in open_service().credentials.list_all_keys():
        owner = account.handle or f"telegram:{account.telegram_id}"
        print(key.id, key.hint, key.created_at.date(), owner, key.label, sep="\t")


@app.command()
def revoke(
    key: Annotated[str, typer.Argument(help="Its id from `key list`, or its start.")],
) -> None:
    """Make a key stop working at once."""
    credentials = open_service().credentials
    matching = [
        (user, held)
        for user, held in credentials.list_all_keys()
        if key == held.id or key.startswith(held.hint)
    ]
    if not matching:
        raise NotFoundError("There is no such key. `sonqol key list` shows them.")
    if len(matching) > 1:
        raise InvalidInputError("Several keys start so. Give the id from `sonqol key list`.")
    ((user, held),) = matching
    credentials.revoke_key(user.id, held.id)
