# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# perf from the kernel's source, as one file that needs no libraries.

# perf_make LIBDW_ROOT TARGET: from ./tree into ./build
perf_make() {
	local libraries=$1/usr/lib/${CROSS%-}

	# DEBUG=1 is the only way to be rid of -O3, and -gtoggle undoes its -g.
	PKG_CONFIG_LIBDIR=$libraries/pkgconfig cross_make -C tree/tools/perf O="$PWD/build" \
		LDFLAGS="-static -L$libraries" WERROR=0 PYTHON=python3 \
		DEBUG=1 EXTRA_CFLAGS="-O1 -gtoggle -DNDEBUG -w -I$1/usr/include" \
		NO_{AUXTRACE,LIBBPF,LIBPERL,LIBPYTHON,LIBTRACEEVENT,LIBUNWIND,SHELLCHECK}=1 "$2"
}

# perf's build leaves out whatever it cannot link, and still succeeds.
check_perf_features() {
	local feature

	for feature in LIBELF DWARF LIBDW_DWARF_UNWIND CXX_DEMANGLE ZLIB LZMA ZSTD; do
		grep -qx "CONFIG_$feature=y" build/.config-detected ||
			die "perf's build dropped $feature; $PWD/build/feature/*.make.output say why"
	done
}

# compile_perfs LINUX_TREE LIBDW_ROOT: the second differs in a few files, so it builds on the first.
compile_perfs() {
	local name

	mkdir tree build
	cp -al "$1"/{Makefile,arch,include,kernel,lib,scripts,tools} tree
	for name in perf-6.12 perf-json; do
		[[ $name != perf-json ]] || "$TOP/tools/perf-json/add-to-perf" tree
		perf_make "$2" "$PWD/build/perf"
		check_perf_features
		"${CROSS}strip" -o "$name" build/perf
		rm build/perf build/pmu-events/pmu-events.c
	done
	rm -r tree build
}

# A directory with perf-6.12, which is unpatched, and perf-json, which has all of tools/perf-json.
perfs_from_source() {
	local source libdw inputs

	source=$(linux_source 6.12)
	libdw=$(armel_libdw)
	inputs="$(digest tools/perf-json tools/unwind) $(declare -f perf_make check_perf_features)"
	cached perfs "$inputs $(<"$source/version")" compile_perfs "$source/tree" "$libdw/root"
}
