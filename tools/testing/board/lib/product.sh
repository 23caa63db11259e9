# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# This project's own parts, built for the board from a copy of the checkout's files.

MODULE_SOURCES=(Kbuild drivers include)

# copy_sources PATH...: from $TOP into the current folder.
copy_sources() {
	local here=$PWD

	(cd "$TOP" && source_files "$@" | xargs -0 cp --parents -t "$here")
}

compile_module() {
	copy_sources "${MODULE_SOURCES[@]}"
	cross_make -C "$1" M="$PWD" W=1 KCFLAGS=-Werror modules
}

# module KDIR: a folder with pxa_pmu.ko.
module() {
	cached module "$(digest "${MODULE_SOURCES[@]}")" compile_module "$1"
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
