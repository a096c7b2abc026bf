# `make demo` and `make test` set up all that they need on Debian or Ubuntu, and use scratch QGIS profiles.

SYSTEM_PYTHON ?= /usr/bin/python3
PYTHON ?= $(CURDIR)/.venv/bin/python
READY ?= .venv/ready
PROFILE ?= $(HOME)/.local/share/QGIS/QGIS3/profiles/default
PACKAGES = qgis python3-qgis qgis-providers python3-venv python3-gdal python3-scipy python3-pil \
	qttools5-dev-tools fonts-dejavu-core g++ git zip xvfb xauth poppler-utils $(if $(DEBIAN),python3-numba)
# Ubuntu has Chromium only as a snap; without it, the tests of the report's page are skipped.
DEBIAN = $(shell grep -x ID=debian /etc/os-release)
BROWSER_PACKAGES = $(if $(DEBIAN),chromium chromium-driver)
SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
ZIP = build/anomaly_toolbox.zip
export QT_QPA_PLATFORM ?= offscreen

.PHONY: demo test lint package install benchmark docs translations system browser

define apt-install
@dpkg -s $(1) >/dev/null 2>&1 || { $(SUDO) apt-get update -qq && \
	$(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $(1) >/dev/null; }
endef

demo: $(READY)
	@$(PYTHON) -m dev.demo "$$IMAGE"

test: $(READY) $(if $(READY),browser) translations
	$(PYTHON) -m pytest -q $(TESTS)

lint: $(READY)
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	@# mypy takes a package's name from its folder.
	t=$$(mktemp -d) && ln -s "$(CURDIR)" $$t/anomaly_toolbox && cd $$t && $(PYTHON) -m mypy \
		--config-file anomaly_toolbox/pyproject.toml anomaly_toolbox/__init__.py anomaly_toolbox/algorithms \
		anomaly_toolbox/anomaly_provider anomaly_toolbox/api anomaly_toolbox/engine; s=$$?; rm -r $$t; exit $$s

package: $(READY) translations
	$(PYTHON) -m dev.package $(ZIP)

install: package
	rm -rf "$(PROFILE)/python/plugins/anomaly_toolbox"
	$(PYTHON) -m zipfile -e $(ZIP) "$(PROFILE)/python/plugins"
	@echo "Installed. Restart QGIS and tick Anomaly Toolbox under Plugins > Manage and Install Plugins."

benchmark: $(READY)
	$(PYTHON) -m benchmarks.speed

docs: $(READY)
	$(PYTHON) -m dev.reference

translations: $(READY)
	$(PYTHON) -m dev.translations

system:
	$(call apt-install,$(PACKAGES))

browser:
	$(if $(BROWSER_PACKAGES),$(call apt-install,$(BROWSER_PACKAGES)))

# QGIS's bindings belong to the system's Python, and GDAL's break under another NumPy.
.venv/ready: requirements-dev.txt | system
	$(SYSTEM_PYTHON) -m venv --system-site-packages .venv
	.venv/bin/python -m pip install -q -r requirements-dev.txt \
		$$($(SYSTEM_PYTHON) -c 'import numpy, scipy; print(f"numpy=={numpy.__version__} scipy=={scipy.__version__}")')
	touch $@
