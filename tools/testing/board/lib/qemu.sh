# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's QEMU source with our machine added.

compile_qemu() {
	private_apt_update deb-src "$SUITE" "$SUITE-security"
	private_apt source qemu
	mv qemu-*/ tree
	cp -r "$BOARD/qemu" tree/hw/arm/pxa168
	cp "$BOARD/control.h" tree/hw/arm/pxa168
	(cd tree && hw/arm/pxa168/graft)

	mkdir build
	(cd build && ../tree/configure --target-list=arm-softmmu --with-devices-arm=pxa168 \
		--without-default-features --without-default-devices --enable-fdt=system \
		--with-git-submodules=ignore --meson=meson --disable-debug-info \
		--disable-install-blobs --disable-stack-protector \
		--disable-pie --extra-ldflags=-no-pie --enable-trace-backends=nop \
		--extra-cflags=-Wno-invalid-pch --cc="$PWD/../tree/hw/arm/pxa168/cc")
	# Every file starts with osdep.h, so it is precompiled, with the flags of an ordinary file.
	ninja -C build config-poison.h
	(cd build && ninja -t commands -s libqemuutil.a.p/util_cutils.c.o |
		sed 's| -MD .*| ../tree/include/qemu/osdep.h|' | sh)
	ninja -C build -j"$(nproc)" qemu-system-arm
	mv build/qemu-system-arm .
	rm -r apt build tree qemu_*
}

qemu() {
	cached qemu "$(digest tools/testing/board/{qemu,control.h})" compile_qemu
}
