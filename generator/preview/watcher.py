"""Noticing saves."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, suppress
from pathlib import Path

from watchfiles import Change, awatch

_QUIET_MS = 10  # an editor's several writes make one save
_LONGEST_WAIT_MS = 200


class Watcher:
    def __init__(self, roots: Callable[[], Sequence[Path]]) -> None:
        self._roots = roots
        self._news = asyncio.Event()
        self._stopped = False

    async def saves(self) -> AsyncIterator[None]:
        """Yield at once, and then after each change. Changes that come while the listener is busy count as one."""
        while not self._stopped:
            news = self._news
            yield
            await news.wait()

    def stop(self) -> None:
        self._stopped = True

    async def run(self) -> None:
        polling = None
        while not self._stopped:
            try:
                await self._watch(self._folders(), polling)
            except FileNotFoundError:  # A folder went while it was being looked at.
                await asyncio.sleep(_LONGEST_WAIT_MS / 1000)
            except (OSError, RuntimeError):  # The system has no more file watches to give.
                polling = True
                await asyncio.sleep(_LONGEST_WAIT_MS / 1000)
        self._announce()

    async def _watch(self, folders: dict[str, int], polling: bool | None) -> None:
        """Announce changes, and return when folders come or go, since each has a watch of its own."""
        batches = awatch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            debounce=_LONGEST_WAIT_MS,
            rust_timeout=_LONGEST_WAIT_MS,
            yield_on_timeout=True,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        first = True  # Something may have been saved just before the watch began.
        async with aclosing(batches):
            async for changes in batches:
                if changes or first:
                    self._announce()
                first = False
                replaced = any(change == Change.deleted and path in folders for change, path in changes)
                if self._stopped or replaced or self._folders() != folders:
                    return

    def _folders(self) -> dict[str, int]:
        """Return each folder with its inode. They are listed here, as a recursive watch would follow symlinks out."""
        found = {}
        for root in self._roots():
            for folder, inside, _ in os.walk(root.resolve()):
                inside[:] = (name for name in inside if not name.startswith("."))
                with suppress(OSError):
                    found[folder] = Path(folder).stat().st_ino
        return found

    def _announce(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()
