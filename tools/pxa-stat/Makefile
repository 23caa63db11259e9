# SPDX-License-Identifier: GPL-2.0
# make [CROSS_COMPILE=<prefix>] [CC=] [CFLAGS=] [LDFLAGS=] [STATIC=1] [OUTPUT=<folder>]

ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
CFLAGS ?= -O2
OUTPUT ?= .
PREFIX ?= /usr/local
# Paths reach the shell as variables, so that they stay text.
export DESTDIR OUTPUT PREFIX

SOURCES := $(sort $(wildcard *.c))
compile = $(CC) -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Wall -I../../include/uapi \
	  $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(if $(filter-out 0,$(STATIC)),-static)

.PHONY: all install clean check-compiler

# Always afresh: it takes seconds, and a program left by another compiler is never installed.
all:
	@mkdir -p -- "$$OUTPUT"
	$(compile) -o "$$OUTPUT/pxa-stat" $(SOURCES) $(LDLIBS)

install: all
	install -D -t "$$DESTDIR$$PREFIX/bin" "$$OUTPUT/pxa-stat"
	install -D -m 644 -t "$$DESTDIR$$PREFIX/share/man/man1" pxa-stat.1

clean:
	rm -f -- "$$OUTPUT/pxa-stat"

# A compiler that is good for the kernel may have no C library, or one for a later CPU.
check-compiler:
	@printf '%s\n' '#include <stdio.h>' '_Static_assert(__ARM_ARCH <= 5, "not for ARMv5");' \
		'int main(void) { return puts(""); }' | $(compile) -x c -o /dev/null -
