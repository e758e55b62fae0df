"""One page of the Culture Portal's list, which comes as XML or as JSON of the same nesting."""

import json
from typing import Annotated
from xml.etree import ElementTree

from pydantic import BaseModel, BeforeValidator, ConfigDict
from pydantic.alias_generators import to_camel

SUCCESS = "0000"

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class Item(_Part):
    title: Text = ""
    sub_description: Text = ""
    description: Text = ""
    url: Text = ""


def _listed(items: object) -> object:
    """A lone item comes without a list around it, and none as an empty text."""
    items = items.get("item") if isinstance(items, dict) else items
    return [items] if isinstance(items, dict) else items or []


class ReplyHeader(_Part):
    result_code: str
    result_msg: Text = ""


class Body(_Part):
    items: Annotated[list[Item], BeforeValidator(_listed)] = []
    total_count: Annotated[int | None, BeforeValidator(lambda count: count or None)] = None


class Page(_Part):
    header: ReplyHeader
    body: Annotated[Body, BeforeValidator(lambda body: body or {})] = Body()


def read_page(content: bytes) -> Page | None:
    """None for anything else, such as a proxy's sign-in page."""
    try:
        if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            return Page.model_validate(json.loads(content)["response"])
        return Page.model_validate(_nested(ElementTree.fromstring(content.lstrip())))
    except ElementTree.ParseError, ValueError, LookupError, RecursionError:
        return None


def _nested(element: ElementTree.Element) -> object:
    if element.tag == "items":
        return [_nested(item) or {} for item in element]
    return {child.tag: _nested(child) for child in element} or (element.text or "").strip()
