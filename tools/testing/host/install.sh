#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each way to build and install, away from the checkout.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

# These two leave the project in ./project.
from_tarball() {
	[[ -e $TOP/.git ]] || skip "needs a git checkout"
	mkdir project
	tar -xf "$TOP/$(make -s -C "$TOP" dist)" -C project --strip-components=1
}

from_git() {
	[[ -e $TOP/.git ]] || skip "needs a git checkout"
	git -c safe.directory='*' clone -q "file://$TOP" project
}

installed_module() {
	find "$1"/lib/modules -name pxa_pmu.ko | grep . || fail "no module under $1"
}

make_install_and_autoload() {
	local kdir

	"$1"
	kdir=$(board_kernel "$2" plain)
	exits 0 make -C project -j2 install KDIR="$kdir" CROSS_COMPILE="$CROSS" DESTDIR="$PWD/root"
	lacks warning: out
	[[ -e root/usr/local/include/linux/pxa_pmu.h ]]
	# shellcheck disable=SC2016 # the guest expands it
	exits 0 board --kernel "$2" --no-insmod --copy root -- 'set -e; cp -r root/lib /
		modprobe "$(cat /sys/bus/platform/devices/pmu/modalias)"
		root/usr/local/bin/pxa-stat -M cache true'
	has l2d_cache_rd out
}

bare_kbuild() {
	local kdir

	"$1"
	kdir=$(board_kernel "$2" plain)
	cross_make -C "$kdir" M="$PWD/project" INSTALL_MOD_PATH="$PWD/root" -j1 modules modules_install
	installed_module root
}

as_yocto_does() {
	local kdir

	"$1"
	kdir=$(board_kernel 6.12 plain)
	cross_make -C project KERNEL_SRC="$kdir"
	cross_make -C project KERNEL_SRC="$kdir" INSTALL_MOD_PATH="$PWD/root" modules_install
	installed_module root
	make -C project clean
	same '' "$(find project -name '*.o' -o -name '*.ko' -o -name '*.cmd')"
}

# configure TREE OPTION...: a kernel build folder in ./build.
configure() {
	{ cat "$BOARD"/configs/{common,pxa168}.config; printf '%s\n' "${@:2}"; } >wanted.config
	cross_make -C "$1" O="$PWD/build" KCONFIG_ALLCONFIG="$PWD/wanted.config" allnoconfig
}

# The builtin lanes link and boot such a kernel.
into_a_kernel() {
	local source

	"$1"
	source=$(linux_source "$2")
	# Beside the source, for the hard links.
	tree=$(mktemp -d -p "$CACHE")
	trap 'rm -rf "$tree"' EXIT
	cp -al "$source/tree/." "$tree"
	make -C project into-kernel KDIR="$tree"
	make -C project into-kernel KDIR="$tree"
	same 3 "$(cd "$tree" && cat drivers/perf/{Kconfig,Makefile} \
		Documentation/admin-guide/perf/index.rst | grep -c pxa/)"
	[[ -e $tree/Documentation/devicetree/bindings/perf/marvell,mohawk-pmu.yaml ]]

	configure "$tree" CONFIG_PXA_PMU=y
	cross_make -C build drivers/perf/
	"${CROSS}nm" -u build/drivers/perf/built-in.a >symbols
	has perf_event_overflow symbols
	configure "$tree" CONFIG_PXA_PMU=m
	cross_make -C build KBUILD_MODPOST_WARN=1 drivers/perf/pxa/pxa_pmu.ko
	"${CROSS}nm" -u build/drivers/perf/pxa/pxa_pmu.ko >symbols
	lacks perf_event_overflow symbols
}

a_kernel_without_perf() {
	local source

	from_tarball
	source=$(linux_source 6.12)
	configure "$source/tree" CONFIG_PERF_EVENTS=n
	cross_make -C build syncconfig
	exits 2 make -C project KDIR="$PWD/build" CROSS_COMPILE="$CROSS"
	has CONFIG_PERF_EVENTS out
}

no_kernel() {
	exits 2 make -C "$TOP" KDIR="$PWD/it's not; here"
	has "No configured kernel in '$PWD/it's not; here'" out
	exits 2 make -C "$TOP" into-kernel KDIR="$PWD"
	has 'not a kernel source tree' out
}

run_cases "make_install_and_autoload from_tarball 6.12" "make_install_and_autoload from_git 6.1" \
	"bare_kbuild from_tarball 6.1" "bare_kbuild from_git 6.12" \
	"as_yocto_does from_tarball" "as_yocto_does from_git" \
	"into_a_kernel from_tarball 6.12" "into_a_kernel from_git 6.1" a_kernel_without_perf no_kernel
