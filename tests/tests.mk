# The Makefile's targets for tests, linters, fuzzers and coverage.

.PHONY: check check-unit lint format fuzzers check-fuzz fuzz coverage

C_FILES := $(filter-out tests/data/%,$(call files_under,common filters tests,*.[ch]))
TEST_SCRIPTS := $(call files_under,tests,*.bats) $(call files_under,tests,*.bash)
SHELL_FILES = $(TEST_SCRIPTS) \
	$(shell grep -rslE --exclude-dir=node_modules '^.!.*[/ ](ba)?sh$$' .ci scripts tests)
PYTHON_SOURCES = $(shell grep -rslE '^.!.*python3$$' scripts) $(call files_under,scripts,*.py)

# The tests in tests/ci need heavy tools, which only .ci/run installs.
BATS_FILES = $(filter-out tests/ci/%,$(filter %.bats,$(TEST_SCRIPTS)))

# tests/common/NAME.c tests common/, and tests/FAMILY/NAME.c may use that family's modules too.
UNIT_SOURCES = $(filter-out tests/support/%,$(wildcard tests/*/*.c))
UNIT_TESTS = $(UNIT_SOURCES:tests/%.c=$(BUILD)/unit/%)
folder_of = $(firstword $(subst /, ,$(1)))

$(BUILD)/unit/%: $(BUILD)/obj/tests/%.o $(BUILD)/lib/$$(call folder_of,$$*).a $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka $(LIBRARIES)

$(BUILD)/faults.so: tests/support/inject_faults.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O2 -fPIC -shared -o $@ $< -ldl

check-unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $(EMULATOR) $$test; done

check: all check-unit $(BUILD)/faults.so
	BUILD=$(abspath $(BUILD)) bats --jobs $$(nproc) $(BATS_FILES)

# The target FAMILY/NAME is tests/FAMILY/fuzz/NAME.c, which may call that family's filters.
# Everything is built again for it, under $(FUZZ).
FUZZ = $(BUILD)/fuzz
FUZZ_TARGETS = $(subst /fuzz/,/,$(patsubst tests/%.c,%,$(wildcard tests/*/fuzz/*.c)))
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_OPTIONS = -close_fd_mask=2 -timeout=10 -malloc_limit_mb=256 -artifact_prefix=$(FUZZ)/
FUZZ_SECONDS = 300
family_mains = $(patsubst %.c,$(BUILD)/mains/%.o,$(filter filters/$(1)/%,$(MAINS)))

$(BUILD)/mains/%.o: $(BUILD)/obj/%.o
	@mkdir -p $(@D)
	objcopy --redefine-sym main=$(subst -,_,$(*F))_main $< $@

$(BUILD)/fuzzers/%: $$(call objects,tests/$$(*D)/fuzz/$$(*F).c tests/support/fuzz_harness.c) \
		$$(call family_mains,$$(*D)) $(BUILD)/lib/$$(*D).a $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=exit,--wrap=source_read -o $@ $^ $(LIBRARIES)

fuzzers:
	$(MAKE) BUILD=$(FUZZ) CC=clang-22 CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_TARGETS:%=$(FUZZ)/fuzzers/%)

# $(call fuzz_each,OPTIONS) adds the seeds to each target's corpus, and runs the target on that.
fuzz_each = set -e; for target in $(FUZZ_TARGETS); do echo "fuzz target $$target"; \
	PATH=$(abspath $(BUILD))/bin:$$PATH tests/support/seed-corpus $$target $(FUZZ)/corpus/$$target; \
	$(FUZZ)/fuzzers/$$target $(FUZZ_OPTIONS) $(1) $(FUZZ)/corpus/$$target; done

check-fuzz: fuzzers programs
	@$(call fuzz_each,-runs=0 -verbosity=0)

# make fuzz FUZZ_TARGETS=rec/trace FUZZ_SECONDS=60. An input that fails is left in $(FUZZ).
fuzz: fuzzers programs
	@$(call fuzz_each,-max_total_time=$(FUZZ_SECONDS) -print_final_stats=1)

# The whole suite, built again with nothing inlined, so that each branch is counted once.
# The report comes even if a test fails.
COVERAGE = $(BUILD)/coverage

coverage: $(call objects,tests/support/gcov_malloc.c)
	mkdir -p $(COVERAGE) && find $(COVERAGE) -name '*.gcda' -delete
	$(MAKE) BUILD=$(COVERAGE) CC=gcc CFLAGS='-O0 -g --coverage -Dalways_inline=' \
		LDLIBS='-Wl,--wrap=malloc $<' check; status=$$?; \
	gcovr --branches --filter common/ --filter filters/ --txt - \
		--html-details $(COVERAGE)/index.html $(COVERAGE)/obj && exit $$status

format:
	clang-format-22 -i $(C_FILES)

TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))
.PHONY: $(TIDY_TARGETS)
$(TIDY_TARGETS): tidy/%:
	clang-tidy-22 --quiet $* -- $(LANGUAGE)

lint: $(TIDY_TARGETS)
	clang-format-22 --dry-run --Werror $(C_FILES)
	tests/support/check-includes
	tests/support/check-statuses $(TEST_SCRIPTS)
	shellcheck -x $(SHELL_FILES)
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.js $(call files_under,filters,*.js)
	mandoc -Tlint -Wwarning man/*.[157]
	mypy --strict --scripts-are-modules --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)
	flake8 --max-line-length 100 $(PYTHON_SOURCES) $(call files_under,tests,*.py)
	$(MAKE) BUILD=$(BUILD)/strict WERROR=-Werror programs $(UNIT_TESTS:$(BUILD)/%=$(BUILD)/strict/%)
