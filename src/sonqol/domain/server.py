"""Where an OpenAI-compatible server is."""

from dataclasses import dataclass, field

OPENAI_URL = "https://api.openai.com/v1"


@dataclass(frozen=True)
class ModelServer:
    """A model on OpenAI, or on the compatible server at `base_url`."""

    model: str
    api_key: str | None = field(default=None, repr=False)
    base_url: str | None = None

    @property
    def url(self) -> str:
        """`base_url` or OpenAI's, without a trailing slash."""
        return (self.base_url or OPENAI_URL).rstrip("/")
