# SPDX-License-Identifier: GPL-2.0
# The kernel's build reads Kbuild, not this file. "make help" lists the targets.

KDIR ?= $(KERNEL_SRC)
KDIR_GIVEN := $(if $(KDIR),yes)
ARCH ?= arm
PREFIX ?= /usr/local
DEPMOD ?= depmod
DESTDIR ?= $(INSTALL_MOD_PATH)

# Not every shell expands the ~ in KDIR=~/linux.
home = $(if $(filter ~%,$(firstword $1)),$(patsubst ~,$(HOME),$(1:~/%=$(HOME)/%)),$1)
# Kbuild runs in the kernel's directory, where a relative path would mean something else.
absolute = $(if $1,$(if $(filter /%,$(firstword $(call home,$1))),,$(CURDIR)/))$(call home,$1)

override KDIR := $(or $(call absolute,$(KDIR)),/lib/modules/$(shell uname -r)/build)
override DESTDIR := $(call absolute,$(DESTDIR))
override PREFIX := $(call home,$(PREFIX))

# The directory of a kernel that was built with O=. Kbuild takes a relative one from the source.
output := $(call home,$(or $(if $(filter command line,$(origin O)),$(O)),$(KBUILD_OUTPUT)))
KERNEL_OUTPUT := $(if $(output),$(or $(realpath $(output)),$(realpath $(KDIR)/$(output)),$(output)))
MODULE_DIR := $(CURDIR)

# Paths reach the shell as variables, so that they stay text.
export KDIR KERNEL_OUTPUT MODULE_DIR DESTDIR PREFIX

kbuild = $(MAKE) -C "$$KDIR" $(if $(KERNEL_OUTPUT),O="$$KERNEL_OUTPUT") M="$$MODULE_DIR" ARCH=$(ARCH)
kernel_build = "$${KERNEL_OUTPUT:-$$KDIR}"
kernel_config = $(kernel_build)/include/config/auto.conf
kernel_release = "$$(cut -d '"' -f 2 $(kernel_build)/include/generated/utsrelease.h)"
pxa_stat = $(MAKE) -C tools/pxa-stat OUTPUT=../../out DESTDIR="$$DESTDIR" PREFIX="$$PREFIX"

# A static pxa-stat needs no libdw on the board, so it can have Debian's, unless told of another.
ifeq ($(origin LIBDW_LIBS)$(LIBDW_ROOT),undefined)
with_libdw = $(if $(filter-out 0,$(STATIC)),tools/packaging/libdw)
endif

# $(call plain_path,VARIABLE,REMEDY)
plain_path = case "$$$1" in *[[:space:]:]*) \
	echo "The kernel's build cannot take a space or a colon in the path '$$$1'. $2" >&2; \
	exit 1;; esac

.PHONY: modules modules_install install clean check-kdir into-kernel dist deb kit docs generate
.PHONY: pxa-stat perf demo picture test test-one test-full test-latest lint fuzz soak mutants bench
.PHONY: shell compile_commands.json help

modules: check-kdir ## build pxa_pmu.ko: make KDIR=<kernel build> CROSS_COMPILE=<prefix>
	+$(kbuild) modules

modules_install: check-kdir ## install the module under DESTDIR
	@$(call plain_path,DESTDIR,Choose another DESTDIR.)
	+$(kbuild) INSTALL_MOD_PATH="$$DESTDIR" modules_install
# Kbuild skips depmod where there is no System.map, as in a package of headers.
	test -r $(kernel_build)/System.map || \
		PATH="$$PATH:/sbin" $(DEPMOD) -b "$$DESTDIR/" $(kernel_release)

install: modules ## build, then install the module, pxa-stat and the header under DESTDIR
	$(MAKE) modules_install
	install -D -m 644 -t "$$DESTDIR$$PREFIX/include/linux" include/uapi/linux/pxa_pmu.h
	+@if $(pxa_stat) -s check-compiler; then \
		$(with_libdw) $(pxa_stat) && $(pxa_stat) --old-file=all install; else \
		echo "Installed everything but pxa-stat, which needs an ARMv5 compiler with a" \
		     "C library. Name one with CC or CROSS_COMPILE." >&2; fi

pxa-stat: ## build out/pxa-stat; takes CROSS_COMPILE, CC, CFLAGS, LDFLAGS and STATIC=1
	+@$(with_libdw) $(pxa_stat)

perf: ## build out/perf: one file for the board, with call graphs and our metrics
	@tools/packaging/perf out/perf

check-kdir:
	@$(call plain_path,MODULE_DIR,Move this directory.)
	@test -f $(kernel_config) || { \
		echo "No configured kernel in '$${KERNEL_OUTPUT:-$$KDIR}'." \
		     "Set KDIR to the build directory of the board's kernel, or try 'make demo'." >&2; \
		exit 1; }
	@grep -qx CONFIG_MODULES=y $(kernel_config) || { \
		echo "pxa_pmu.ko needs module support: rebuild the kernel with CONFIG_MODULES=y," \
		     "or build the driver in with 'make into-kernel'." >&2; \
		exit 1; }
	@$(call plain_path,KDIR,Move the kernel.)
	@$(call plain_path,KERNEL_OUTPUT,Move the kernel.)

into-kernel: ## copy the driver, nodes, bindings and manual into the kernel source in KDIR
	@tools/packaging/into-kernel "$$KDIR"

dist: ## pack the source into out/
	@tools/packaging/dist

deb: ## build Debian's armel packages of the module (DKMS) and of pxa-stat into out/
	@tools/packaging/deb

kit: $(if $(KDIR_GIVEN),modules) ## pack the module, tools, tests and bring-up script into out/; takes KDIR
	@tools/packaging/kit $(if $(KDIR_GIVEN),pxa_pmu.ko)

docs: ## build the manual into out/html
	@tools/packaging/manual out/html

generate: ## remake the files that come from the event table and the metrics
	@tools/generate/generate.py

demo: ## find and fix a slow program on the emulated board
	@tools/testing/board/demo

shell: ## open a shell that has the cross compiler, on any Linux
	@tools/testing/board/shell

picture: ## remake the README's picture of pxa-stat's page
	@tools/testing/board/picture

compile_commands.json: ## tell clangd and other editors' tools how each C file is compiled
	@tools/packaging/compile-commands

test: ## the linters, the host tests and the main lanes on the emulated board; takes SEED
	@tools/testing/lanes main

test-one: export ONE_TEST = $(TEST)
test-one: ## one selftest on the emulated board: TEST=PROGRAM or TEST=PROGRAM:CASE
	@tools/testing/board/selftest -- "$$ONE_TEST"

test-full: ## the same with every kernel, flavour and quirk
	@tools/testing/lanes full

test-latest: ## the selftests on the newest kernel in Debian's backports
	@tools/testing/lanes latest

lint: ## only the linters
	@tools/testing/lanes lint

SEED ?= 1
OPERATIONS ?= 1000000
fuzz: ## a long random run on both debug kernels; takes SEED and OPERATIONS
	@FUZZ_SEED=$(SEED) FUZZ_OPERATIONS=$(OPERATIONS) tools/testing/lanes fuzz

MINUTES ?= 60
soak: ## the statistical tests over many seeds, with each assertion's room; takes MINUTES
	@tools/testing/soak --minutes $(MINUTES)

mutants: ## break the driver in small ways, and check that a test notices each
	@tools/testing/mutants/run

bench: ## what counting and sampling cost, beside the kernel's own Arm driver
	@tools/testing/bench/run

clean: ## remove what was built here; the board's cache stays
	rm -f pxa_pmu.ko pxa_pmu.mod pxa_pmu.mod.c Module.symvers modules.order *.o .*.o .*.cmd .*.o.d
	find drivers/perf/pxa \( -name '*.o' -o -name '.*.cmd' -o -name '.*.o.d' \) -delete
	$(MAKE) -C tools/pxa-stat clean
	rm -rf out/html out/*.html out/perf out/pxa-stat out/*.log out/soak
	rm -f compile_commands.json out/pxa_pmu-*.tar.gz out/pxa-*.deb
	test ! -d out || rmdir --ignore-fail-on-non-empty out

help: ## this list
	@sed -n 's/^\([a-z_.-]*\):.*## /\1\t/p' Makefile | expand -t 23
