"""Files reach the disk whole or not at all."""

import errno
import os
import shutil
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
        part = path.with_name(f".{path.name}.{os.getpid()}-{len(self._steps)}.part")
        self._tidying.callback(_discard, part)
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with part.open("wb") as file:
                if mode is not None:
                    part.chmod(mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        self._steps.append((path, partial(part.replace, path)))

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
        with interrupts.held(), self._tidying:
            for path, step in self._steps:
                with _writing(path):
                    step()
                has_written = True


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
