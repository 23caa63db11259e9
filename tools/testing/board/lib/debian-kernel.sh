# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's own kernel for Kirkwood, as it is shipped, and its headers.

fetch_debian_kernel() {
	local packages

	use_armel_packages
	private_apt_update deb "$SUITE"
	mapfile -t packages < <(private_apt -s --no-install-recommends install linux-{image,headers}-marvell |
		awk '$1 == "Inst" && $2 ~ /^linux-(image|headers|kbuild)-[0-9]/ { print $2 }')
	private_apt download "${packages[@]}"
	printf '%s\0' ./*.deb | xargs -0 -I{} dpkg-deb -x {} debian
	rm -r apt ./*.deb debian/lib
}

# The armel linux-kbuild cannot run here, and the host's rejects an ARM module's device table.
compile_kbuild_tools() {
	mkdir tools
	cp debian/boot/config-* tools/.config
	cross_make -C "$1" O="$PWD/tools" HOSTCFLAGS=-O0 olddefconfig prepare0
	(cd tools && cp --parents -t ../debian/usr/lib/linux-kbuild-* \
		scripts/{basic/fixdep,genksyms/genksyms,mod/modpost})
	rm -r tools
}

# unpack_zimage FILE: prints the kernel, which on the board would take seconds to unpack itself.
unpack_zimage() {
	local offset

	# The first match is the unpacker's own copy of xz's magic number.
	offset=$(grep -abo 7zXZ "$1" | sed -n '2s/:.*//p')
	xz -d --single-stream < <(tail -c +"$offset" "$1")
}

# Lays the packages out like the build directory of one of our kernels.
assemble_debian_kernel() {
	local headers

	fetch_debian_kernel
	compile_kbuild_tools "$1"
	headers=$(echo "$PWD"/debian/usr/src/linux-headers-*-marvell)
	sed -i "s| /usr/src/| $PWD/debian/usr/src/|" "$headers/Makefile"
	find "$headers" -mindepth 1 -maxdepth 1 -exec ln -srt . {} +
	mkdir -p arch/arm/boot source/arch/arm/boot/dts
	unpack_zimage debian/boot/vmlinuz-* >arch/arm/boot/Image
	dtc -q -o source/arch/arm/boot/dts/kirkwood-sheevaplug.dts \
		debian/usr/lib/linux-image-*/kirkwood-sheevaplug.dtb
}

debian_kernel() {
	local source

	source=$(linux_source 6.1)
	cached linux-debian "$(declare -f fetch_debian_kernel compile_kbuild_tools unpack_zimage)" \
		assemble_debian_kernel "$source/tree"
}
