"""Compares gettext catalogues with the source that uses them."""

from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

import sonqol
from sonqol.localization import catalogue

PACKAGE = Path(sonqol.__file__).parent
_EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}


def messages_in_source(*places):
    """The (context, id) of each message in these files or folders of the package, in order."""
    paths = [
        path
        for place in places
        for path in (PACKAGE / place, *sorted((PACKAGE / place).rglob("*")))
        if path.suffix in _EXTRACTORS
    ]
    options = {"silent": "false", "trimmed": "true", "template_string": True, "jsx": False}
    options["parse_template_string"] = True
    return list(
        dict.fromkeys(
            (context, message)
            for path in paths
            for _, message, _, context in extract_from_file(
                _EXTRACTORS[path.suffix], path, DEFAULT_KEYWORDS, options=options
            )
        )
    )


def messages_in_catalogue(domain, language):
    return [(each.context, each.id) for each in catalogue(domain, language) if each.id]
