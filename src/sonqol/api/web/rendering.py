"""Fills the templates in one language."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sonqol import localization as texts
from sonqol.api.web import assets
from sonqol.domain.signs import DOUBTFUL, GAP
from sonqol.recognition.video import MAX_BYTES, MAX_SECONDS
from sonqol.service.jobs.submitter import MAX_CLIPS
from sonqol.settings import Settings


@dataclass(frozen=True)
class ExternalServices:
    """Which external services receive users' text, for the page's privacy notice."""

    llm: bool
    speech: bool
    telegram: bool

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(*map(bool, (settings.llm_model, settings.tts_model, settings.telegram_token)))


@cache
def render_page(page: str, language: str, outside: ExternalServices) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["_"] = texts.translations("page", language).gettext
    templates.globals["assets"] = assets.ADDRESS
    return templates.get_template(f"{page}.html").render(
        language=language,
        languages=texts.LANGUAGES,
        outside=outside,
        face_notice=texts.face_notice(language),
        interpreter_notice=texts.interpreter_notice(language),
        scripts=[name for name in assets.FILES if name.endswith(".js")],
        config=_build_script_config(language),
    )


def _build_script_config(language: str) -> dict[str, object]:
    translated = language != texts.SOURCE_LANGUAGE
    messages = texts.catalogue("page", language) if translated else ()
    return {
        "messages": {message.id: message.string for message in messages if message.id},
        "advice": texts.failure_advice(language),
        "topics": texts.get_topic_names(language),
        "languages": list(texts.LANGUAGES),
        "gap": GAP,
        "doubtful": DOUBTFUL,
        "maxBytes": MAX_BYTES,
        "maxSeconds": MAX_SECONDS,
        "maxClips": MAX_CLIPS,
    }
