"""Files reach the disk whole or not at all."""

import errno
import os
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from generator.common import interrupts
from generator.common.errors import UserError, refuse

has_written = False  # With this, a command that is cut short can say whether it changed anything.


class Changes:
    """Changes that are made together and in order, once every new file lies complete beside its place."""

    def __init__(self, tidying: ExitStack) -> None:
        self._tidying = tidying
        self._steps: list[tuple[Path, Callable[[], object]]] = []
        self._undoing: dict[int, Callable[[], object]] = {}  # This takes a step back, by the step's index.

    def lock(self, folder: Path) -> None:
        """Wait for any other command that has locked the folder. Others then wait for these changes."""
        from filelock import FileLock

        lock = folder / ".saddlestitch-lock"
        with _writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._tidying.enter_context(FileLock(lock))
        self._tidying.callback(_discard, lock)  # It goes while still held, so whoever waits makes a new one.

    def write(self, path: Path, data: bytes, mode: int | None = None) -> None:
        """Write the data beside the path now, to be put in its place with the other changes."""
        self._steps.append((path, partial(self._beside(path, data, mode).replace, path)))

    def _beside(self, path: Path, data: bytes, mode: int | None, ending: str = "part") -> Path:
        part = path.with_name(f".{path.name}.{os.getpid()}-{len(self._steps)}.{ending}")
        self._tidying.callback(_discard, part)
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with part.open("wb") as file:
                if mode is not None:
                    part.chmod(mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        return part

    def rewrite(self, path: Path, old: bytes, new: bytes, keep_date: bool = False) -> None:
        """Change a file of the user's, which keeps its permissions. It is put back if a later change fails."""
        with _writing(path):
            real, status = path.resolve(), path.stat()
            if path.read_bytes() != old:
                raise refuse(f"{path} was saved just now, so nothing was changed.", "Try again.")
            if not os.access(path, os.W_OK):
                raise refuse(f"{path} is marked as read-only, so nothing was changed.", "Unlock it, and try again.")
            mode = stat.S_IMODE(status.st_mode)
            kept, part = self._beside(real, old, mode, "old"), self._beside(real, new, mode)
            for dated in (kept, part) if keep_date else (kept,):
                os.utime(dated, ns=(status.st_atime_ns, status.st_mtime_ns))
        self._undoing[len(self._steps)] = partial(kept.replace, real)
        self._steps.append((path, partial(part.replace, real)))

    def rename(self, path: Path, to: Path) -> None:
        """Give a file another name in its folder. It gets its old one back if a later change fails."""
        self._undoing[len(self._steps)] = partial(to.rename, path)
        self._steps.append((path, partial(path.rename, to)))

    def create(self, path: Path, data: bytes) -> None:
        """Write a new file. The changes fail if its name is taken by then."""
        self._steps.append((path, partial(path.touch, exist_ok=False)))
        self.write(path, data)

    def move(self, path: Path, to: Path, done: Callable[[Path, Path], None]) -> None:
        """Move a file with the other changes, and then call `done`, even if a later change fails."""

        def step() -> None:
            to.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, to)
            done(path, to)

        self._steps.append((path, step))

    def delete(self, path: Path) -> None:
        self._steps.append((path, partial(path.unlink, missing_ok=True)))

    def _make(self) -> None:
        global has_written
        with interrupts.held(), self._tidying, ExitStack() as undoing:
            for index, (path, step) in enumerate(self._steps):
                with _writing(path):
                    step()
                has_written = True
                if undo := self._undoing.get(index):
                    undoing.callback(_undo, path, undo)
            undoing.pop_all()


@contextmanager
def changing() -> Iterator[Changes]:
    """Collect changes, and make them at the end of the block unless it raises."""
    with ExitStack() as tidying:
        changes = Changes(tidying)
        yield changes
        changes._make()


def replace_files(files: Mapping[Path, bytes]) -> None:
    with changing() as changes:
        for path, data in files.items():
            changes.write(path, data)


def _undo(path: Path, step: Callable[[], object]) -> None:
    try:
        step()
    except OSError as error:
        cause = f"A change failed, and {path} could not be put back as it was ({error.strerror})."
        raise refuse(cause, "Check that file by hand.") from error


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _write_failure(path, error) from error


def _write_failure(path: Path, error: OSError) -> UserError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "The disk is full: free some space, and try again."
    elif isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113 (Path's may raise)
        fix = "If it is open in a viewer, close it. Otherwise check that you may write to its folder."
    else:
        fix = "Check that this is somewhere that you may write to, or choose another folder."
    return refuse(f"{path} could not be written ({error.strerror}). Any earlier version is as it was.", fix)
