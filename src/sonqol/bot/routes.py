"""Registers handlers for commands and buttons, and checks who may run them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from aiogram.filters.callback_data import CallbackData

from sonqol.bot.context import HandlerContext
from sonqol.bot.localizer import StaleButtonError, UserFacingError

Handler = Callable[..., None]


@dataclass(frozen=True)
class Route:
    handler: Handler
    for_contacts: bool
    """Also open to an invited user who is not in `SONQOL_TELEGRAM_ALLOWED_USERS`."""


COMMANDS: dict[str, Route] = {}
CALLBACKS: dict[str, tuple[type[CallbackData], Route]] = {}


def on_command[H: Handler](name: str, *, for_contacts: bool = False) -> Callable[[H], H]:
    """The handler gets the context and, if it has a second parameter, the command's argument."""

    def register(handler: H) -> H:
        COMMANDS[name] = Route(handler, for_contacts)
        return handler

    return register


def on_callback[H: Handler](
    data_type: type[CallbackData], *, for_contacts: bool = False
) -> Callable[[H], H]:
    """The handler gets the context, and the fields of `data_type` as keyword arguments."""

    def register(handler: H) -> H:
        inspect.signature(handler).bind(None, **data_type.model_fields)  # Fails on a mismatch.
        CALLBACKS[data_type.__prefix__] = data_type, Route(handler, for_contacts)
        return handler

    return register


def dispatch_command(context: HandlerContext, name: str, argument: str) -> None:
    route = COMMANDS[name]
    if not route.for_contacts:
        require_signer(context)
    has_parameter = len(inspect.signature(route.handler).parameters) > 1
    route.handler(context, *([argument] if has_parameter else []))


def dispatch_callback(context: HandlerContext, packed: str) -> None:
    try:
        data_type, route = CALLBACKS[packed.partition(":")[0]]
        data = data_type.unpack(packed)
    except KeyError, TypeError, ValueError:
        raise StaleButtonError from None
    if not route.for_contacts:
        require_signer(context)
    route.handler(context, **dict(data))


def require_signer(context: HandlerContext) -> None:
    if not context.may_sign:
        raise UserFacingError(context._("🔒 On this server you can only get and answer messages."))
