# The tests that need no scheduler, editor or pre-commit.
UNIT_SOURCES := $(sort $(shell find tests/unit -name '*.c'))
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(BUILD)/%.o)

.PHONY: test test-unit test-e2e
test: test-unit test-e2e

$(UNIT_OBJECTS): SOURCE_FLAGS += -Itests/unit $(shell pkg-config --cflags check 2>/dev/null)
$(UNIT_OBJECTS): WARNINGS := -Wall -Wextra -Wno-missing-field-initializers
$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(LIBRARY_OBJECTS)
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES) $(shell pkg-config --libs check)

test-unit: $(BUILD)/unit-tests
	$(BUILD)/unit-tests

test-e2e: $(BUILD)/gpulint
	GPULINT=$(abspath $(BUILD)/gpulint) python3 -B -m unittest discover -s tests/e2e

-include $(UNIT_OBJECTS:.o=.d)
