"""The examples in "Running a campaign"."""

import re
from pathlib import Path

import pytest

from tests.support.pdfs import page_texts
from tests.test_docs_examples import assert_printed, follow


@pytest.mark.slow
def test_running_a_campaign(copy):
    copy()
    follow("campaign.md")
    own, poster, valley = page_texts(Path("build/frontier/adventure-mill.pdf"))
    miller = re.search(r"(Elias Harker|Widow Boone|Deaf Otto) sold the river", own)[1]
    assert re.search(r"footprints\. It has been to town|walls\. It is under the floor", own)
    assert own.count("7 HP") == 2 and "Brave in a crowd" in own and "Seed 7" in own
    assert miller in poster and "$300" in poster and valley.startswith("The Valley")
    assert_printed("frontier/gm.pdf", "Signs of the river", "d4", "Deaf Otto")
    assert_printed("frontier/pack-mill-party.pdf", "Ada Quill", "Turned ankle", "Bowie knife", "The Drowned Mill")
    assert "level: 2" in Path("characters/ada.yaml").read_text("utf-8")
    site = [path.read_bytes() for path in Path("build/frontier/site-party").rglob("*") if path.is_file()]
    assert any(b"Ada Quill" in data for data in site) and not any(b"Deaf Otto" in data for data in site)
