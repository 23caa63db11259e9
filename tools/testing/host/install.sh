#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each way to build and install, away from the checkout. KERNEL chooses the version.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

KERNEL=${KERNEL:-6.12}

installed_module() {
	find "$1"/lib/modules -name pxa_pmu.ko | grep . || fail "no module under $1"
}

make_install_and_autoload() {
	local kdir

	from_tarball
	kdir=$(board_kernel "$KERNEL" plain)
	exits 0 make -C project -j2 install KDIR="$kdir" CROSS_COMPILE="$CROSS" DESTDIR="$PWD/root"
	lacks warning: out
	[[ -e root/usr/local/include/linux/pxa_pmu.h && -e root/usr/local/share/man/man1/pxa-stat.1 ]]
	# shellcheck disable=SC2016 # the guest expands it
	exits 0 board --kernel "$KERNEL" --no-insmod --copy root -- 'set -e; cp -r root/lib /
		modprobe "$(cat /sys/bus/platform/devices/pmu/modalias)"
		root/usr/local/bin/pxa-stat -M cache true'
	has l2d_cache_rd out
}

bare_kbuild() {
	local kdir

	with_a_stand_in from_git
	kdir=$(board_kernel debian plain kirkwood)
	cross_make -C "$kdir" M="$PWD/project" INSTALL_MOD_PATH="$PWD/root" -j1 modules modules_install
	installed_module root
}

# builds ARGUMENT...: given these, make builds the module and installs it.
builds() {
	rm -rf root project/pxa_pmu.ko
	cross_make -C project "$@"
	cross_make -C project "$@" INSTALL_MOD_PATH="$PWD/root" modules_install
	installed_module root
}

# A package of headers has no System.map, and without one Kbuild skips depmod.
a_package_of_headers() {
	local kdir

	with_a_stand_in_tool from_tarball
	kdir=$(board_kernel debian plain kirkwood)
	[[ ! -e $kdir/System.map ]]
	cross_make -C project install KDIR="$kdir" DESTDIR="$PWD/root"
	exits 0 modprobe --show-depends -d root -S "$(ls root/lib/modules)" pxa_pmu
	has '^insmod .*/pxa_pmu.ko' out

	# As Yocto calls it.
	cross_make -C project modules_install KDIR="$kdir" MODLIB="$PWD/image" DESTDIR=none DEPMOD=echo
	[[ -e image && ! -e project/none ]]
}

a_kernel_built_apart_from_its_source() {
	local kdir source

	with_a_stand_in from_tarball
	kdir=$(board_kernel 6.12 plain)
	source=$(realpath "$kdir/source")
	builds KERNEL_SRC="$kdir"
	builds KDIR="$source" O="$kdir"
	builds KERNEL_SRC="$source" O="$(realpath --relative-to=project "$kdir")"
	KBUILD_OUTPUT=$kdir builds KERNEL_SRC="$source"
	exits 2 make -C project KDIR="$source" O="$PWD/empty"
	has "No configured kernel in '$PWD/empty'" out
}

# dash does not expand the tilde in DESTDIR=~/stage, so make receives it as it is.
destdir_as_people_type_it() {
	local kdir stage

	with_a_stand_in_tool from_tarball
	kdir=$(board_kernel 6.12 plain)
	HOME=$PWD/home cross_make -C project install KDIR="$kdir" DESTDIR='~'/stage
	cross_make -C project install KDIR="$kdir" DESTDIR=stage
	for stage in home/stage project/stage; do
		installed_module "$stage"
		[[ -x $stage/usr/local/bin/pxa-stat ]]
	done
	same '' "$(find project "$kdir" -maxdepth 1 -name '~' -o -path "$kdir/stage")"
	exits 2 cross_make -C project modules_install KDIR="$kdir" DESTDIR='my stage'
	has 'cannot take a space' out
}

the_tool_is_built_as_asked() {
	local kdir

	with_a_stand_in_tool from_tarball
	kdir=$(board_kernel 6.12 plain)
	CFLAGS=-DMARK=from_cflags LDFLAGS=-Wl,--defsym=from_ldflags=1 cross_make -C project install \
		KDIR="$kdir" DESTDIR="$PWD/root" CC="${CROSS}gcc -Wl,--defsym=from_cc=1" PREFIX=/opt STATIC=1
	"${CROSS}nm" root/opt/bin/pxa-stat >symbols
	same 'from_cc from_cflags from_ldflags' "$(grep -oE '\<from_(cc|[cld]+flags)' symbols | sort | xargs)"
	lacks ' U ' symbols
}

# The stand-in links only if it gets the library that it was promised.
with_a_stand_in_that_uses_libdw() {
	with_a_stand_in_tool from_tarball
	printf '%s\n' '#ifdef HAVE_LIBDW' '#include <elfutils/libdw.h>' \
		'void *used = dwarf_begin_elf;' '#endif' >>project/tools/pxa-stat/main.c
}

# builds_without_libdw ARGUMENT...
builds_without_libdw() {
	rm -f project/out/pxa-stat
	PXA_PMU_CACHE=$PWD/cache exits 0 make -C project pxa-stat "$@"
	has '^No libdw .* no source lines' out
	[[ -x project/out/pxa-stat && ! -e cache ]]
}

a_static_tool_gets_debians_libdw() {
	local kdir tool

	with_a_stand_in_that_uses_libdw
	kdir=$(board_kernel 6.12 plain)
	exits 0 make -C project pxa-stat CROSS_COMPILE="$CROSS" STATIC=1
	lacks '^No libdw' out
	mv project/out/pxa-stat alone
	cross_make -C project install KDIR="$kdir" DESTDIR="$PWD/root" STATIC=1
	for tool in alone root/usr/local/bin/pxa-stat; do
		"${CROSS}nm" $tool >symbols
		has ' T dwarf_begin_elf$' symbols
	done
}

a_toolchain_without_libdw() {
	with_a_stand_in_that_uses_libdw
	builds_without_libdw CROSS_COMPILE="$CROSS" STATIC=1 LIBDW_LIBS=
	mkdir -p libc pkgconfig
	touch libc/stdio.h
	builds_without_libdw CC="${CROSS}gcc -isystem $PWD/libc" STATIC=1

	# The PC's own libdw is of no use.
	printf '%s\n' 'Name: libdw' 'Description: for the PC' 'Version: 1' 'Libs: -lfor-the-pc' \
		>pkgconfig/libdw.pc
	PKG_CONFIG_PATH=$PWD/pkgconfig builds_without_libdw CC="${CROSS}gcc"
}

a_toolchain_with_its_own_libdw() {
	local root

	with_a_stand_in_that_uses_libdw
	root=$(armel_libdw)/root
	PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib/${CROSS%-}/pkgconfig \
		make -C project/tools/pxa-stat CC="${CROSS}gcc" STATIC=1
	"${CROSS}nm" project/tools/pxa-stat/pxa-stat >symbols
	has ' T dwarf_begin_elf$' symbols
}

# OpenWrt's compiler links libgcc dynamically, but pxa-stat needs its own static copy to recognise
# the helpers in other programs.
a_compiler_that_shares_libgcc() {
	with_a_stand_in_tool from_tarball
	echo 'double next(double x) { return x + 1; }' >>project/tools/pxa-stat/main.c
	make -C project pxa-stat CC="${CROSS}gcc -shared-libgcc"
	"${CROSS}objdump" -t project/out/pxa-stat >symbols
	has '\.text\.helpers.* __aeabi_dadd$' symbols
}

no_tool_for_another_processor() {
	local setting

	with_a_stand_in_tool from_tarball
	for setting in LLVM=1 STATIC=1 CROSS_COMPILE= "CC=${CROSS}gcc -march=armv7-a"; do
		exits 2 make -C project pxa-stat "$setting"
		has 'does not make programs for ARMv5' out
		[[ ! -e project/out/pxa-stat ]]
	done
}

a_compiler_with_no_c_library() {
	local kdir

	with_a_stand_in_tool from_tarball
	kdir=$(board_kernel 6.12 plain)
	exits 0 cross_make -C project install KDIR="$kdir" DESTDIR="$PWD/root" CC="${CROSS}gcc -nostdinc"
	has 'Installed everything but pxa-stat' out
	installed_module root
	[[ -e root/usr/local/include/linux/pxa_pmu.h && ! -e root/usr/local/bin/pxa-stat ]]
	exits 2 make -C project/tools/pxa-stat check-compiler CC=gcc

	# A compile error in pxa-stat must fail the install, and not just leave the tool out.
	echo oops >>project/tools/pxa-stat/main.c
	exits 2 cross_make -C project install KDIR="$kdir" DESTDIR="$PWD/root"
}

clean_takes_only_our_own() {
	local kdir

	with_a_stand_in_tool from_tarball
	kdir=$(board_kernel 6.12 plain)
	mkdir -p project/{linux,out/linux}
	touch project/{linux,out/linux}/{fork.o,.fork.o.cmd}
	find project | sort >before
	cross_make -C project KDIR="$kdir"
	cross_make -C project pxa-stat
	cross_make -C project/tools/pxa-stat
	[[ -x project/out/pxa-stat && -x project/tools/pxa-stat/pxa-stat ]]
	touch project/out/{lint.log,report.html,pxa-stat_1_armel.deb}
	make -C project clean
	find project | sort | diff before -
}

a_space_in_the_path() {
	from_tarball
	mv project 'my project'
	exits 2 cross_make -C 'my project' KDIR="$(board_kernel 6.12 plain)"
	has "cannot take a space or a colon in the path '$PWD/my project'" out
}

# configure TREE OPTION...: a kernel build directory in ./build.
configure() {
	{ cat "$BOARD"/configs/{common,pxa168}.config; printf '%s\n' "${@:2}"; } >wanted.config
	cross_make -C "$1" O="$PWD/build" KCONFIG_ALLCONFIG="$PWD/wanted.config" allnoconfig
}

# Leaves what each form of the driver needs from the kernel, and the lines that hook it in.
compile_in_tree() {
	cp -al "$1" tree
	make -C "$TOP" into-kernel KDIR="$PWD/tree"
	make -C "$TOP" into-kernel KDIR="$PWD/tree"
	(cd tree && grep -h pxa/ drivers/perf/{Kconfig,Makefile} Documentation/admin-guide/perf/index.rst
		ls Documentation/devicetree/bindings/perf/marvell,mohawk-pmu.yaml) >hooks

	configure "$PWD/tree" CONFIG_PXA_PMU=y
	cross_make -C build W=1 KCFLAGS=-Werror drivers/perf/
	"${CROSS}nm" -u build/drivers/perf/built-in.a >built-in
	configure "$PWD/tree" CONFIG_PXA_PMU=m
	cross_make -C build KBUILD_MODPOST_WARN=1 drivers/perf/pxa/pxa_pmu.ko
	"${CROSS}nm" -u build/drivers/perf/pxa/pxa_pmu.ko >module
	rm -r tree build
}

# The builtin lanes link and boot such a kernel.
into_a_kernel() {
	local source built

	source=$(linux_source "$KERNEL")
	built=$(cached in-tree "$(digest "${IN_TREE_SOURCES[@]}" Makefile)" compile_in_tree "$source/tree")
	same 4 "$(wc -l <"$built/hooks")"
	has perf_event_overflow "$built/built-in"
	has perf_pmu_register "$built/module"
	lacks perf_event_overflow "$built/module"
}

# What into-kernel needs of a tree. This one keeps its chips apart, and lacks the PXA168.
bare_kernel_tree() {
	mkdir -p tree/{arch/arm/boot/dts/{mmp,orion},drivers/perf,Documentation/admin-guide/perf}
	touch tree/{drivers/perf/{Kconfig,Makefile},Documentation/admin-guide/perf/index.rst}
	touch tree/arch/arm/boot/dts/{mmp/pxa910,orion/kirkwood}.dtsi
}

only_kernel_files_go_into_a_kernel() {
	from_tarball
	bare_kernel_tree
	touch project/{Documentation/admin-guide/perf/pxa/stray.rst~,include/uapi/linux/stray.h.orig}
	touch project/drivers/perf/pxa/{stray.o,core/.stray.o.cmd} project/dts/stray.dts
	exits 0 make -C project into-kernel KDIR="$PWD/tree"
	has 'left out pxa168-pmu.dtsi' out
	same 'mmp/pxa910-pmu.dtsi orion/kirkwood-pmu.dtsi' \
		"$(find tree -name '*-pmu.dtsi' | sed 's|tree/arch/arm/boot/dts/||' | sort | xargs)"
	same '' "$(find tree -name '*stray*')"
	same 'Documentation arch drivers include' "$(find tree/* -prune -printf '%f\n' | LC_ALL=C sort | xargs)"
	# Nothing of the manual is missing.
	diff -r -x '*stray*' -x index.rst -x pxa-stat-page.png project/Documentation tree/Documentation
}

# refused SED_SCRIPT CAUSE [ARGUMENT]...: a kernel whose options the script has changed.
refused() {
	local kdir

	kdir=$(board_kernel 6.12 plain)
	mkdir -p build
	cp -a "$kdir"/{Makefile,source,include} build
	sed -i "$1" build/include/config/auto.conf
	exits 2 make -s -C project KDIR="$PWD/build" CROSS_COMPILE="$CROSS" "${@:3}"
	grep -v '^make' out >said
	has "$2" said
	same 1 "$(wc -l <said)"
}

a_kernel_without_perf() {
	from_tarball
	refused /^CONFIG_PERF_EVENTS=/d 'rebuild the kernel with CONFIG_PERF_EVENTS=y'
}

other_unfit_kernels() {
	from_tarball
	refused /^CONFIG_MODULES=/d 'rebuild the kernel with CONFIG_MODULES=y'
	refused /^CONFIG_ARM=/d 'CONFIG_ARM is not set'
	refused /^CONFIG_OF=/d 'CONFIG_OF is not set'
	refused '1a CONFIG_SMP=y' 'has CONFIG_SMP'
	refused '' 'needs Linux 6.1 or later: this kernel is 5.15' VERSION=5 PATCHLEVEL=15
	refused '' 'this kernel is 6.0' PATCHLEVEL=0
}

no_kernel() {
	exits 2 make -C "$TOP" KDIR="$PWD/it's not; here"
	has "No configured kernel in '$PWD/it's not; here'" out
	exits 2 make -C "$TOP" into-kernel KDIR="$PWD"
	has 'not a kernel source tree' out
}

run_cases make_install_and_autoload bare_kbuild a_package_of_headers \
	a_kernel_built_apart_from_its_source destdir_as_people_type_it the_tool_is_built_as_asked \
	a_static_tool_gets_debians_libdw a_toolchain_without_libdw a_toolchain_with_its_own_libdw \
	a_compiler_that_shares_libgcc no_tool_for_another_processor a_compiler_with_no_c_library \
	clean_takes_only_our_own a_space_in_the_path into_a_kernel only_kernel_files_go_into_a_kernel \
	a_kernel_without_perf other_unfit_kernels no_kernel
