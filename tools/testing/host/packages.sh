#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The Debian packages, made from the tarball, and the kernel config fragment.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

DEBIAN_13=${BACKPORTS%-backports}
DEBS=$(mktemp -d)
trap 'rm -rf "$DEBS"' EXIT

# The first case that asks builds them. Leaves their files in ./root.
unpack_packages() {
	local package

	if ! compgen -G "$DEBS/*.deb" >/dev/null; then
		from_tarball
		exits 0 make -C project deb
		cp project/out/*.deb "$DEBS"
	fi
	for package in "$DEBS"/*.deb; do
		dpkg-deb -x "$package" root
	done
}

lintian_finds_nothing() {
	unpack_packages
	lintian --allow-root --pedantic --display-info --fail-on error,warning,info,pedantic "$DEBS"/*.deb
}

# armel_apt_update SUITE: like the backports, any suite comes from Debian 12's mirror.
armel_apt_update() {
	use_armel_packages
	BACKPORTS=$1 private_apt_update deb "$1"
}

# apt_would_install_them_on_armel SUITE
apt_would_install_them_on_armel() {
	unpack_packages
	[[ -e root/usr/share/man/man1/pxa-stat.1.gz && -e root/usr/include/linux/pxa_pmu.h ]]
	armel_apt_update "$1"
	exits 0 private_apt --simulate --install-recommends install "$DEBS"/*.deb
	has '^Inst linux-perf ' out
	exits 0 private_apt --simulate --no-install-recommends install "$DEBS"/*.deb
	for package in pxa-pmu-dkms pxa-stat dkms gcc make; do
		has "^Inst $package " out
	done
	has '^Inst libdw1(t64)? ' out
	lacks '^Inst [^ ]*-cross ' out
	dpkg-deb -f "$DEBS"/pxa-stat_*.deb Depends >depends
	has '^libc6' depends
	dpkg-deb -f "$DEBS"/pxa-pmu-dkms_*.deb Depends Recommends >depends
	lacks linux-headers depends
}

# Leaves ./histogram, a program with debug information.
build_example() {
	"${CROSS}gcc" -O2 -g -static -o histogram "$TOP/tools/examples/histogram.c"
}

counted_and_named() {
	has '"chip": "kirkwood".*"ipc": \{"value": [0-9.]*[1-9]' out
	has '"function": "count_shades"[^}]*"line": "histogram.c:[0-9]+"' out
}

# Unpacked, not installed: DKMS would hook into the host's own kernel updates.
unpack_dkms() {
	private_apt_update deb "$SUITE"
	private_apt download dkms
	dpkg-deb -x dkms_*.deb dkms
	ln -s "$(command -v "${CROSS}strip")" dkms/usr/sbin/strip
}

# dkms_install RELEASE KDIR: into ./root, and with no signing key made on the host.
dkms_install() {
	local source

	source=$(basename root/usr/src/*)
	mkdir -p root/var/lib/dkms "root/lib/modules/$1"
	PATH=$PWD/dkms/usr/sbin:$PATH ARCH=arm CROSS_COMPILE=$CROSS sign_file=none \
		fakeroot dkms install "${source%-*}/${source##*-}" -k "$1/armv5tel" --no-depmod \
		--kernelsourcedir "$2" --sourcetree "$PWD/root/usr/src" \
		--dkmstree "$PWD/root/var/lib/dkms" --installtree "$PWD/root/lib/modules"
}

they_work_on_debians_kernel() {
	local kdir release

	unpack_packages
	unpack_dkms
	kdir=$(board_kernel debian plain kirkwood)
	release=$(cut -d '"' -f 2 "$kdir/include/generated/utsrelease.h")
	exits 0 dkms_install "$release" "$kdir"
	rm -r root/var
	build_example
	exits 0 board --board kirkwood --kernel debian --no-insmod --copy root --copy histogram -- 'set -e
		rm /pxa_pmu.ko /usr/local/bin/pxa-stat; cp -r root/lib root/usr /
		depmod; modprobe pxa_pmu
		pxa-stat --json ./histogram'
	counted_and_named
}

# A box that was upgraded may still run Debian 11's kernel, and may have one for another CPU.
dkms_skips_an_unfit_kernel() {
	local kdir option

	unpack_packages
	unpack_dkms
	kdir=$(board_kernel debian plain kirkwood)
	exits 77 dkms_install 5.10.0-30-marvell "$kdir"
	mkdir -p unfit/include
	for option in CPU_32v5 OF PERF_EVENTS; do
		grep -v "^CONFIG_$option=" "$kdir/.config" >unfit/.config
		exits 77 dkms_install 6.1.0-1-marvell "$PWD/unfit"
	done
}

# stage_headers KDIR RELEASE: into ./system, as the kernel's own Debian package has them.
stage_headers() {
	local headers=usr/src/linux-headers-$2 here=$PWD

	(cd "$1" && srctree=$1/source SRCARCH=arm CC=gcc HOSTCC=gcc \
		source/scripts/package/install-extmod-build "$here/system/$headers")
	mkdir -p "system/usr/lib/modules/$2"
	ln -s "/$headers" "system/usr/lib/modules/$2/build"
}

# Installs the DKMS package on a new Debian 13 that has ./system, and brings back ./modules.
# That Debian is for the host's processor, so Debian 13's cross tools stand in for a box's own.
install_on_debian_13() {
	cp "$DEBS"/pxa-pmu-dkms_*.deb system/dkms.deb
	cat >system/install <<-END
		ln -s /usr/bin/${CROSS}strip /usr/sbin/strip
		# DKMS empties ARCH in the environment.
		export MAKEFLAGS='ARCH=arm CROSS_COMPILE=$CROSS'
		apt-get -q -y -o Dpkg::Use-Pty=0 install /dkms.deb ||
			{ tail -n 20 /var/lib/dkms/pxa-pmu/*/build/make.log; exit 1; }
		dkms status
	END
	# shellcheck disable=SC2016 # mmdebstrap gives a hook the new root
	mmdebstrap --mode=unshare --variant=apt --include="gcc-${CROSS%-}" --keyring="$KEYRING" \
		--customize-hook='sync-in system /' --customize-hook='chroot "$1" sh /install' \
		--customize-hook='copy-out /usr/lib/modules .' \
		"$DEBIAN_13" /dev/null "$(mirror "$SUITE")"
}

# The newest kernel stands in for a community's. Beside it is one that lacks perf.
they_work_on_debian_13() {
	local kdir release

	! in_build_root || skip "mmdebstrap needs several user IDs, and the build root has one"
	unpack_packages
	kdir=$(board_kernel latest plain kirkwood)
	release=$(<"$kdir/include/config/kernel.release")
	stage_headers "$kdir" "$release"
	stage_headers "$kdir" "$release-unfit"
	sed -i /^CONFIG_PERF_EVENTS=/d system/usr/src/*-unfit/include/config/auto.conf
	exits 0 install_on_debian_13
	has "^pxa-pmu/.*, $release, .*: installed" out
	lacks "^pxa-pmu/.*-unfit" out
	has 'includes a BUILD_EXCLUSIVE directive' out
	"${CROSS}readelf" -p .comment "modules/$release"/updates/dkms/pxa_pmu.ko >compiler
	has 'GCC: \(Debian 14' compiler

	# Debian 13's libdw and C library. The compressors that they call are the board's.
	(armel_apt_update "$DEBIAN_13" && private_apt download lib{dw,elf}1t64 libc6-armel-cross)
	printf '%s\0' ./*.deb | xargs -0 -I{} dpkg-deb -x {} root
	rm -r root/usr/{share,src} modules/*/build
	build_example
	# shellcheck disable=SC2016 # for the board's shell
	exits 0 board --board kirkwood --kernel latest --stock-dtb --no-insmod --copy root \
		--copy modules --copy histogram -- 'set -e
		mv modules /lib; depmod; modprobe pxa_pmu
		libc=root/usr/arm-linux-gnueabi/lib
		$libc/ld-linux.so.3 --library-path $libc:root/usr/lib/arm-linux-gnueabi \
			root/usr/bin/pxa-stat --json ./histogram'
	counted_and_named
}

the_fragment_fixes_a_kernel() {
	local source fragment=$TOP/tools/packaging/pxa_pmu.config

	source=$(linux_source 6.12)
	cat "$BOARD"/configs/{common,pxa168}.config >wanted.config
	echo CONFIG_TRIM_UNUSED_KSYMS=y >>wanted.config
	cross_make -C "$source/tree" O="$PWD" KCONFIG_ALLCONFIG="$PWD/wanted.config" allnoconfig
	"$source/tree/scripts/config" -d PERF_EVENTS -d MODULES -d HIGH_RES_TIMERS
	"$source/tree/scripts/kconfig/merge_config.sh" -m .config "$fragment"
	cross_make olddefconfig
	same 3 "$(grep -cE '^CONFIG_(PERF_EVENTS|MODULES|HIGH_RES_TIMERS)=y' .config)"
	lacks ^CONFIG_TRIM_UNUSED_KSYMS= .config
}

need_board
need_packages fakeroot kmod lintian mmdebstrap uidmap
every_source_has_a_compile_command() {
	from_git
	make -s -C project compile_commands.json
	(cd project && git ls-files {drivers,tools/{pxa-stat,unwind}}/'*.c') >sources
	has . sources
	same '' "$(sed -n 's|.*"file": ".*/project/\(.*\)".*|\1|p' project/compile_commands.json |
		grep -vxFf - sources)"
}

run_cases lintian_finds_nothing "apt_would_install_them_on_armel "{"$SUITE","$DEBIAN_13"} \
	they_work_on_debians_kernel dkms_skips_an_unfit_kernel they_work_on_debian_13 \
	the_fragment_fixes_a_kernel every_source_has_a_compile_command
