"""From the Culture Portal's list to an extension of the Korean inventory."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import SecretStr

from sonqol.datasets.clip import Skipped
from sonqol.datasets.titles import parse_title
from sonqol.domain.errors import InvalidInputError, SonqolError
from sonqol.domain.signs import Gloss
from sonqol.packs.bundled import load_bundled
from sonqol.packs.importers.journal import ImportResult, Journal, OnProgress
from sonqol.packs.importers.kcisa.clips import read_clips
from sonqol.packs.importers.kcisa.downloads import Downloader
from sonqol.packs.importers.kcisa.linking import link_glosses
from sonqol.packs.importers.kcisa.portal import Portal, Row, list_address
from sonqol.packs.importers.kcisa.terms import EMPTY_PACK
from sonqol.packs.importers.kcisa.web import Pace, open_client
from sonqol.packs.importers.variants import number_variants
from sonqol.packs.inventory import SignEntry
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.recognizer import Recognizer

_NAME = EMPTY_PACK.name
_SOURCE = "kcisa"
_MIN_SHARE_KEPT = 0.9


class Importer:
    def __init__(
        self, recognizer: Recognizer, api: str, *, replacing: bool = False, pace: Pace | None = None
    ) -> None:
        self._recognizer = recognizer
        self._api = list_address(api)
        self._replacing = replacing
        self._pace = pace or Pace()
        directory = recognizer.get_training_directory(_NAME) / "dictionary"
        self.journal = Journal(directory, recognizer.settings.tracker)

    def run(
        self, key: SecretStr, on_progress: OnProgress = lambda *_: None, *, afresh: bool = False
    ) -> ImportResult:
        portal = Portal(self._api, key, self._pace)
        with self.journal.lock(afresh=afresh):
            rows = asyncio.run(portal.rows())
            if not rows:
                raise SonqolError("The API's list is empty. No pack was changed.")
            usable = (row.video for row in rows if row.video and _gloss(row))
            videos = list(dict.fromkeys(usable))
            asyncio.run(self._read(videos, on_progress))

            outcomes = list(self._outcomes(rows))
            skipped = [outcome for outcome in outcomes if isinstance(outcome, Skipped)]
            self.journal.write_skipped(skipped)
            extension = self._install([o for o in outcomes if isinstance(o, PackEntry)], len(rows))
            retry_count = sum(not self.journal.is_settled(video) for video in videos)
            return ImportResult(extension, skipped, retry_count)

    async def _read(self, videos: Sequence[str], on_progress: OnProgress) -> None:
        async with open_client() as client:
            downloader = Downloader(client, self._api, self._pace)
            await read_clips(videos, downloader, self._recognizer.track, self.journal, on_progress)

    def _outcomes(self, rows: Sequence[Row]) -> Iterator[PackEntry | Skipped]:
        """In the list's order and from the journal alone, however many runs it took to fill."""
        for row in rows:
            name = f"“{row.title}” {row.entry}".strip()
            if (gloss := _gloss(row)) is None:
                yield Skipped(name, "The title gives no usable word.")
            elif row.video is None:
                yield Skipped(name, "The entry has no web address of an MP4.")
            elif isinstance(outcome := self.journal.read_outcome(row.video), str):
                yield Skipped(name, outcome)
            else:
                yield PackEntry(gloss, (outcome,))

    def _install(self, entries: Sequence[PackEntry], row_count: int) -> Pack:
        packs = self._recognizer.packs
        base, previous = packs.load_base(_NAME), packs.load_extension(_NAME, _SOURCE)
        # An earlier release installed the dictionary in place of the bundled pack.
        is_earlier_import = (
            base.inventory.credit == EMPTY_PACK.inventory.credit and not base.trained
        )
        if is_earlier_import:
            previous = base
        if resetting := self._replacing or is_earlier_import:
            base = load_bundled(_NAME)
        glosses = link_glosses(base.lexicon, [entry.gloss for entry in entries])
        extension = EMPTY_PACK.with_entries(
            replace(entry, gloss=gloss) for entry, gloss in zip(entries, glosses, strict=True)
        )
        self._check_sign_count(len(extension.entries), row_count, previous)
        extension = extension.with_only(
            self._number_variants(entry, base) for entry in extension.entries
        )
        packs.extend(_NAME, _SOURCE, extension, resetting_base=resetting)
        return extension

    def _number_variants(self, entry: PackEntry, base: Pack) -> PackEntry:
        known = base.inventory.signs.get(entry.gloss.sign_id or "", SignEntry()).examples
        examples = number_variants(self._recognizer.encoder, entry.examples, known)
        return replace(entry, examples=examples)

    def _check_sign_count(self, sign_count: int, row_count: int, previous: Pack | None) -> None:
        result = f"The {row_count} entries gave {sign_count} signs"
        reasons = f"No pack was changed. The skipped entries are in {self.journal.skipped_file}"
        if not sign_count:
            raise SonqolError(f"{result}. {reasons}")
        previous_count = len(previous.entries) if previous else 0
        if not self._replacing and sign_count < _MIN_SHARE_KEPT * previous_count:
            raise SonqolError(
                f"{result}, and the earlier import has {previous_count}. Run the command again"
                f" later, or with --replace to take the smaller pack. {reasons}"
            )


def _gloss(row: Row) -> Gloss | None:
    try:
        return parse_title(row.title)
    except InvalidInputError:
        return None
