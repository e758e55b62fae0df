"""Every pack of an installation: the bundled ones, the operator's, and what was added to them."""

import hashlib
import re
import threading
import unicodedata
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.sentence import UNDETERMINED
from sonqol.domain.signs import Gloss
from sonqol.packs.bundled import BUNDLED_PACKS, load_bundled
from sonqol.packs.example import Example
from sonqol.packs.format import SUFFIX, read_pack, write_pack
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry

AUTO = "auto"
"""Not a pack's name: it asks for the pack to be chosen from the signs."""
FILE_PATTERN = rf"(taught/)?\w[\w.@-]*{re.escape(SUFFIX)}"
"""Matches the path of each pack file, relative to the repository's directory."""


class PackRepository:
    """A pack is read from layers, so that teaching writes one small file and an upgrade keeps all.

    The base is `NAME.sonqol`, or else the bundled pack. Each `NAME@SOURCE.sonqol` is an importer's
    extension, and each `taught/NAME@SIGN.sonqol` holds what was taught for one sign. Packs that
    share a bundled inventory read each other's layers.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._packs: dict[str, tuple[list[object], Pack]] = {}
        self._files: dict[Path, tuple[object, Pack]] = {}
        self._cache_lock = threading.Lock()

    def names(self) -> list[str]:
        own = sorted(path.stem for path in self._directory.glob(f"*{SUFFIX}"))
        return list(dict.fromkeys([*BUNDLED_PACKS, *(name for name in own if "@" not in name)]))

    def get_siblings(self, name: str) -> list[str]:
        """The packs of the same inventory, `name` among them, in the order of `names`."""
        bundled = [other for other in BUNDLED_PACKS if not self._get_path(other).exists()]
        if name not in bundled:
            return [name]
        return [other for other in bundled if BUNDLED_PACKS[other][0] == BUNDLED_PACKS[name][0]]

    def load(self, name: str) -> Pack:
        """The same object until the pack changes, in this process or another."""
        name = pack_name(name)
        if name not in self.names():
            raise NotFoundError(f"There is no pack {name!r}. There are: {', '.join(self.names())}.")
        paths = [self._get_path(name), *self._list_extensions(name), *self._list_taught(name)]
        stamps: list[object] = [(path, _get_stamp(path)) for path in paths]
        if name not in self._packs or self._packs[name][0] != stamps:
            pack = self.load_untaught(name)
            taught = [entry for _, _, entry in self._resolve_taught(pack)]
            self._packs[name] = stamps, _add_new_examples(pack, taught)
        return self._packs[name][1]

    def load_untaught(self, name: str) -> Pack:
        """The base and its extensions."""
        pack = self.load_base(name)
        for path in self._list_extensions(name):
            pack = _extend_pack(pack, self._read(path))
        return pack

    def load_base(self, name: str) -> Pack:
        path = self._get_path(name)
        return replace(self._read(path), name=name) if path.exists() else load_bundled(name)

    def load_extension(self, name: str, source: str) -> Pack | None:
        path = self._get_path(f"{name}@{source}")
        return self._read(path) if path.exists() else None

    def translate_glosses(
        self, name: str, glosses: Sequence[Gloss], language: str
    ) -> list[Gloss] | None:
        """The same signs in the sibling pack with words in `language`, if there is one.

        Words that name no sign, such as a spelled name, stay as they are.
        """
        source = self.load(name)
        siblings = map(self.load, self.get_siblings(source.name))
        target = next((pack for pack in siblings if pack.word_language == language), None)
        if target is None:
            return None

        def translate(gloss: Gloss) -> Gloss:
            sign = gloss if gloss.sign_id else source.lexicon.find(str(gloss)) or gloss
            return target.lexicon.glosses.get(sign.sign_id or "", gloss) if gloss.known else gloss

        return list(map(translate, glosses))

    def check_free(self, name: str) -> None:
        if pack_name(name) in self.names():
            raise InvalidInputError(
                f"There is already a pack {name!r}. Choose another name, or pass --replace."
            )

    def add(self, pack: Pack, *, replacing: bool = False) -> Pack:
        """Under a bundled pack's name, `pack` stands in for it, below what was taught."""
        name = pack_name(pack.name)
        with self._lock():
            if not replacing:
                self.check_free(name)
            write_pack(replace(pack, name=name), self._get_path(name))
            self._delete(self._list_extensions(name))
            if name not in BUNDLED_PACKS:
                self._delete(self._list_taught(name))
        return self.load(name)

    def extend(
        self, name: str, source: str, extension: Pack, *, resetting_base: bool = False
    ) -> Pack:
        """Add signs and examples by sign id, replacing the earlier extension from `source`.

        `resetting_base` deletes the pack that stands in for the bundled pack `name`, if any.
        """
        name = self.load(name).name
        with self._lock():
            write_pack(extension, self._get_path(f"{name}@{pack_name(source)}"))
            if resetting_base and self._get_path(name).exists():
                self._delete([self._get_path(name)])
        return self.load(name)

    def teach(
        self, name: str, gloss: Gloss, examples: Sequence[Example], language: str
    ) -> PackEntry:
        """Add examples to a pack. One that does not exist is made, with words in `language`."""
        name = pack_name(name)
        with self._lock():
            exists = name in self.names()
            pack = self.load(name) if exists else Pack(name, Lexicon(language))
            if exists and pack.word_language == UNDETERMINED != language:
                base = self._read(self._get_path(name))
                write_pack(
                    replace(base, lexicon=replace(base.lexicon, language=language)),
                    self._get_path(name),
                )
            gloss = pack.resolve(gloss)
            assert gloss.sign_id is not None
            key = hashlib.sha256(gloss.sign_id.encode()).hexdigest()[:16]
            path = self._get_path(f"taught/{name}@{key}" if exists else name)
            layer = self._read(path) if path.exists() else Pack(name, Lexicon(pack.word_language))
            write_pack(layer.with_entries([PackEntry(gloss, tuple(examples))]), path)
        return self.load(name).get_entry(gloss.sign_id)

    def forget(self, name: str, word: str) -> Gloss:
        """Take one sign out of the operator's own pack, or out of what a bundled one was taught."""
        name = pack_name(name)
        with self._lock():
            gloss = self.load(name).find(word).gloss
            base = self.load_untaught(name)
            removed: dict[Path, set[str | None]] = {}
            if name not in BUNDLED_PACKS and gloss.sign_id in base.inventory.signs:
                learned_count = len(base.trained.training.examples) if base.trained else 0
                if gloss.sign_id in list(base.inventory.signs)[:learned_count]:
                    raise InvalidInputError(
                        f"The network of {name!r} was trained on {word!r}. Train it again without."
                    )
                kept = [e for e in self.load(name).entries if e.gloss.sign_id != gloss.sign_id]
                if kept:
                    write_pack(self.load(name).with_only(kept), self._get_path(name))
                layers = [*self._list_extensions(name), *self._list_taught(name)]
                self._delete(layers if kept else [self._get_path(name), *layers])
                return gloss
            for path, stored_id, entry in self._resolve_taught(base):
                if entry.gloss.sign_id == gloss.sign_id:
                    removed.setdefault(path, set()).add(stored_id)
            if not removed:
                raise InvalidInputError(f"Nothing was taught to {name!r} for {word!r}.")
            for path, sign_ids in removed.items():
                layer = self._read(path)
                if kept := [e for e in layer.entries if e.gloss.sign_id not in sign_ids]:
                    write_pack(layer.with_only(kept), path)
                else:
                    self._delete([path])
        return gloss

    def remove(self, name: str) -> None:
        """Delete an own pack. Of a bundled one, what was imported or else what was taught."""
        name = pack_name(name)
        with self._lock():
            paths = [path for path in [self._get_path(name)] if path.exists()]
            paths += self._list_extensions(name)
            if not paths or name not in BUNDLED_PACKS:
                paths += self._list_taught(name)
            if paths:
                return self._delete(paths)
        self.load(name)
        raise InvalidInputError(f"{name!r} comes with Sonqol, and nothing was taught to it.")

    def _resolve_taught(self, pack: Pack) -> list[tuple[Path, str | None, PackEntry]]:
        """Each taught entry as a sign of `pack`, with its file and the id that it has there."""
        lexicons = {
            name: (pack if name == pack.name else self.load_untaught(name)).lexicon
            for name in self.get_siblings(pack.name)
        }
        stored = [
            (path, entry)
            for path in self._list_taught(pack.name)
            for entry in self._read(path).entries
        ]
        glosses = pack.resolve_lessons(
            [(lexicons[_get_owner(path)], entry.gloss) for path, entry in stored]
        )
        return [
            (path, entry.gloss.sign_id, PackEntry(gloss, entry.examples))
            for (path, entry), gloss in zip(stored, glosses, strict=True)
        ]

    def _get_path(self, stem: str) -> Path:
        return self._directory / f"{stem}{SUFFIX}"

    def _list_extensions(self, name: str) -> list[Path]:
        return self._list_layers(name, f"*@*{SUFFIX}")

    def _list_taught(self, name: str) -> list[Path]:
        return self._list_layers(name, f"taught/*{SUFFIX}")

    def _list_layers(self, name: str, pattern: str) -> list[Path]:
        siblings = self.get_siblings(name)
        return sorted(
            path for path in self._directory.glob(pattern) if _get_owner(path) in siblings
        )

    def _read(self, path: Path) -> Pack:
        with self._cache_lock:
            stamp = _get_stamp(path)
            if path not in self._files or self._files[path][0] != stamp:
                self._files[path] = stamp, read_pack(path, trusted=True)
            return self._files[path][1]

    def _delete(self, paths: Sequence[Path]) -> None:
        for path in paths:
            path.unlink()
            self._files.pop(path, None)

    def _lock(self) -> AbstractContextManager[object]:
        self._directory.mkdir(parents=True, exist_ok=True, mode=0o700)
        return FileLock(self._directory / ".lock")


def pack_name(typed: str) -> str:
    """Lower case, since a name is also a file name on systems that ignore case."""
    name = unicodedata.normalize("NFC", typed).lower()
    if name == AUTO or not re.fullmatch(r"\w[\w.-]{0,49}", name):
        raise InvalidInputError(
            f"{typed!r} cannot name a pack. Use up to 50 letters, digits, dots and dashes,"
            f" other than {AUTO!r}."
        )
    return name


def _extend_pack(pack: Pack, extension: Pack) -> Pack:
    """An extension in another language adds examples to the known signs, and no words."""
    known = pack.lexicon.glosses if extension.word_language != pack.word_language else {}
    extended = pack.with_entries(
        replace(entry, gloss=known.get(entry.gloss.sign_id or "", entry.gloss))
        for entry in extension.entries
    )
    both = pack.inventory, extension.inventory
    credit = "; ".join(dict.fromkeys(one.credit for one in both if one.credit))
    terms = "; ".join(dict.fromkeys(one.terms for one in both if one.terms))
    return replace(extended, inventory=replace(extended.inventory, credit=credit, terms=terms))


def _add_new_examples(pack: Pack, taught: Sequence[PackEntry]) -> Pack:
    """A stand-in that was exported with what was taught holds those examples already."""

    def drop_held_examples(entry: PackEntry) -> PackEntry:
        known = pack.inventory.signs.get(entry.gloss.sign_id or "")
        held = (
            {example.digest for example in known.examples}
            if known and pack.name in BUNDLED_PACKS
            else set()
        )
        return replace(entry, examples=tuple(e for e in entry.examples if e.digest not in held))

    return pack.with_entries(map(drop_held_examples, taught)) if taught else pack


def _get_owner(layer: Path) -> str:
    return layer.stem.partition("@")[0]


def _get_stamp(path: Path) -> tuple[int, ...]:
    if not path.exists():
        return ()
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size
