"""Downloads one model, as a program: MODEL (JSON), its FOLDER, and the file for a FAILURE."""

import faulthandler
import json
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, RemoteEntryNotFoundError

_ANSWER_S = 10
_GIVE_UP_S = 3 * 3600


def _download(model: dict[str, Any], directory: Path) -> None:
    repository, revision = model["repository"], model["revision"]
    # A download retries a dead hub for minutes; this asks once.
    first = hf_hub_url(repository, model["files"][0], revision=revision)
    get_hf_file_metadata(first, token=False, timeout=_ANSWER_S)
    draft = directory.with_name(f"{directory.name}.partial")
    download = partial(hf_hub_download, revision=revision, local_dir=draft, token=False)
    for name in model["files"]:
        download(repository, name)
    for name in model["optional"]:
        with suppress(RemoteEntryNotFoundError):
            download(repository, name)
    draft.rename(directory)


def main() -> None:
    model, directory, failure = json.loads(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3])
    faulthandler.dump_traceback_later(_GIVE_UP_S, exit=True)
    try:
        with FileLock(f"{directory}.lock", blocking=False):
            if not directory.exists():
                _download(model, directory)
    except Timeout:
        pass  # Another process is at it.
    except HfHubHTTPError as error:
        failure.write_text(f"the hub answered HTTP {error.response.status_code}", "utf-8")
    except Exception as error:
        failure.write_text(f"{type(error).__name__}: {error}"[:200], "utf-8")


if __name__ == "__main__":
    main()
