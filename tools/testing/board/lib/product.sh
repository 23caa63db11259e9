# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# This project's own parts, built for the board from a copy of the checkout's files.

MODULE_SOURCES=(Kbuild drivers include)

# copy_sources PATH...: from $TOP into the current directory.
copy_sources() {
	local here=$PWD

	(cd "$TOP" && source_files "$@" | xargs -0 cp --parents -t "$here")
}

# Each kernel keeps the objects of its last module, so that only what changed is compiled.
compile_module() {
	local objects=$1/pxa_pmu

	copy_sources "${MODULE_SOURCES[@]}"
	{
		flock 8
		rsync -r --checksum --delete --exclude='*.o' --exclude='.*' ./ "$objects"
		cross_make -C "$1" M="$objects" W=1 KCFLAGS=-Werror modules
		(cd "$objects" && xargs realpath --relative-to=. <pxa_pmu.mod) >parts
		rsync --files-from=parts "$objects" .
		cp "$objects/pxa_pmu.ko" .
	} 8>"$objects.lock"
}

# module KDIR: a directory with pxa_pmu.ko, and the objects that "parts" lists.
module() {
	cached module "$(digest "${MODULE_SOURCES[@]}")" compile_module "$1"
}

PXA_STAT_SOURCES=(include tools/pxa-stat tools/unwind)

# compile_pxa_stat LIBDW [STATIC]
compile_pxa_stat() {
	copy_sources "${PXA_STAT_SOURCES[@]}"
	cross_make -C tools/pxa-stat CC="${CROSS}gcc" CPPFLAGS= CFLAGS='-O2 -Werror' \
		LDFLAGS=-Wl,--fatal-warnings LIBDW_ROOT="$1/root" STATIC="$2" OUTPUT=../..
}

# pxa_stat [static]: a directory with the program.
pxa_stat() {
	local libdw

	libdw=$(armel_libdw)
	cached pxa-stat "$(digest "${PXA_STAT_SOURCES[@]}")" compile_pxa_stat "$libdw" "${1:+1}"
}

# device_tree KDIR DTS...: prints the blob of these sources, one after the other.
device_tree() {
	local source=$1/source
	shift

	printf '#include "%s"\n' "$@" |
		cpp -nostdinc -undef -x assembler-with-cpp -I"$TOP/dts" -I"$source/include" \
			-I"$source/arch/arm/boot/dts" -I"$source/arch/arm/boot/dts/marvell" |
		dtc -q -O dtb
}

SELFTEST_SOURCES=(include tools/testing/selftests tools/testing/board/control.h)

# As with the module, the last build's programs are kept.
compile_selftests() {
	local theirs=$1/tools/testing/selftests ours=tools/testing/selftests objects=$1-selftests

	copy_sources "${SELFTEST_SOURCES[@]}"
	cp -r "$theirs"/{Makefile,lib.mk,kselftest,kselftest*.h,run_kselftest.sh} "$ours"
	cp -r "$1/scripts" .
	{
		flock 8
		rsync -rl --checksum ./ "$objects"
		cross_make -C "$objects/$ours" CC="${CROSS}gcc" TARGETS=pxa_pmu FORCE_TARGETS=1 \
			INSTALL_PATH="$PWD/installed" install
	} 8>"$objects.lock"
	rm -r include scripts tools

	# Busybox's timeout lacks this option.
	sed -i 's/ --foreground//' installed/kselftest/runner.sh
	# Run module.sh first, while Linux 6.1 can still unload the module.
	sed -i -e '/:module.sh$/d' -e '1i pxa_pmu:module.sh' installed/kselftest-list.txt
}

# A directory with "installed": the selftests and kselftest's runner.
selftests() {
	local source

	source=$(linux_source 6.12)
	cached selftests "$(digest "${SELFTEST_SOURCES[@]}")" compile_selftests "$source/tree"
}

# stage_kit DIRECTORY: everything in the kit for a real board but the module.
stage_kit() {
	local built

	built=$(selftests)
	cp -r "$built/installed" "$1"
	built=$(pxa_stat static)
	cp "$built/pxa-stat" "$TOP/tools/bring-up/bring-up" "$1"
}
