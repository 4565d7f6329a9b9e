"""Asking an engine directly."""


def lay_out(engine, html, assets=None):
    """Return the facts of the HTML, typeset whole."""
    return engine.set_part(html, assets or {}, 0, True, False)[0]
