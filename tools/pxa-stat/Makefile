# SPDX-License-Identifier: GPL-2.0
# make [CROSS_COMPILE=<prefix>] [CC=] [CFLAGS=] [LDFLAGS=] [STATIC=1] [OUTPUT=<directory>]
#      [PKG_CONFIG=, or LIBDW_CFLAGS= and LIBDW_LIBS=, or LIBDW_ROOT=<Debian's, unpacked>]
#      [LIBIBERTY_LIBS=]

ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
CFLAGS ?= -O2
OUTPUT ?= .
PREFIX ?= /usr/local
PKG_CONFIG ?= $(CROSS_COMPILE)pkg-config
# Paths reach the shell as variables, so that they stay text.
export DESTDIR LIBDW_ROOT OUTPUT PREFIX

SOURCES := $(sort $(wildcard *.c */*.c ../unwind/*.c))
static := $(filter-out 0,$(STATIC))
compile = $(CC) -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Wall -I. -I../unwind \
	  -I../../include/uapi $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(if $(static),-static)

ifneq ($(LIBDW_ROOT),)
libraries = "$$LIBDW_ROOT/usr/lib/arm-linux-gnueabi"
LIBDW_CFLAGS ?= -I"$$LIBDW_ROOT/usr/include"
LIBDW_LIBS ?= -L$(libraries) -Wl,-rpath-link=$(libraries) -ldw -lelf -lz -llzma -lbz2
LIBIBERTY_LIBS ?= $(if $(LIBDW_LIBS),-L$(libraries) -liberty)
else
ask_for_libdw = $(PKG_CONFIG) $(if $(static),--static) libdw
LIBDW_CFLAGS ?= $(shell $(ask_for_libdw) --cflags)
# With CC alone, pkg-config is the PC's, and offers a library that does not link.
LIBDW_LIBS ?= $(shell { libs=$$($(ask_for_libdw) --libs) && echo 'int main(void) { return 0; }' | \
	$(compile) -x c -o /dev/null - $$libs && echo "$$libs"; } 2>/dev/null)
LIBIBERTY_LIBS ?= $(shell echo 'int main(void) { return !cplus_demangle("", 0); }' | \
	$(compile) -include libiberty/demangle.h -x c -o /dev/null - -liberty 2>/dev/null && \
	echo -liberty)
endif

system_calls = $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -dM -E -include asm/unistd.h -x c /dev/null | \
	awk '$$2 ~ /^__(ARM_)?NR_[a-z_]/ { print "CALL(" $$2 ")" }' | LC_ALL=C sort)

.PHONY: all install clean check-compiler list-headers

# Always afresh: it takes seconds, and a program left by another compiler is never installed.
# libgcc.ld needs the static libgcc, which OpenWrt's compiler does not choose by itself.
all: export SYSTEM_CALLS = $(system_calls)
all:
	@$(CC) $(CFLAGS) -dM -E -x c /dev/null | grep -q ' __ARM_ARCH [45]$$' || { \
		echo "This compiler does not make programs for ARMv5. Name the board's with" \
		     "CROSS_COMPILE or CC; LLVM=1 chooses only the module's." >&2; exit 1; }
	@$(if $(LIBDW_LIBS),,echo "No libdw for this compiler: pxa-stat will give no source" \
		"lines, and will not read debug packages." >&2)
	@$(if $(LIBIBERTY_LIBS),,echo "No libiberty for this compiler: pxa-stat will leave the" \
		"names of C++ and Rust functions mangled." >&2)
	@mkdir -p -- "$$OUTPUT"
	$(compile) $(if $(LIBDW_LIBS),-DHAVE_LIBDW $(LIBDW_CFLAGS)) \
		$(if $(LIBIBERTY_LIBS),-DHAVE_LIBIBERTY) -DSYSTEM_CALLS="$$SYSTEM_CALLS" \
		-o "$$OUTPUT/pxa-stat" $(SOURCES) -static-libgcc -Wl,-T,symbols/libgcc.ld \
		$(LIBDW_LIBS) $(LIBIBERTY_LIBS) -lm $(LDLIBS)

install: all
	install -D -t "$$DESTDIR$$PREFIX/bin" "$$OUTPUT/pxa-stat"
	install -D -m 644 -t "$$DESTDIR$$PREFIX/share/man/man1" pxa-stat.1

clean:
	rm -f -- "$$OUTPUT/pxa-stat"

# A compiler that is good for the kernel may have no C library, or one for a later CPU.
check-compiler:
	@printf '%s\n' '#include <stdio.h>' '_Static_assert(__ARM_ARCH <= 5, "not for ARMv5");' \
		'int main(void) { return puts(""); }' | $(compile) -x c -o /dev/null -

# Their paths say whose C library this compiler uses.
list-headers:
	@$(compile) -M -include stdio.h -x c /dev/null
