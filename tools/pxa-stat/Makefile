# SPDX-License-Identifier: GPL-2.0
# make [CROSS_COMPILE=<prefix>] [CC=] [CFLAGS=] [LDFLAGS=] [STATIC=1] [OUTPUT=<folder>]
#      [PKG_CONFIG=, or LIBDW_CFLAGS= and LIBDW_LIBS=]

ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
CFLAGS ?= -O2
OUTPUT ?= .
PREFIX ?= /usr/local
PKG_CONFIG ?= $(CROSS_COMPILE)pkg-config
# Paths reach the shell as variables, so that they stay text.
export DESTDIR OUTPUT PREFIX

static := $(filter-out 0,$(STATIC))
ask_for_libdw = $(shell $(PKG_CONFIG) $(if $(static),--static) $1 libdw 2>/dev/null)
LIBDW_CFLAGS ?= $(call ask_for_libdw,--cflags)
LIBDW_LIBS ?= $(call ask_for_libdw,--libs)

SOURCES := $(sort $(wildcard *.c */*.c))
compile = $(CC) -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Wall -I. -I../../include/uapi \
	  $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(if $(static),-static)

.PHONY: all install clean check-compiler

# Always afresh: it takes seconds, and a program left by another compiler is never installed.
all:
	@$(CC) $(CFLAGS) -dM -E -x c /dev/null | grep -q ' __arm__ ' || { \
		echo "'$(CC)' does not make programs for Arm. Name the board's compiler with" \
		     "CROSS_COMPILE or CC; LLVM=1 chooses only the module's." >&2; exit 1; }
	@$(if $(LIBDW_LIBS),,echo "No libdw for this compiler: pxa-stat will name files and the" \
		"kernel's functions, but no function or line of a program." >&2)
	@mkdir -p -- "$$OUTPUT"
	$(compile) $(if $(LIBDW_LIBS),-DHAVE_LIBDW $(LIBDW_CFLAGS)) -o "$$OUTPUT/pxa-stat" \
		$(SOURCES) -Wl,-T,locate/libgcc.ld $(LIBDW_LIBS) -lm $(LDLIBS)

install: all
	install -D -t "$$DESTDIR$$PREFIX/bin" "$$OUTPUT/pxa-stat"
	install -D -m 644 -t "$$DESTDIR$$PREFIX/share/man/man1" pxa-stat.1

clean:
	rm -f -- "$$OUTPUT/pxa-stat"

# A compiler that is good for the kernel may have no C library, or one for a later CPU.
check-compiler:
	@printf '%s\n' '#include <stdio.h>' '_Static_assert(__ARM_ARCH <= 5, "not for ARMv5");' \
		'int main(void) { return puts(""); }' | $(compile) -x c -o /dev/null -
