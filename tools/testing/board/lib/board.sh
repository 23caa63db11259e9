# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Source this to build the board's parts. Each builder prints its cache directory.

set -euo pipefail
shopt -s inherit_errexit

BOARD=$(realpath "${BASH_SOURCE[0]%/*}/..")
TOP=$(realpath "$BOARD/../../..")
CROSS=arm-linux-gnueabi-
# When every boot starts, and the time of every file on the board.
BOARD_DATE='2027-01-01 00:00:00 UTC'
PATH=/usr/bin:$PATH:/usr/sbin

# What a calling make was told about a user's kernel is not meant for ours.
unset MAKEFLAGS MAKELEVEL MFLAGS KDIR KERNEL_SRC KBUILD_OUTPUT O ARCH CROSS_COMPILE DESTDIR PREFIX

. "$BOARD/lib/cache.sh"
. "$BOARD/lib/debian.sh"
. "$BOARD/lib/packages.sh"
. "$BOARD/lib/bootstrap.sh"
. "$BOARD/lib/build-root.sh"
. "$BOARD/lib/kernel.sh"
. "$BOARD/lib/debian-kernel.sh"
. "$BOARD/lib/qemu.sh"
. "$BOARD/lib/userland.sh"
. "$BOARD/lib/libdw.sh"
. "$BOARD/lib/perf.sh"
. "$BOARD/lib/product.sh"

# Call it before anything is built. See also need_debian.
need_board() {
	[[ $CACHE != *[[:space:]:]* ]] ||
		die "the kernel cannot be built in '$CACHE': set PXA_PMU_CACHE to a path with no space or colon"
	need_packages "${BOARD_PACKAGES[@]}"
}

# check_seed TEXT
check_seed() {
	[[ $1 =~ ^(0|[1-9][0-9]{0,8})$ ]] || die "a seed is a whole number of up to nine digits, not '$1'"
}

# quirk_names [BOARD]
quirk_names() {
	awk -v board="${1-}" '/^\[/ { applies = index($0, board) || !board }
		/^[a-z]/ && applies { print $1 }' "$BOARD/quirks"
}

# living_quirks BOARD: those under which its PMUs bind.
living_quirks() {
	quirk_names "$1" | grep -v '^dead-'
}
