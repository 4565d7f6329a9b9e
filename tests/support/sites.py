"""Sites to open in a browser. Their fixtures are in tests/pages/conftest.py."""

import re
from pathlib import Path
from urllib.request import url2pathname

from generator.documents.outputs import publish
from generator.pages.site import site
from generator.rules.making import CharacterOrder, deal_stack

PHONE, DESKTOP = 375, 1280
PDFS = {name: f"%PDF {name}".encode() for name in ("book", "booklet", "pregens", "sheet", "cards")}
WISHES = {"frontier": ["Rifle", "Shapeshift", "Mule"]}  # Everyone on the shared sites has these.
NASTY = "</script><img src=x onerror=alert(1)> & {{ 7*7 }}"
# Words that run over two lines with no hyphen to break at.
BROKEN_WORDS = """async () => {
  await document.fonts.ready;
  const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\p{L}{2,}/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, index + (texts.currentNode.data[index - 1] === "\\xad"));
      range.setEnd(texts.currentNode, index + word.length);
      const tops = [...range.getClientRects()].filter(box => box.width).map(box => box.top);
      if (Math.max(...tops) - Math.min(...tops) > 8) broken.push(word);
    }
  }
  return broken;
}"""
FILL_STORAGE = """
  for (let size = 1 << 20, n = 0; size; size >>= 1) {
    try { for (;;) localStorage.setItem(`full${n++}`, "x".repeat(size)); } catch {}
  }
"""


def stack(rules, seed="4", count=2, **order):
    return list(deal_stack(rules, CharacterOrder(seed, count, **order)))


def sheet(base, number=1):
    """The page of the character who has this place in the list, in a site on the disk."""
    listing = Path(url2pathname(base.removeprefix("file://")), "characters.html").read_text("utf-8")
    return re.findall(r'href="(character-\w+\.html)"', listing)[number - 1]


def build(folder, rules, seed="4", count=2, party=None, **order):
    publish(site(rules, party or stack(rules, seed, count, **order), PDFS), folder)
    return folder.as_uri()
