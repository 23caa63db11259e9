# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Every Debian package that the project runs on the PC. The build root has them all.
# A Debian 12 host gets each one when a script first names it to need_packages.

# To build and boot a board.
BOARD_PACKAGES=(
	bc bison build-essential cpio debian-archive-keyring device-tree-compiler flex
	{gcc,g++}-arm-linux-gnueabi libc6-dev-armel-cross libfdt-dev libglib2.0-dev libpixman-1-dev
	meson ninja-build patch pkg-config python3 rsync xz-utils zlib1g-dev
)

# For every set of test lanes.
LANE_PACKAGES=(dt-schema flake8 git groff-base kmod libdw-dev mypy python3-sphinx shellcheck sparse)
LANE_PACKAGES+=(yamllint)

PACKAGES=(
	"${BOARD_PACKAGES[@]}" "${LANE_PACKAGES[@]}"
	bear ca-certificates chromium chromium-driver clang debhelper dh-dkms eslint fakeroot golang-go
	libdevel-nytprof-perl libiberty-dev lintian lld make mmdebstrap node-typescript
	python3-selenium qemu-system-arm qemu-user rustc rustfmt sqop tidy uidmap
)

# as_root COMMAND...
as_root() {
	if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# apt_install ARG...: onto the host.
apt_install() {
	as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get -q -y -o DPkg::Lock::Timeout=600 --no-install-recommends install "$@"
}

# install_packages NAME...: onto a Debian 12 host.
install_packages() (
	apt_state=$(mktemp -d)
	trap 'rm -rf "$apt_state"' EXIT
	cd "$apt_state" || exit
	if [[ ${DEBIAN_MIRROR-} ]]; then
		private_apt_update deb "$SUITE" "$SUITE-security"
		apt_install -o Dir::Etc::SourceList="$apt_state/apt/sources.list" -o Dir::Etc::SourceParts=- \
			-o Dir::State::Lists="$apt_state/apt/lists" "$@"
	else
		from_mirror as_root apt-get -q update
		apt_install "$@"
	fi
)

# need_packages NAME...: installs those that a Debian 12 host lacks. See also need_debian.
need_packages() {
	local installed package missing=()

	for package; do
		[[ " ${PACKAGES[*]} " == *" $package "* ]] ||
			die "the build root would lack $package: add it to PACKAGES in $BOARD/lib/packages.sh"
	done
	need_debian
	installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
	for package; do
		grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
	done
	((${#missing[@]})) || return 0

	! in_build_root || die "this shell's build root lacks ${missing[*]}: run 'make shell' anew"
	say "installing ${missing[*]}"
	install_packages "${missing[@]}" >&2 </dev/null
}
