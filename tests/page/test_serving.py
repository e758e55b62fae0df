"""What the server sends, with no browser."""

import json
import re
from posixpath import dirname, normpath

import pytest

from sonqol.api.web.assets import ADDRESS, STATIC


@pytest.mark.parametrize(
    ("headers", "language", "text"),
    [
        ({}, "en", "Try an example"),
        ({"Accept-Language": "de, kk-KZ;q=0.9, ru;q=0.8"}, "kk", "Мысалды көру"),
        ({"Accept-Language": "ru", "Cookie": "sonqol_language=ko"}, "ko", "예시로 해 보기"),
        ({"Accept-Language": "ru", "Cookie": "sonqol_language=../x"}, "ru", "Пример"),
    ],
)
def test_the_page_comes_in_the_readers_language(rest, headers, language, text):
    html = rest().get("/", headers=headers).text
    assert f'<html lang="{language}">' in html
    assert text in html
    config = json.loads(re.search(r'id="config">(.*?)</script>', html)[1])
    assert config["messages"].get("Try an example", "Try an example") == text


def test_all_that_the_page_refers_to_is_served_here(rest):
    client = rest()
    html = client.get("/").text + client.get("/captions").text
    addresses = set(re.findall(r'(?:src|href)="([^#"]+)', html))
    for script in [address for address in addresses if address.endswith(".js")]:
        imports = re.findall(r'from "(.*?)"', client.get(script).text)
        addresses |= {normpath(f"{dirname(script)}/{name}") for name in imports}
    assert len(addresses) > 30
    for address in addresses:
        assert re.match(r"/\w", address)
        assert client.get(address).status_code == 200, address


def test_no_script_can_turn_text_into_markup():
    for script in STATIC.rglob("*.js"):
        assert not re.search(r"(inner|outer|Adjacent)HTML|document\.write", script.read_text())


def test_files_are_kept_for_good_at_an_address_of_this_release(rest):
    client = rest()
    page, script = client.get("/"), client.get(f"{ADDRESS}/js/main.js")
    assert f"{ADDRESS}/js/main.js" in page.text
    assert (page.headers["Cache-Control"], page.headers["Content-Encoding"]) == ("no-store", "gzip")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in script.headers["Cache-Control"]
    of_another_release = client.get("/page/0123456789ab/js/main.js")
    assert of_another_release.status_code == 404
    assert of_another_release.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("name", ["%2e%2e/routes.py", "js", "", "js/none.js"])
def test_only_the_pages_own_files_are_served(rest, name):
    assert rest().get(f"{ADDRESS}/{name}").status_code == 404


def test_it_says_which_outside_servers_see_text(rest, service):
    alone = rest().get("/").text
    assert "No other service sees them" in alone
    assert "Your words are sent to it" not in alone
    service.settings.llm_model = "any"
    connected = rest().get("/").text
    assert "No other service sees them" not in connected
    assert "Your words are sent to it" in connected
