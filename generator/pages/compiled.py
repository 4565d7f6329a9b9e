"""Bundled templates are compiled once and kept in the temporary folder, as Python keeps .pyc files."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache
from jinja2.bccache import Bucket

from generator.content import bundled


class _BundledOnly(FileSystemBytecodeCache):
    """A game's own templates are never kept. Nothing here may fail a build."""

    def get_bucket(self, environment: Environment, name: str, filename: str | None, source: str) -> Bucket:
        if filename and Path(filename).is_relative_to(bundled.TEMPLATES):
            return super().get_bucket(environment, name, filename, source)
        return Bucket(environment, "", "")

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key:
            with suppress(OSError):
                super().dump_bytecode(bucket)


@cache
def compiled_templates() -> FileSystemBytecodeCache | None:
    # The sandbox's settings are compiled in, so a changed sandbox starts afresh.
    version = Path(__file__).with_name("sandbox.py").stat().st_mtime_ns
    try:
        return _BundledOnly(pattern=f"saddlestitch-{version}-%s.cache")
    except (OSError, RuntimeError):
        return None
