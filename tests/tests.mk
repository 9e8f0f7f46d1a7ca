# The Makefile's targets for tests, linters, fuzzers and coverage.

.PHONY: check check-unit lint format fuzzers coverage

C_FILES = $(wildcard common/*.[ch] filters/*/*.[ch] tests/*/*.[ch])
SHELL_FILES = $(wildcard .ci/run tests/*.bats tests/*.bash tests/*/*.bats) \
	$(shell grep -slE '^.!.*sh$$' scripts/*)
PYTHON_SOURCES = scripts/bench $(wildcard scripts/benchmarks/*.py)

# tests/unit/NAME.c tests common/; tests/unit/FAMILY_NAME.c may use that family's modules too.
UNIT_TESTS = $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))
family_library = $(patsubst filters/%,$(BUILD)/lib/%.a,$(wildcard filters/$(firstword $(subst _, ,$(1)))))

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $$(call family_library,$$*) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka $(LIBRARIES)

$(BUILD)/faults.so: tests/faults/inject.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O2 -fPIC -shared -o $@ $< -ldl

check-unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $(EMULATOR) $$test; done

check: all check-unit $(BUILD)/faults.so
	BUILD=$(abspath $(BUILD)) bats tests

format:
	clang-format -i $(C_FILES)

TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))
.PHONY: $(TIDY_TARGETS)
$(TIDY_TARGETS): tidy/%:
	clang-tidy --quiet $* -- $(LANGUAGE)

lint: $(TIDY_TARGETS)
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SHELL_FILES)
	mandoc -Tlint -Wwarning man/*.[157]
	mypy --strict --scripts-are-modules --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)
	flake8 --max-line-length 100 $(PYTHON_SOURCES) $(wildcard tests/*/*.py)
	$(MAKE) BUILD=$(BUILD)/strict WERROR=-Werror programs $(UNIT_TESTS:$(BUILD)/%=$(BUILD)/strict/%)
