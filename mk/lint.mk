# Checks on the project's own code.
.PHONY: print-flags

print-flags: $(GRAMMAR)/obtained
	@echo $(SOURCE_FLAGS) -Itests/unit $(shell pkg-config --cflags check)
