"""What a user does in the preview's page."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=30_000)  # for a busy machine


def shown(page):
    return page.locator("#desk")


def leaf(page, words):
    return page.locator(".page", has_text=words).last


def drawn(leaf):
    expect(leaf).to_have_attribute("data-drawn", re.compile(f"^{leaf.get_attribute('data-fingerprint')} "))
    return leaf


def download(page, name):
    page.get_by_role("button", name="Download PDF").click()
    with page.expect_download() as waiting:
        page.locator(f"[data-pdf={name}]").click()
    return waiting.value


def set_control(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Tab")


def settled(page):
    expect(page.locator("#status")).to_have_text("Up to date")


def visit(page, view):
    page.get_by_role("navigation").get_by_text(view, exact=True).click()
    settled(page)


def words_on_the_page(page, words):
    """The middle of some printed words, which are brought into view."""
    line = page.locator("tspan", has_text=words).first
    line.evaluate("line => scrollBy(0, line.getBoundingClientRect().top - 200)")
    return line.evaluate(
        """(line, words) => {
            const range = new Range(), start = line.textContent.toLowerCase().indexOf(words.toLowerCase());
            range.setStart(line.firstChild, start);
            range.setEnd(line.firstChild, start + words.length);
            const { x, y, width, height } = range.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""",
        words,
    )


def click_words(page, words, file, line):
    """Clicks them, and waits until the file is open at a line that starts so."""
    settled(page)
    page.mouse.click(*words_on_the_page(page, words))
    expect(page.locator("#file")).to_have_text(file)
    expect(page.locator("#lines .current")).to_have_text(re.compile(rf"^\s*{re.escape(line)}"))


def save(page):
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved")
