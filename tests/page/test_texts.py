"""Every catalogue, whichever front end it belongs to."""

import re

import pytest

from sonqol.domain.errors import VideoProblem
from sonqol.localization import LANGUAGES, catalogue, choose_language, failure_advice
from sonqol.service.jobs.job import Fault
from tests.support.catalogues import PACKAGE, messages_in_catalogue, messages_in_source

DOMAINS = sorted({path.stem for path in PACKAGE.glob("locales/*/LC_MESSAGES/*.po")})
TRANSLATED = [language for language in LANGUAGES if language != "en"]
SOURCES = {"bot": ["bot"], "common": ["localization.py"], "page": ["api/web"]}


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}|%\(\w+\)s|</?\w+>", text))


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("domain", DOMAINS)
def test_every_message_is_translated_with_the_same_placeholders(domain, language):
    messages = catalogue(domain, language)
    assert set(messages_in_catalogue(domain, language)) == set(messages_in_catalogue(domain, "ko"))
    for message in list(messages)[1:]:
        source = message.id[-1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (messages.num_plurals if message.pluralizable else 1), source
        assert not message.fuzzy, source
        for form in forms:
            assert form, source
            assert placeholders(form) == placeholders(source), source


@pytest.mark.parametrize("domain", SOURCES)
def test_a_catalogue_holds_just_what_its_source_says(domain):
    assert set(messages_in_catalogue(domain, "ko")) == set(messages_in_source(*SOURCES[domain]))


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_failure_has_advice_in_each_language(language):
    advice, english = failure_advice(language), failure_advice("en")
    assert set(advice) == {*VideoProblem, *Fault}
    assert all(text != english[code] and "{" not in text for code, text in advice.items())


@pytest.mark.parametrize(
    ("wishes", "chosen"),
    [(["ko-KR"], "ko"), ([None, "de", "KK_kz", "ru"], "kk"), (["../ru"], "en"), ([], "en")],
)
def test_the_first_known_language_is_chosen(wishes, chosen):
    assert choose_language(*wishes) == chosen
