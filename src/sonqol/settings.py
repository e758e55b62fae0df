"""Settings, from `SONQOL_*` variables or a `.env` file. None is required."""

import difflib
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from dotenv.parser import Binding, parse_stream
from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from sonqol.domain.errors import SetupError
from sonqol.domain.server import ModelServer

_PREFIX = "SONQOL_"
_FILE = ".env"
_ENCODING = "utf-8-sig"


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("write a whole address, such as https://sonqol.example.org")
    return text.rstrip("/")


def _redis_address(address: SecretStr) -> SecretStr:
    parts = urlsplit(address.get_secret_value())
    if parts.scheme not in ("redis", "rediss") or not parts.hostname:
        raise ValueError("write a Redis address, such as redis://:password@host:6379/0")
    return address


def _bucket_address(text: str) -> str:
    if not re.fullmatch(r"s3://[\w.-]+(/[\w./-]*)?", text):
        raise ValueError("write a bucket's address, such as s3://bucket/sonqol")
    return text


def _host(text: str) -> str:
    if "/" in text or text.count(":") == 1:
        raise ValueError("write a name or an IP address alone, such as 0.0.0.0")
    return text


def _user_path(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):
        raise ValueError("write a path that has backslashes without double quotes")
    return path.expanduser().absolute()


def _listed(value: object) -> object:
    return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value


UserPath = Annotated[Path, AfterValidator(_user_path)]
WebAddress = Annotated[str, AfterValidator(_web_address)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=_FILE,
        env_file_encoding=_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    home: UserPath = Field(default_factory=lambda: user_data_path("sonqol"))
    cache: UserPath = Field(default_factory=lambda: user_cache_path("sonqol"))

    models: UserPath | None = None
    """A folder with MediaPipe's networks or its wheel, for a machine that is offline."""
    encoder: str = "shipped"
    """`shipped`, `off`, or the path of an encoder made by `sonqol train encoder`."""
    video_model: str | None = None
    """A directory with `S3D.onnx` and `RSL_class_list.txt`, or `off`; unset, it is downloaded."""
    tracker: Literal["mediapipe", "yolo"] = "mediapipe"
    """What finds the hands in a video; `yolo` is the model from `sonqol train yolo-hands`."""
    kcisa_key: SecretStr | None = None
    """The Culture Portal key, for `sonqol pack import-kcisa`."""

    llm_model: str | None = None
    llm_api_key: SecretStr | None = None
    llm_base_url: str | None = None
    tts_model: str | None = None
    """The model for the configured server's speech endpoint; unset, no text is sent to it."""
    stt_model: str | None = None
    """The model for the configured server's transcriptions; unset, no voice is sent to it."""
    voices: UserPath | None = None
    """A folder of neural voices, used before those of the model hub."""
    whisper: str = "small"
    """A faster-whisper model's name or folder."""

    host: Annotated[str, AfterValidator(_host)] = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    public_url: WebAddress | None = None
    """Where users reach this server, for links and the webhook."""
    database_url: SecretStr | None = None
    """An SQLAlchemy address; unset, SQLite in `home`."""
    broker_url: Annotated[SecretStr, AfterValidator(_redis_address)] | None = None
    """Set, `sonqol worker` reads the videos, and `serve` does not."""
    storage_url: Annotated[str, AfterValidator(_bucket_address)] | None = None
    """Where waiting videos and the operator's packs are kept; unset, in `home`."""
    storage_endpoint: WebAddress | None = None
    """The S3-compatible server; unset, Amazon's."""
    storage_region: str | None = None
    storage_key: str | None = None
    storage_secret: SecretStr | None = None
    workers: NonNegativeInt = min(2, os.cpu_count() or 1)
    """Recognition processes inside `serve` or, with a broker, inside each `worker`."""
    live_streams: NonNegativeInt = 2
    """Signers who can use live captions at once. Each takes a process."""
    lease_seconds: PositiveFloat = 15
    """How long a job stays with a server that has stopped answering."""
    stall_seconds: PositiveFloat = 90
    """How long a worker may make no progress before it is taken to hang."""

    videos_per_minute: PositiveInt = 60
    waiting_per_user: PositiveInt = 50
    waiting_in_total: PositiveInt = 1000
    edits_per_minute: PositiveInt = 300
    media_per_minute: PositiveInt = 300
    exports_per_hour: PositiveInt = 10
    lessons_per_user: PositiveInt = 2000
    llm_calls_per_user: NonNegativeInt = 200
    """In any 24 hours, like `llm_calls_in_total`."""
    llm_calls_in_total: NonNegativeInt = 5000
    min_free_mb: NonNegativeInt = 200
    """Videos are refused when they would leave less disk than this."""

    telegram_token: SecretStr | None = None
    telegram_api: WebAddress = "https://api.telegram.org"
    telegram_local: bool = False
    """`telegram_api` is a Bot API server run with `--local`, whose files this process can read."""
    telegram_webhook_secret: SecretStr | None = None
    """Set, updates come by webhook to `public_url`; unset, they are polled."""
    telegram_allowed_users: Annotated[frozenset[int], NoDecode, BeforeValidator(_listed)] = (
        frozenset()
    )
    """Telegram user ids, separated by commas. Empty lets everyone in."""

    def __init__(self, **values: Any) -> None:
        if "_env_file" not in values:
            _check_file()
        super().__init__(**values)

    @model_validator(mode="wrap")
    @classmethod
    def _name_the_variable(cls, given: object, check: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return check(given)
        except ValidationError as error:
            faults = (
                f"SONQOL_{str(fault['loc'][0]).upper()} is wrong: {fault['msg']}."
                for fault in error.errors()
            )
            raise SetupError(" ".join(faults).replace("Value error, ", "")) from None

    @property
    def address(self) -> str:
        """Where a browser finds the page."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return self.public_url or f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def secrets(self) -> list[str]:
        """Every secret value, so that logs can be cleared of them."""
        return [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]

    def server(self, model: str | None) -> ModelServer | None:
        """The configured server, if the operator named a model for this job."""
        if model is None:
            return None
        key = self.llm_api_key.get_secret_value() if self.llm_api_key else None
        return ModelServer(model, key, self.llm_base_url)


def unknown_settings() -> list[str]:
    """A remark for each name that looks meant for Sonqol, and is ignored."""
    known = [f"{_PREFIX}{name.upper()}" for name in Settings.model_fields]
    in_file = {line.key.upper() for line in _file_lines() if line.key}
    given = in_file | {name.upper() for name in os.environ}
    remarks = []
    for name in sorted(given.difference(known)):
        if _PREFIX in name:
            near = difflib.get_close_matches(name, known, n=1, cutoff=0.8)
        elif name in in_file and _PREFIX + name in set(known) - given:
            near = [_PREFIX + name]
        else:
            continue
        remarks.append(f"{name} is not a setting." + "".join(f" Did you mean {n}?" for n in near))
    return remarks


def _check_file() -> None:
    """A line that was passed over could be the one that keeps strangers out."""
    for line in _file_lines():
        if line.error and _PREFIX in line.original.string.upper():
            # Blank lines before a statement count as its start.
            text = line.original.string
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise SetupError(f"Line {number} of {Path(_FILE).absolute()} is not NAME=value.")


def _file_lines() -> list[Binding]:
    path = Path(_FILE).absolute()
    if not path.is_file():
        return []
    try:
        with path.open(encoding=_ENCODING) as file:
            return list(parse_stream(file))
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8. Save it as UTF-8.") from None
