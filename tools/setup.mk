# Making .venv, and installing what each target needs.
VENV := .venv/bin/python
INSTALL := $(VENV) -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# After an upgrade of the system's Python, .venv points at nothing, or at a version that cannot see its packages.
UNUSABLE := $(shell $(VENV) -c 'import pip' >/dev/null 2>&1 || echo new-venv)

.PHONY: new-venv
new-venv:
	@sh tools/new_venv.sh "$(PYTHON)"

.venv/installed: pyproject.toml constraints.txt $(UNUSABLE)
	@echo "Installing libraries into .venv; this happens once."
	@$(INSTALL) .
	@touch $@

.venv/pango: .venv/installed
	@$(VENV) tools/probe_pango.py 2>/dev/null || { \
		sh tools/need.sh Pango "libpango-1.0-0 libpangoft2-1.0-0" pango weasyprint libharfbuzz-subset0 && \
		$(VENV) tools/probe_pango.py; }
	@touch $@

# Without these programs, the tests that need them are skipped and say so.
.venv/test-tools: .venv/pango
	@$(INSTALL) '.[test]'
	@command -v pdftoppm >/dev/null || sh tools/need.sh Poppler poppler-utils poppler-utils poppler || true
	@command -v qpdf >/dev/null || sh tools/need.sh qpdf qpdf qpdf qpdf || true
	@command -v mutool >/dev/null || sh tools/need.sh MuPDF mupdf-tools mupdf mupdf-tools || true
	@command -v chromium >/dev/null || \
		sh tools/need.sh Chromium chromium chromium chromium chromium-headless-shell || true
	@command -v WebKitWebDriver >/dev/null && command -v xvfb-run >/dev/null || ! command -v apt-get >/dev/null || \
		sh tools/need.sh WebKit "webkit2gtk-driver xvfb xauth" "" "" || true
	@touch $@

.venv/bench-tools: .venv/test-tools
	@$(INSTALL) '.[bench]'
	@touch $@
