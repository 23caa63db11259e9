# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Unpatched kernels from Debian's source packages, and what is built against them.

# A kernel mixes its version string into its random numbers, so every build gets the same one.
cross_make() {
	make -j"$(nproc)" ARCH=arm CROSS_COMPILE="$CROSS" KBUILD_BUILD_USER=board KBUILD_BUILD_HOST=board \
		KBUILD_BUILD_VERSION=1 KBUILD_BUILD_TIMESTAMP="$BOARD_DATE" "$@"
}

fetch_linux() {
	local package=linux-source-$1

	if [[ $1 == latest ]]; then
		private_apt_update deb "$BACKPORTS"
		package=$(/usr/lib/apt/apt-helper cat-file apt/lists/*_Packages* |
			sed -n 's/^Package: \(linux-source-[0-9.]*\)$/\1/p' | sort -V | tail -n 1)
	else
		private_apt_update deb "$SUITE" "$SUITE-security"
	fi
	private_apt download "$package"
	dpkg-deb -f "$package"_*.deb Version >version
	mkdir tree
	dpkg-deb --fsys-tarfile "$package"_*.deb | tar -xO "./usr/src/$package.tar.xz" |
		xz -d -T0 | tar -x -C tree --strip-components=1
	rm -r apt ./*.deb
}

# linux_source 6.1|6.12|latest: a directory with "tree" and "version".
linux_source() {
	local week=

	# Each source stays as it was first fetched, except "latest", which is fetched anew each
	# week.
	[[ $1 != latest ]] || week=$(date +%G-%V)
	cached "linux-source-$1" "$week" fetch_linux "$1"
}

# kernel_make TARGET...: in the build directory of a configured kernel.
kernel_make() {
	local optimize=

	# At -O2, KASAN's checks nearly double the build.
	! grep -qx CONFIG_KASAN=y .config || optimize=-O1
	cross_make HOSTCFLAGS=-O0 KCFLAGS="$optimize" "$@"
}

# What a kernel depends on, besides its source and its options.
kernel_recipe() {
	declare -f compile_kernel kernel_make cross_make
}

# compile_kernel TREE FRAGMENT...
compile_kernel() {
	local tree=$1 fragment
	shift

	for fragment; do
		cat "$BOARD/configs/$fragment.config"
	done >wanted.config
	cross_make -C "$tree" O="$PWD" HOSTCFLAGS=-O0 KCONFIG_ALLCONFIG="$PWD/wanted.config" allnoconfig
	# Newer kernels have folded PROC_SYSCTL into SYSCTL.
	if grep '^CONFIG_' wanted.config | grep -v ^CONFIG_PROC_SYSCTL= | grep -vxFf .config; then
		die "this kernel does not offer the options above"
	fi
	kernel_make Image modules
}

# kernel VERSION FRAGMENT...: a build directory, fit for KDIR.
kernel() {
	local version=$1 source inputs fragment files=()
	shift

	for fragment in common "$@"; do
		files+=("tools/testing/board/configs/$fragment.config")
	done
	source=$(linux_source "$version")
	inputs="$(digest "${files[@]}") $(kernel_recipe) $(<"$source/version")"
	cached "linux-$version-${*: -1}" "$inputs" compile_kernel "$source/tree" common "$@"
}

IN_TREE_SOURCES=(drivers include tools/testing/board/configs tools/packaging/into-kernel)

compile_kernel_with_driver() {
	cp -al "$1" tree
	"$TOP/tools/packaging/into-kernel" tree
	compile_kernel "$PWD/tree" common "$2" builtin
}

# kernel_with_driver VERSION CHIP_FRAGMENT
kernel_with_driver() {
	local source inputs

	source=$(linux_source "$1")
	inputs="$(digest "${IN_TREE_SOURCES[@]}") $(kernel_recipe)"
	cached "linux-$1-builtin" "$inputs $(<"$source/version")" \
		compile_kernel_with_driver "$source/tree" "$2"
}

# board_kernel VERSION FLAVOUR [BOARD]
board_kernel() {
	local chip=pxa168

	[[ ${3-} != kirkwood ]] || chip=kirkwood
	case $1-$2 in
	debian-*) debian_kernel ;;
	*-plain) kernel "$1" $chip ;;
	*-builtin) kernel_with_driver "$1" $chip ;;
	*) kernel "$1" $chip "$2" ;;
	esac
}
