#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Other hosts and other mirrors, with mocks. debian-13.sh makes a real build root.

# shellcheck source=tools/testing/host/hosts/lib.sh
. "$(dirname "$0")/hosts/lib.sh"

# as_host ID [ID_LIKE]
as_host() {
	printf 'ID=%s\nID_LIKE="%s"\nVERSION_ID=99\n' "$1" "${2-}" >os-release
	export OS_RELEASE=$PWD/os-release PXA_PMU_CACHE=$PWD/cache
}

# A copy of the project on another host, in which entering the build root only prints the command.
on_another_host() {
	mkdir project
	(cd project && copy_sources Makefile "${MODULE_SOURCES[@]}" tools)
	echo 'enter_build_root() { exec echo "entered: $*"; }' \
		>>project/tools/testing/board/lib/build-root.sh
	as_host ubuntu debian
}

every_target_enters_the_build_root() {
	local target

	on_another_host
	find project | sort >before
	for target in demo shell test test-one lint soak perf deb kit docs bench mutants; do
		exits 0 make -s -C project $target MINUTES=1
		has '^entered: bash tools/' out
		same 1 "$(wc -l <out)"
	done
	exits 0 project/tools/testing/board/run --seed 3 -- 'a b'
	same 'entered: bash project/tools/testing/board/run --seed 3 -- a b' "$(<out)"
	find project | sort | diff before -
	[[ ! -e cache ]]
}

a_mistake_is_named_before_the_build_root_is_made() {
	on_another_host
	exits 2 project/tools/testing/board/run --copy missing
	exits 2 project/tools/testing/lanes main no-such-lane
	PXA_PMU_CACHE="$PWD/my cache" exits 2 make -C project demo
	has 'a path with no space' out
}

only_debians_static_tool_is_built_in_the_build_root() {
	local kdir

	kdir=$(board_kernel 6.12 plain)
	on_another_host
	with_a_stand_in_tool true
	exits 0 make -C project pxa-stat CROSS_COMPILE="$CROSS" STATIC=1
	has '^entered: ' out

	mkdir libc
	touch libc/stdio.h
	{
		make -C project KDIR="$kdir" CROSS_COMPILE="$CROSS" DESTDIR="$PWD/root" install
		make -C project pxa-stat CROSS_COMPILE="$CROSS" STATIC=1 LIBDW_LIBS=
		make -C project pxa-stat CROSS_COMPILE="$CROSS" STATIC=1 CFLAGS="-isystem $PWD/libc"
		make -C project pxa-stat CROSS_COMPILE="/usr/bin/$CROSS" STATIC=1
		make -C project pxa-stat CROSS_COMPILE="$CROSS" STATIC=1 CC="${CROSS}gcc"
	} >out
	lacks '^entered: ' out
	[[ -e project/pxa_pmu.ko && ! -e cache ]]
}

# host_tools_on ID [ID_LIKE]: of three tools, one is there, and the package manager brings another.
host_tools_on() (
	as_host "$@"
	rm -f keys installed
	touch installed
	HOST_TOOLS=('sh deb-0 rpm-0' "$PWD/keys deb-1 rpm-1" 'no-such-tool deb-2 rpm-2')
	# shellcheck disable=SC2317 # need_host_tools calls it
	as_root() { echo "$*" >>installed; touch keys; }
	need_host_tools
)

missing_host_tools_are_installed_or_named() {
	exits 2 host_tools_on linuxmint 'ubuntu debian'
	has 'apt-get .* install deb-1 deb-2$' installed
	same '  no-such-tool (in Debian, the package deb-2)' "$(grep '^  ' out)"
	exits 2 host_tools_on fedora
	same 'dnf -y install rpm-1 rpm-2' "$(<installed)"
	exits 2 host_tools_on arch
	same '' "$(<installed)"
	same 2 "$(grep -cE '^  (/.*/keys|no-such-tool) ' out)"
}

# shellcheck disable=SC2317 # enter_build_root calls them
a_container_gets_no_build_root() {
	CACHE=$PWD/cache HOST_TOOLS=()
	bwrap() { echo 'no namespace' >&2; false; }
	as_root() { "$@"; }
	exits 2 eval '(enter_build_root true)'
	has 'cannot enter a build root here \(no namespace\).* must itself be Debian 12' out
	[[ ! -e cache ]]
}

a_package_that_the_build_root_would_lack_is_refused() {
	local names

	exits 2 eval '(need_packages make cowsay)'
	has 'would lack cowsay: add it to PACKAGES' out

	# The lanes of "make test-full" would find these too, but an hour later.
	cd "$TOP" || exit
	names=$(project_files -size +0 ! -name hosts.sh | xargs sed -nE \
		's/^\s*(need_packages|pc\$ sudo apt-get install) ([a-z0-9 +.-]+)$/\2/p' | xargs -n 1)
	has '^lintian$' <(echo "$names")
	same '' "$(grep -vxFf <(printf '%s\n' "${PACKAGES[@]}") <<<"$names")"
}

# host_sources 'ORIGIN LABEL URL SUITE'...: what apt would hold after an update from these.
host_sources() {
	local source origin label url suite list

	mkdir -p lists
	for source; do
		read -r origin label url suite <<<"$source"
		echo "deb [trusted=yes] http://$url $suite main"
		list=lists/${url//\//_}_dists_$suite
		printf 'Origin: %s\nLabel: %s\n' "$origin" "$label" >"${list}_Release"
		touch "${list}_main_binary-$(dpkg --print-architecture)_Packages"
	done >sources.list
	printf 'Dir::%s "%s";\n' Etc::SourceList "$PWD/sources.list" Etc::SourceParts - \
		State::Lists "$PWD/lists" Cache "$PWD" >apt.conf
	export APT_CONFIG=$PWD/apt.conf
}

the_build_root_takes_the_hosts_debian_mirror() {
	unset DEBIAN_MIRROR
	host_sources 'Vendor Vendor vendor.invalid/apt trixie' 'Debian Debian near.invalid/debian trixie' \
		'Debian Debian-Security safe.invalid/updates trixie-security'
	same 'deb http://near.invalid/debian/ bookworm main
deb http://safe.invalid/updates/ bookworm-security main' "$(build_root_sources)"
	same 'deb http://mine.invalid/debian/ bookworm main
deb http://mine.invalid/debian-security bookworm-security main' \
		"$(DEBIAN_MIRROR=http://mine.invalid/debian/ build_root_sources)"
	host_sources 'Ubuntu Ubuntu near.invalid/ubuntu noble'
	same '' "$(build_root_sources)"
}

# fetch_from_mock BUILDER...: with an empty cache.
fetch_from_mock() (
	CACHE=$PWD/cache DEBIAN_MIRROR=$MOCK
	"$@"
)

a_mirror_without_debian_12() {
	local builder

	start_mock_mirror
	for builder in armel_libdw debian_root qemu 'linux_source 6.12' 'install_packages make'; do
		# shellcheck disable=SC2086 # a builder may have an argument
		exits 2 fetch_from_mock $builder
		has "$HAS_MOVED" out
	done
	MOCK=file://$PWD/mirror/debian exits 2 fetch_from_mock armel_libdw
	has "$HAS_MOVED" out
	has 'GET /debian/dists/bookworm/InRelease' requests
	has 'GET /debian-security/dists/bookworm-security/InRelease' requests
}

# mock_release ARCHITECTURES: signed, with a list of one package for each.
mock_release() {
	local release=mirror/debian/dists/$SUITE architecture list

	{
		printf 'Codename: %s\nDate: %s\nArchitectures: %s\nComponents: main\nSHA256:\n' \
			"$SUITE" "$(date -Ru)" "$1"
		for architecture in $1; do
			list=main/binary-$architecture/Packages
			install -D <(echo Package: mock) "$release/$list"
			echo " $(sha256sum <"$release/$list" | cut -d ' ' -f 1) $(wc -c <"$release/$list") $list"
		done
	} >Release
	sqop inline-sign --as clearsigned key <Release >"$release/InRelease"
	rm -rf apt
}

a_mirror_without_armel() {
	need_packages sqop
	sqop generate-key mock >key
	KEYRING=$PWD/mock.gpg
	sqop extract-cert --no-armor <key >"$KEYRING"
	start_mock_mirror
	use_armel_packages

	mock_release 'all amd64 armel'
	exits 0 fetch_from_mock private_apt_update deb "$SUITE"
	rm -r apt mirror/debian/dists/*/main/binary-armel
	exits 2 fetch_from_mock private_apt_update deb "$SUITE"
	has "$HAS_MOVED" out
	mock_release 'all amd64'
	exits 2 fetch_from_mock private_apt_update deb "$SUITE"
	has "$HAS_MOVED" out

	# A damaged release file must not be mistaken for a suite that has moved to the archive.
	rm -r apt
	echo damaged >"mirror/debian/dists/$SUITE/InRelease"
	exits 100 fetch_from_mock private_apt_update deb "$SUITE"
}

run_cases every_target_enters_the_build_root a_mistake_is_named_before_the_build_root_is_made \
	only_debians_static_tool_is_built_in_the_build_root missing_host_tools_are_installed_or_named \
	a_package_that_the_build_root_would_lack_is_refused the_build_root_takes_the_hosts_debian_mirror \
	a_container_gets_no_build_root a_mirror_without_debian_12 a_mirror_without_armel
