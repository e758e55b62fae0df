"""The Slovo corpus as it is distributed: a zip archive, or the directory that it extracts to."""

import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from sonqol.datasets.clip import Skipped
from sonqol.datasets.table import read_table
from sonqol.domain.errors import InvalidInputError
from sonqol.recognition.video import limits

ANNOTATIONS_FILE = "annotations.csv"
_NO_SIGN_LABEL = "no_event"


@dataclass(frozen=True)
class Recording:
    member: str
    """The video's path inside the corpus."""
    label: str
    size: int
    frame_range: tuple[int, int] | None
    """The sign's first and last frame, in an untrimmed edition."""

    @property
    def key(self) -> str:
        """Equal for the archive and its extracted directory, and differs between editions."""
        return f"{PurePosixPath(self.member).name} {self.size} {self.frame_range}"


class Corpus:
    def __init__(self, root: Path | zipfile.Path, sizes: Mapping[str, int]) -> None:
        self._root = root
        self._sizes = sizes

    def read_member(self, member: str) -> bytes:
        limits.check_bytes(self._sizes[member])
        try:
            return (self._root / member).read_bytes()
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
            raise InvalidInputError(f"Cannot read {member}: {error}") from error

    def list_recordings(self) -> list[Recording | Skipped]:
        """One for each row of a word sign. Rows of `no_event` and of letters are left out."""
        videos = {PurePosixPath(member).name: member for member in self._sizes}
        return [
            self._create_recording(line, row, videos)
            for line, row in self._read_annotations(videos)
            if not _is_letter(label := row.get("text", "")) and label != _NO_SIGN_LABEL
        ]

    def _read_annotations(self, members: Mapping[str, str]) -> list[tuple[int, dict[str, str]]]:
        if ANNOTATIONS_FILE not in members:
            raise InvalidInputError(
                f"There is no {ANNOTATIONS_FILE} in {self._root}. Give slovo.zip, or the directory"
                " that holds that file and the videos."
            )
        with TemporaryDirectory() as directory:
            path = Path(directory, ANNOTATIONS_FILE)
            path.write_bytes(self.read_member(members[ANNOTATIONS_FILE]))
            return list(read_table(path, ["attachment_id", "text"]))

    def _create_recording(
        self, line: int, row: Mapping[str, str], videos: Mapping[str, str]
    ) -> Recording | Skipped:
        name, file_name = f"{ANNOTATIONS_FILE}, line {line}", f"{row.get('attachment_id')}.mp4"
        if not (label := unicodedata.normalize("NFC", row.get("text", ""))):
            return Skipped(name, "The text cell is empty.")
        if (member := videos.get(file_name)) is None:
            return Skipped(name, f"The corpus has no {file_name}.")
        begin, end = row.get("begin", ""), row.get("end", "")
        if not begin and not end:
            return Recording(member, label, self._sizes[member], None)
        try:
            frame_range = int(float(begin)), int(float(end))
        except ValueError, OverflowError:
            return Skipped(name, f"begin {begin!r} and end {end!r} are not frame numbers.")
        return Recording(member, label, self._sizes[member], frame_range)


@contextmanager
def open_corpus(path: Path) -> Iterator[Corpus]:
    if path.name == ANNOTATIONS_FILE:
        path = path.parent
    if path.is_dir():
        files = (file for file in path.rglob("*", recurse_symlinks=True) if file.is_file())
        yield Corpus(
            path, {file.relative_to(path).as_posix(): file.stat().st_size for file in files}
        )
        return
    if not path.exists():
        raise InvalidInputError(f"There is no file or directory {path}.")
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise InvalidInputError(
            f"{path.name} is not a complete zip archive. If its download was cut off, resume it."
        ) from error
    with archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        yield Corpus(zipfile.Path(archive), sizes)


def _is_letter(label: str) -> bool:
    """Slovo writes letters in upper case, which tells the letter Я from the word я."""
    return len(unicodedata.normalize("NFC", label)) == 1 and label.isupper()
