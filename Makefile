# Everything is built under $(BUILD). scripts/deps installs the libraries.

VERSION = 2.0.0

PREFIX ?= /usr/local
BINDIR = $(PREFIX)/bin
DATADIR = $(PREFIX)/share
MANDIR = $(DATADIR)/man
BUILD = build

files_under = $(sort $(shell find $(1) -type f -name '$(2)'))
SOURCES := $(call files_under,common filters,*.c)
# A filter is a file at the top of its family's folder that has a main function.
MAINS := $(shell grep -l '^int main' filters/*/*.c)
FILTERS = $(basename $(notdir $(MAINS)))
WRAPPERS = starpu-state-stats perf2cfg
PROGRAMS = $(FILTERS) $(WRAPPERS)

# Setting CFLAGS, CPPFLAGS or LDFLAGS replaces these defaults, hardening included.
if_supported = $(shell $(CC) -Werror $(1) -S -x c /dev/null -o /dev/null 2>/dev/null && echo $(1))
HARDENING := -fstack-protector-strong $(foreach flag,-fstack-clash-protection -fcf-protection \
	-mbranch-protection=standard,$(call if_supported,$(flag)))
CFLAGS ?= -O2 -g -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fPIE $(HARDENING)
LDFLAGS ?= -pie -Wl,-z,relro,-z,now

# Only compiling asks for this, so a finished build installs whatever cc is.
COMPILER_IS_NEW := $(shell printf '\043if __GNUC__ >= 16 || __clang_major__ >= 22\nyes\n\043endif' | \
	$(CC) -E -P - 2>/dev/null)

WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wno-missing-field-initializers $(WERROR)
# Fused multiply-add would make results depend on the CPU.
LANGUAGE = -std=gnu23 -ffp-contract=off -I. -D_GNU_SOURCE -DPROFPIPE_VERSION='"$(VERSION)"'
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
LIBRARIES = -Wl,--as-needed -lz -lpcre2-8 -lgmp -lzstd -ldeflate -ldw -lelf -liberty -lm $(LDLIBS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
main_of = $(filter %/$(1).c,$(MAINS))
family_of = $(word 2,$(subst /, ,$(call main_of,$(1))))
modules_of = $(call objects,$(filter-out $(MAINS),$(filter $(1)/% filters/$(1)/%,$(SOURCES))))
COMMON = $(BUILD)/lib/common.a

COMPLETIONS = $(PROGRAMS:%=$(BUILD)/completions/bash/%) $(PROGRAMS:%=$(BUILD)/completions/zsh/_%) \
	$(PROGRAMS:%=$(BUILD)/completions/fish/%.fish)

.PHONY: all programs install uninstall dist deb pictures clean
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

all: programs $(COMPLETIONS)

programs: $(PROGRAMS:%=$(BUILD)/bin/%)

# The headers are recorded under $(BUILD) unexpanded, so that they hold however it is spelled.
$(BUILD)/obj/%.o: %.c Makefile
	$(if $(COMPILER_IS_NEW),,$(error profpipe needs GCC 16 or Clang 22; name one, as in CC=gcc-16))
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -MT '$$(BUILD)/obj/$*.o' -c -o $@ $<

$(BUILD)/lib/%.a: $$(call modules_of,$$*)
	@mkdir -p $(@D)
	rm -f $@ && $(AR) qcs $@ $^

$(FILTERS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $$(call objects,$$(call main_of,$$*)) \
		$(BUILD)/lib/$$(call family_of,$$*).a $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBRARIES)

$(WRAPPERS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: scripts/%
	install -D $< $@

define write_completion
@mkdir -p $(@D)
$< --help | awk -v shell=$(notdir $(@D)) -f scripts/completion.awk >$@
endef

$(BUILD)/completions/bash/%: $(BUILD)/bin/% scripts/completion.awk
	$(write_completion)
$(BUILD)/completions/zsh/_%: $(BUILD)/bin/% scripts/completion.awk
	$(write_completion)
$(BUILD)/completions/fish/%.fish: $(BUILD)/bin/% scripts/completion.awk
	$(write_completion)

# $(call each_place,ACTION) calls ACTION with files, the folder that they go to, and their mode.
define each_place
$(call $(1),$(PROGRAMS:%=$(BUILD)/bin/%),$(BINDIR),755)
$(call $(1),$(wildcard man/*.1),$(MANDIR)/man1,644)
$(call $(1),$(wildcard man/*.5),$(MANDIR)/man5,644)
$(call $(1),$(wildcard man/*.7),$(MANDIR)/man7,644)
$(call $(1),$(filter $(BUILD)/completions/bash/%,$(COMPLETIONS)),$(DATADIR)/bash-completion/completions,644)
$(call $(1),$(filter $(BUILD)/completions/zsh/%,$(COMPLETIONS)),$(DATADIR)/zsh/site-functions,644)
$(call $(1),$(filter $(BUILD)/completions/fish/%,$(COMPLETIONS)),$(DATADIR)/fish/vendor_completions.d,644)
endef
put_in = install -D -m $(3) -t "$(DESTDIR)$(2)" $(1)
take_out = rm -f $(foreach file,$(notdir $(1)),"$(DESTDIR)$(2)/$(file)")

install: all
	$(call each_place,put_in)

uninstall:
	$(call each_place,take_out)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/profpipe-$(VERSION).tar.gz --transform 's,^,profpipe-$(VERSION)/,' \
		--sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ \
		Makefile README.md CHANGELOG.md common filters man scripts tests .clang-format .clang-tidy \
		.ci/eslint.config.js .ci/package.json .ci/package-lock.json

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) DESTDIR=$(abspath $(BUILD))/deb/debian/profpipe PREFIX=/usr install
	scripts/debian/package $(BUILD)/deb $(VERSION)

# The README's pictures. It runs no scripts, so the flame graph's viewer is cut off.
pictures: programs
	$(BUILD)/bin/rec-timeline tests/data/rec/chol-small-eager-2.rec.gz >$(BUILD)/timeline.svg
	$(BUILD)/bin/fold-flame --unit ns --width 880 tests/data/stacks/report.folded.gz >$(BUILD)/flame.svg
	cp $(BUILD)/timeline.svg man/timeline.svg
	sed '/^<metadata/,/<\/script>$$/d' $(BUILD)/flame.svg >man/flame.svg

clean:
	rm -rf $(BUILD)

include tests/tests.mk
-include $(patsubst %.c,$(BUILD)/obj/%.d,$(filter %.c,$(C_FILES)))
