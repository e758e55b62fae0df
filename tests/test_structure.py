"""Rules of the source tree that the import contracts cannot express."""

import re
from collections import defaultdict
from pathlib import Path

import sonqol

SOURCE = Path(sonqol.__file__).parent


def get_package(path):
    """The top-level package of `path`. Each language backend counts as one."""
    parts = path.relative_to(SOURCE).parts
    is_language = parts[0] == "generation" and SOURCE.joinpath(*parts[:2], "backend.py").exists()
    return "/".join(parts[: 2 if is_language else 1])


def test_class_names_are_unique_within_each_package():
    definitions = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for name in re.findall(r"^class (\w+)", path.read_text("utf-8"), re.MULTILINE):
            definitions[get_package(path), name].append(path.relative_to(SOURCE).as_posix())
    assert definitions["service", "Service"] == ["service/service.py"]
    assert {key: paths for key, paths in definitions.items() if len(paths) > 1} == {}
