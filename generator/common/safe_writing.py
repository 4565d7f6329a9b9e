"""Files reach the disk whole or not at all."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from generator.common.errors import UserError, refuse


def replace_files(files: Mapping[Path, bytes]) -> None:
    """Everything is written beside its place before anything is replaced, in the order given."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            staged[path] = path.with_name(f".{path.name}.{os.getpid()}.part")
            with staged[path].open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path, part in staged.items():
            part.replace(path)
    except OSError as error:
        raise write_failure(path, error) from error
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink(missing_ok=True)


def write_failure(path: Path, error: OSError) -> UserError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "The disk is full: free some space, and try again."
    elif isinstance(error, PermissionError) and path.is_file():
        fix = "If it is open in a viewer, close it. Otherwise check that you may write to its folder."
    else:
        fix = "Check that its folder is a folder that you may write to, or choose another."
    return refuse(f"{path} could not be written ({error.strerror}). Any earlier version is as it was.", fix)
