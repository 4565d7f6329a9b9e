# Making .venv, and installing what each target needs.
PYTHON ?= python3
VENV := .venv/bin/python
INSTALL := $(VENV) -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh tools/need.sh "Python's venv" python3-venv python3 python
	@echo "Setting up .venv; this happens once."
	@test -x $(VENV) || $(PYTHON) -m venv .venv
	@$(INSTALL) .
	@touch $@

.venv/pango: .venv/installed
	@$(VENV) -c 'import weasyprint' >/dev/null 2>&1 || sh tools/need.sh Pango \
		"libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0" pango weasyprint
	@touch $@

# Without these two programs, the tests that need them are skipped and say so.
.venv/test-tools: .venv/pango
	@$(INSTALL) '.[test]'
	@command -v pdftoppm >/dev/null || sh tools/need.sh Poppler poppler-utils poppler-utils poppler || true
	@command -v chromium >/dev/null || sh tools/need.sh Chromium chromium chromium chromium || true
	@touch $@

.venv/bench-tools: .venv/test-tools
	@$(INSTALL) '.[bench]'
	@touch $@
