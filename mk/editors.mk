# The VS Code extension. npm works on a copy, so that nothing it downloads lands among the sources.
EXTENSION := $(BUILD)/vscode
VSIX := $(BUILD)/gpulint-$(VERSION).vsix

.PHONY: vsix
vsix: $(VSIX)

$(VSIX): $(shell find editors/vscode -type f) VERSION
	@mkdir -p $(EXTENSION)
	cp -R editors/vscode/. $(wildcard LICENSE) $(EXTENSION)
	cd $(EXTENSION) && npm pkg set version=$(VERSION) && \
		npm install --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel=error && \
		node_modules/.bin/vsce package --allow-missing-repository --skip-license --out $(abspath $@)
