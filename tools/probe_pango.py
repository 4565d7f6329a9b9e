"""Fails, and says why, if the program would not find Pango."""

import sys

from generator.common.errors import UserError
from generator.press.weasy import import_weasyprint

try:
    import_weasyprint()
except UserError as error:
    sys.exit(str(error))
