"""List what was handed in, looking inside zip files as if they were folders."""

import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from helpers._encoding import UNREADABLE, decoded
from helpers.course import BACKUP_FOLDER

MAX_UNPACKED_MEGABYTES = 1000
MAX_ZIPPED_FILES = 50_000
MAX_ZIP_DEPTH = 3
NOTEBOOK_ENDING = re.compile(r"\.ipynb(( ?\(\d+\))?\.(json|txt))?$", re.IGNORECASE)
_WORTH_UNPACKING = (".ipynb", ".json", ".txt", ".zip")
_UTF8_FLAG = 0x800

Place = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """A file or a folder. One that was not worth unpacking has no `path`."""

    place: Place
    path: Path | None = None
    is_folder: bool = False
    error: str = ""

    @property
    def is_notebook(self) -> bool:
        return bool(self.path and NOTEBOOK_ENDING.search(self.place[-1]))


def list_entries(
    download: Path, scratch: Path, skipping: Collection[Path] = (), encoding: str | None = None
) -> list[Entry]:
    """Everything in a folder or a zip. Zipped notebooks are unpacked into `scratch`.

    `encoding` is for names that are not Unicode. Without it, their bytes stay UNREADABLE.
    """
    unpacker = _Unpacker(scratch, {path.resolve() for path in skipping}, encoding)
    if download.is_dir():
        entries = list(unpacker.walk(download, ()))
    elif not download.exists():
        raise ValueError(f"There is no folder or zip file {download}. Check its name.")
    else:
        try:
            entries = unpacker.unzip(download, ())
        except ValueError as error:
            raise ValueError(f"Cannot mark {download}, because {error}.") from None
    return sorted(entries, key=lambda entry: entry.place)


def require_readable(name: str) -> None:
    if UNREADABLE.search(name):
        raise ValueError(
            f"The name {UNREADABLE.sub('?', name)!r} is not Unicode. Say how the download's names"
            " are written: --encoding gbk for Chinese, --encoding cp850 for western European zips,"
            " and so on."
        )


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in {"__MACOSX", "__pycache__", BACKUP_FOLDER}


def _readable(names: list[bytes], encoding: str | None) -> list[str]:
    """One listing has one encoding. macOS stores a letter and its accent apart."""
    is_unicode = not any(UNREADABLE.search(decoded(name, "utf-8")) for name in names)
    texts = (decoded(name, "utf-8" if is_unicode else encoding or "ascii") for name in names)
    return [unicodedata.normalize("NFC", text) for text in texts]


class _Unpacker:
    """The limits are for the whole download, however many zips it holds."""

    def __init__(self, scratch: Path, skipping: set[Path], encoding: str | None) -> None:
        self.scratch, self.skipping, self.encoding = scratch, skipping, encoding
        self.bytes_left, self.files_left = MAX_UNPACKED_MEGABYTES * 10**6, MAX_ZIPPED_FILES

    def walk(self, folder: Path, place: Place) -> Iterator[Entry]:
        above = {folder.resolve(), *folder.resolve().parents}
        for path in folder.iterdir():
            here = (*place, *_readable([os.fsencode(path.name)], self.encoding))
            if _is_clutter(path.name) or path.resolve() in self.skipping | above:
                continue
            try:
                if path.is_dir():
                    yield from [Entry(here, is_folder=True), *self.walk(path, here)]
                else:
                    yield from self._file(path, here)
            except OSError as error:
                yield Entry(here, error=f"it cannot be opened ({error.strerror})")

    def _file(self, path: Path, place: Place) -> list[Entry]:
        if not _is_zip(place[-1]):
            return [Entry(place, path)]
        try:
            return [Entry(place, is_folder=True), *self.unzip(path, place)]
        except ValueError as error:  # one student's bad zip must not hold up the class
            return [Entry(place, error=str(error))]

    def unzip(self, path: Path, place: Place) -> list[Entry]:
        if sum(map(_is_zip, place)) > MAX_ZIP_DEPTH:
            raise ValueError("it is a zip inside too many others")
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
            raise ValueError("it is neither a folder nor a readable zip file") from None
        with archive:
            members = archive.infolist()
            # zipfile reads a name as cp437 unless the zip declares it, which macOS's do not.
            undeclared = [each for each in members if each.filename == each.orig_filename]
            undeclared = [each for each in undeclared if not each.flag_bits & _UTF8_FLAG]
            raw = [each.filename.encode("cp437") for each in undeclared]
            for member, name in zip(undeclared, _readable(raw, self.encoding), strict=True):
                member.filename = name
            self._admit(members)
            return [entry for member in members for entry in self._member(archive, member, place)]

    def _admit(self, members: list[zipfile.ZipInfo]) -> None:
        for member in members:
            name = PureWindowsPath(member.filename)  # which splits at either kind of slash
            if name.anchor or ".." in name.parts:
                raise ValueError(f"it names a path outside itself, {member.filename!r}")
        size = sum(member.file_size for member in members)  # zipfile reads no more than is stated
        if size > self.bytes_left or len(members) > self.files_left:
            raise ValueError(
                f"it unpacks past the limit of {MAX_UNPACKED_MEGABYTES:,} MB or "
                f"{MAX_ZIPPED_FILES:,} files. If you trust it, unpack it yourself"
            )
        self.bytes_left -= size
        self.files_left -= len(members)

    def _member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, place: Place
    ) -> list[Entry]:
        inside = PureWindowsPath(unicodedata.normalize("NFC", member.filename)).parts
        here = (*place, *inside)
        if not inside or any(map(_is_clutter, inside)):
            return []
        is_folder = member.filename.endswith(("/", "\\"))
        if is_folder or not here[-1].lower().endswith(_WORTH_UNPACKING):
            return [Entry(here, is_folder=is_folder)]
        # Under a name of our own, since the archive's may be illegal here or repeat another.
        with tempfile.NamedTemporaryFile(dir=self.scratch, delete=False) as copy:
            try:
                with archive.open(member) as packed:
                    shutil.copyfileobj(packed, copy)
            except Exception as error:  # each kind of compression has errors of its own
                return [Entry(here, error=f"it cannot be unpacked ({error})")]
        return self._file(Path(copy.name), here)
