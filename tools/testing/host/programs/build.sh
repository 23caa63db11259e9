# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Builds the programs that ../programs.sh measures, as their users would.

program_sources() {
	(cd "$HERE" && sha256sum -- *.c *.cc *.go *.rs)
}

compile_c_programs() {
	local cc=("${CROSS}gcc" -O2 -g -Wall -Werror -pthread) name

	"${cc[@]}" -o slow "$HERE/slow.c"
	"${cc[@]}" -o without-helpers "$HERE/slow.c" -DWITHOUT_HELPERS
	"${cc[@]}" -o thumb "$HERE/slow.c" -mthumb -static
	"${cc[@]}" -o blame "$HERE/blame.c" -lm
	"${cc[@]}" -o blame-small "$HERE/blame.c" -lm -Os
	"${cc[@]}" -o blame-static "$HERE/blame.c" -lm -static
	"${cc[@]}" -o waits "$HERE/waits.c"
	"${cc[@]}" -o integer "$HERE/integer.c"
	"${cc[@]}" -o odd "$HERE/odd.c" -fno-builtin -Wl,--section-start=.far=0x800000
	"${CROSS}strip" -o stripped slow
	for name in blame integer odd; do
		"${CROSS}strip" -o $name-stripped $name
	done
}

c_programs() {
	cached programs "$(program_sources)" compile_c_programs
}

# Debian's rustc, with the standard library from Debian's armel package.
compile_rust() {
	local target=armv5te-unknown-linux-gnueabi

	(
		use_armel_packages
		private_apt_update deb "$SUITE"
		private_apt download libstd-rust-dev
	)
	dpkg-deb -x libstd-rust-dev_*.deb rust
	/usr/bin/rustc -O -g --sysroot rust/usr --target $target -C linker="${CROSS}gcc" "$@"
	rm -r apt rust ./*.deb
}

compile_other_languages() {
	local clang=(--target="${CROSS%-}" -march=armv5te -O2 -g) name

	mkdir languages
	compile_rust -o languages/rust "$HERE/divide.rs"
	GOARCH=arm GOARM=5 GOCACHE=$PWD/go-cache /usr/bin/go build -o languages/go "$HERE/floats.go"
	"${CROSS}g++" -O2 -g -o languages/g++ "$HERE/mixer.cc"
	"${CROSS}g++" -O2 -mthumb -o languages/thumb++ "$HERE/mixer.cc" -funwind-tables
	clang++ "${clang[@]}" -o languages/clang++ "$HERE/mixer.cc"
	clang "${clang[@]}" -o languages/clang "$HERE/blame.c" -lm -w -fuse-ld=lld
	for name in rust go; do
		"${CROSS}strip" -o languages/$name-stripped languages/$name
	done
	rm -r go-cache
}

other_languages() {
	cached languages "$(program_sources; declare -f compile_rust)" compile_other_languages
}

extract_module() {
	use_armel_packages
	private_apt_update deb "$SUITE"
	private_apt download "linux-image-$1"
	dpkg-deb -x linux-image-*.deb debian
	cp "debian/lib/modules/$1/kernel/$2" .
	rm -r apt debian ./*.deb
}

# debian_module PATH: a directory with that module of Debian's kernel.
debian_module() {
	local kdir

	kdir=$(board_kernel debian plain kirkwood)
	cached debian-module '' extract_module \
		"$(cut -d '"' -f 2 "$kdir/include/generated/utsrelease.h")" "$1"
}
