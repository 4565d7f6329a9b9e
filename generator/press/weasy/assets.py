"""Giving WeasyPrint a document's assets and nothing else, and finding them again in its PDF."""

import base64
import hashlib
import mimetypes
import re
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from generator.press.weasy.loading import weasy_module

BASE_URL = "file:///pages/"  # This is only a name. Nothing is read from there.
_EMBEDDED = re.compile(r"data:(image/(?:png|jpe?g));base64,(.*)", re.DOTALL)


class AssetsOnly:
    """A stand-in for a URLFetcher, which would set up HTTP, FTP and file handlers, and load certificates."""

    _fail_on_errors = False

    def __init__(self, assets: Mapping[str, bytes]) -> None:
        self._assets = assets

    def __call__(self, url: str) -> Any:
        response = weasy_module("urls").URLFetcherResponse
        if embedded := _EMBEDDED.match(url):
            return response(url, base64.b64decode(embedded[2]), {"Content-Type": embedded[1]})
        if (data := self._assets.get(url.removeprefix(BASE_URL))) is None:
            raise ValueError("it is outside the game's folder")
        return response(url, data, {"Content-Type": media_type(url)})


def is_named_for(name_in_pdf: str, address: str) -> bool:
    """Say whether a picture in a PDF came from this asset."""
    return hashlib.md5((BASE_URL + address).encode(), usedforsecurity=False).hexdigest() in name_in_pdf


@cache
def _media_types() -> Mapping[str, str]:
    return mimetypes.MimeTypes().types_map[True]  # This is the built-in table, whatever the system's says.


def media_type(address: str) -> str:
    return _media_types().get(PurePosixPath(address).suffix, "application/octet-stream")
