# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The guest's programs: Debian's armel perf, busybox and objdump, and any other package.

# pack: the current directory as an initramfs. The kernel unpacks several laid end to end.
# The same files give the same bytes, whenever they were made.
pack() {
	find . -mindepth 1 -exec touch -h -d "$BOARD_DATE" {} +
	find . -mindepth 1 -print0 | LC_ALL=C sort -z | cpio -0 -o -H newc -R 0:0 --reproducible --quiet
}

# copy_with_libraries FILE DESTINATION, from ./debian into ./root
copy_with_libraries() {
	local library

	[[ ! -e root/$2 ]] || return 0
	install -D "$1" "root/$2"
	for library in $("${CROSS}readelf" -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
		copy_with_libraries "$(find debian -name "$library" -print -quit)" "lib/$library"
	done
}

# unpack_armel PACKAGE...: with all that they depend on, into ./debian
unpack_armel() {
	use_armel_packages
	private_apt_update deb "$SUITE"
	private_apt -y --download-only --no-install-recommends install "$@"
	printf '%s\0' apt/archives/*.deb | xargs -0 -I{} dpkg-deb -x {} debian
}

# The kernel unpacks every byte at each boot, so only what the programs load goes in.
extract_debian() {
	unpack_armel linux-perf busybox-static
	mkdir -p root/{dev,etc,proc,root,sbin,sys,tmp,usr/sbin}
	copy_with_libraries debian/bin/busybox bin/busybox
	copy_with_libraries debian/usr/bin/perf usr/bin/perf
	copy_with_libraries "$(find debian -name libgcc_s.so.1 -print -quit)" lib/libgcc_s.so.1
	install -D -t root/usr/share/doc/linux-perf debian/usr/share/doc/linux-perf/tips.txt
	printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/tmp:/bin/sh >root/etc/passwd
	printf '%s\n' root:x:0: nogroup:x:65534: >root/etc/group
	(cd root && pack) >root.cpio
	rm -r apt debian root
}

debian_root() {
	cached debian-root "$(declare -f unpack_armel copy_with_libraries pack)" extract_debian
}

extract_package() {
	unpack_armel "$@"
	rm -rf debian/usr/share/{doc,info,locale,man} debian/usr/lib/*/gconv
	find debian -name '*.a' -delete
	(cd debian && pack) >root.cpio
	rm -r apt debian
}

# debian_package NAME...: a directory with root.cpio, which holds these packages and one copy of
# all that they depend on.
debian_package() {
	local names

	mapfile -t names < <(printf '%s\n' "$@" | LC_ALL=C sort -u)
	cached "package-${names[0]}" "$(declare -f unpack_armel pack)" extract_package "${names[@]}"
}

extract_objdump() {
	unpack_armel "binutils-${CROSS%-}"
	copy_with_libraries "debian/usr/bin/${CROSS}objdump" usr/bin/objdump
	rm -r apt debian
}

# A directory with "root", which holds objdump and its libraries.
debian_objdump() {
	cached debian-objdump "$(declare -f unpack_armel copy_with_libraries)" extract_objdump
}

compile_send() {
	"${CROSS}gcc" -O2 -Wall -Werror -D_FILE_OFFSET_BITS=64 -static -s -o send "$BOARD/send.c"
}

# A directory with "send", the guest's half of "run --fetch".
send_program() {
	cached send "$(digest tools/testing/board/{send.c,control.h})" compile_send
}
