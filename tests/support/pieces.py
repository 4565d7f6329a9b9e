"""Each piece of a sheet or card is typeset once in a process, as it is in the preview.

The pages look and read as those of a fresh build, but the file differs. A test of the file itself needs a Builder.
"""

from typing import ClassVar

from generator.documents.builder import Builder
from generator.preview.known_pieces import RememberingBuilder


class SharingBuilder(RememberingBuilder):
    known: ClassVar = {}

    def __init__(self, *arguments, **options):
        """Take the arguments of a plain Builder."""
        super().__init__(None, None, self.known)
        Builder.__init__(self, *arguments, **options)

    def press(self, *arguments, **options):
        printed = super().press(*arguments, **options)
        self.share_pieces()
        return printed

    def share_pieces(self):
        if not self.warnings:  # They come from typesetting, so a faulty document must be typeset every time.
            self.known.update(self.pieces)
        self.pieces = {}
