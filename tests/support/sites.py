"""Sites to open in a browser. Their fixtures are in tests/pages/conftest.py."""

from generator.documents.outputs import publish
from generator.pages.site import site
from generator.rules.making import CharacterOrder, deal_stack

PHONE, DESKTOP = 375, 1280
PDFS = {name: f"%PDF {name}".encode() for name in ("book", "booklet", "pregens", "sheet", "screen", "cards")}
NASTY = "</script><img src=x onerror=alert(1)> & {{ 7*7 }}"
FILL_STORAGE = """
  for (let size = 1 << 20, n = 0; size; size >>= 1) {
    try { for (;;) localStorage.setItem(`full${n++}`, "x".repeat(size)); } catch {}
  }
"""


def stack(rules, seed="4", count=2, **order):
    return list(deal_stack(rules, CharacterOrder(seed, count, **order)))


def build(folder, rules, seed="4", count=2, party=None, **order):
    publish(site(rules, party or stack(rules, seed, count, **order), PDFS), folder)
    return folder.as_uri()
