# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's armel libdw, which reads symbols and DWARF, to link programs for the board with.

# They are named one by one, because their dependencies would bring a second C library.
extract_libdw() {
	local libraries=root/usr/lib/${CROSS%-} link

	use_armel_packages
	private_apt_update deb "$SUITE"
	private_apt download libdw{1,-dev} libelf{1,-dev} zlib1g{,-dev} liblzma{5,-dev} \
		libbz2-{1.0,dev} libzstd{1,-dev} libiberty-dev
	printf '%s\0' ./*.deb | xargs -0 -I{} dpkg-deb -x {} root
	mv "root/lib/${CROSS%-}"/* "$libraries"
	find "$libraries" -lname '/*' | while read -r link; do
		ln -sf "$(basename "$(readlink "$link")")" "$link"
	done
	rm -r apt ./*.deb root/{lib,usr/share}
}

# A directory with "root", which holds the headers, libraries and pkg-config files of libdw,
# libelf and the compressors that they use, and libiberty, which demangles names.
armel_libdw() {
	cached libdw '' extract_libdw
}
