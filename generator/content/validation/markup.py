"""Markdown: its pictures and links are allowed."""

from urllib.parse import unquote

from generator.common.errors import Mistake
from generator.content.validation.validator import Passage, Validator


def validate(validator: Validator) -> None:
    for passage in validator.passages:
        if "](" in passage.text or "]:" in passage.text or ":" in passage.text.partition("<")[2]:
            _addresses(validator, passage)


def _addresses(validator: Validator, passage: Passage) -> None:
    from generator.content.markdown import is_web_address, markdown_parser  # few games need this import

    for block in markdown_parser().parse(passage.text):
        for token in block.children or ():
            address = unquote(str(token.attrs.get("src") or token.attrs.get("href") or ""))
            try:
                if token.type == "image" and not validator.too_many_problems:
                    validator.picture(address)
                elif token.type == "link_open" and not is_web_address(address) and not validator.too_many_problems:
                    fix = "Link to an https:// address, or to a part of the book with [[its name]]."
                    raise Mistake(f'The link to "{address}" is refused.', fix)
            except Mistake as mistake:
                typed = address if address and address in passage.text else block.content.partition("\n")[0]
                validator.problems.append(mistake.at(passage.place(typed)))
