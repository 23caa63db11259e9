#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # the stand-in's shell expands them
# The build root, for an ordinary user on a new Debian 13. The first case fills its cache.
# STAND_IN names a directory in which to keep that system for another run.

# shellcheck source=tools/testing/host/hosts/lib.sh
. "$(dirname "$0")/hosts/lib.sh"

# as_user [--closed] SCRIPT: in the user's copy of the project.
as_user() {
	! in_build_root || skip "needs root, which the build root lacks"
	# A lane runs in the background, and so ignores SIGINT, which a user's shell would not.
	as_root env --default-signal=INT ${DEBIAN_MIRROR:+"DEBIAN_MIRROR=$DEBIAN_MIRROR"} \
		"$TOP/tools/testing/host/hosts/stand-in" "${@:1:$#-1}" "$STAND_IN" \
		"mkdir -p project; cd project; ${!#}"
}

# The same with a second cache, and a copy whose build root is made in seconds.
with_a_small_root() {
	as_user "${@:1:$#-1}" 'mkdir -p ../small; cp -r Makefile tools ../small; cd ../small
		echo "PACKAGES=(make) BOARD_PACKAGES=(make)" >>tools/testing/board/lib/packages.sh
		export PXA_PMU_CACHE=~/small-cache; rm -rf ~/small-cache
		'"${!#}"
}

the_demo() {
	exits 0 as_user 'make demo'
	has 'or more in count_shades \(histogram.c:27\)' out
	lacks 'using sudo' out
}

one_lane() {
	exits 0 as_user 'tools/testing/lanes main documentation'
	has '^[1-9][0-9]* passed, 0 failed$' out
}

the_shell_has_debian_12s_compiler() {
	exits 0 as_user '! command -v arm-linux-gnueabi-gcc || exit 1
		echo "arm-linux-gnueabi-gcc -o ~/built tools/examples/histogram.c; exit" | make shell'
	as_user 'cat ~/built' >built
	"${CROSS}readelf" -h -p .comment built >header
	has 'Machine: +ARM' header
	has 'GCC: \(Debian 12\.' header
}

the_other_targets() {
	exits 0 as_user 'rm -rf out; make -j2 pxa-stat CROSS_COMPILE=arm-linux-gnueabi- STATIC=1
		make docs deb; ls out/html/index.html out/pxa-pmu-dkms_*.deb out/pxa-stat_*_armel.deb'
	as_user 'cat out/pxa-stat' >pxa-stat
	"${CROSS}nm" pxa-stat >symbols
	has ' T dwarf_begin_elf$' symbols
	has ' T cplus_demangle$' symbols
}

# The build root has an os-release of its own, and neither sudo nor this directory.
any_path_can_be_copied_and_fetched() {
	exits 0 as_user 'here="/usr/local/share/it'\''s mine"; sudo install -d -o user "$here"; cd "$here"
		rm -f all; echo near >near; echo far >/var/tmp/far
		~/project/tools/testing/board/run --copy /etc/os-release --copy /usr/bin/sudo --copy near \
			--copy /var/tmp/far --fetch all -- "cat os-release sudo near far >all"
		cat /etc/os-release /usr/bin/sudo near /var/tmp/far | cmp - all
		stat -c %U all'
	same user "$(tail -n 1 out)"
}

a_killed_run_leaves_nothing() {
	exits 0 as_user 'export TMPDIR=$(mktemp -d)
		tools/testing/board/run -- "echo up; while :; do :; done" >$TMPDIR.out &
		until grep -q up $TMPDIR.out; do kill -0 $!; sleep 1; done
		emulator=$(pgrep -f "qemu-system-arm .*$TMPDIR" | tail -n 1)
		kill $!
		timeout 60 tail -f --pid=$emulator /dev/null
		timeout 60 sh -c "until rmdir $TMPDIR; do sleep 1; done"'
}

closed_user_namespaces() {
	exits 0 as_user --closed '! unshare --user true || exit 1
		rm -f made; tools/testing/board/run --fetch made -- "touch made"; stat -c "%U owns it" made
		MINE="a  b" tools/testing/board/shell sh -c "echo \"\$MINE \$HOME\"; id; cat /proc/self/status"'
	has 'using sudo to enter the build root, because .* user namespaces' out
	has '^user owns it$' out
	has '^a  b /home/user$' out
	has '^uid=1000\(user\) gid=1000\(user\) groups=1000\(user\)$' out
	same 4 "$(grep -cE '^Cap(Inh|Prm|Eff|Amb):.0+$' out)"

	exits 0 with_a_small_root --closed 'tools/testing/board/shell cat /etc/os-release
		rm -r ~/small-cache'
	has 'using sudo to make the build root, because' out
	has '^VERSION_ID="12"' out
}

# As by Ctrl-C, while mmdebstrap installs, and then while its tarball is being unpacked.
an_interrupted_bootstrap_starts_again() {
	exits 0 with_a_small_root 'set -m
		for sign in "grep -qs ^Unpacking ~/small-cache/*.log" "ls ~/small-cache/*/root/etc"; do
			tools/testing/board/shell true &
			until eval "$sign" &>/dev/null; do kill -0 $!; sleep 0.01; done
			kill -INT -$!
			! wait $! || exit 1
			timeout 60 sh -c "while pgrep -g $!; do sleep 1; done"
		done
		tools/testing/board/shell make --version
		rm -r ~/small-cache; find /var/tmp -mindepth 1 ! -user user -printf "left: %p\n"'
	lacks ^left: out
	same 3 "$(grep -c 'building build-root' out)"
	has '^GNU Make 4\.3' out
}

no_bootstrap_from_a_mirror_without_debian_12() {
	start_mock_mirror
	exits 2 with_a_small_root "DEBIAN_MIRROR=$MOCK make demo"
	has "$HAS_MOVED" out
}

the_user_owns_every_file() {
	exits 0 as_user 'ls -d ~/.cache/pxa_pmu/build-root-*/root/usr/bin >/dev/null
		find ~ ! -user user -o -type d ! -perm -u=rwx'
	same '' "$(<out)"
}

need_board
need_packages mmdebstrap
if [[ ! ${STAND_IN-} ]] && ! in_build_root; then
	STAND_IN=$(mktemp -d -p /var/tmp)
	trap 'as_root rm -rf --one-file-system "$STAND_IN"' EXIT
fi
in_build_root || project_files ! -name '*.o' | tar -c -C "$TOP" -T - | as_user 'tar -x'
run_cases the_demo one_lane the_shell_has_debian_12s_compiler the_other_targets \
	any_path_can_be_copied_and_fetched a_killed_run_leaves_nothing closed_user_namespaces \
	an_interrupted_bootstrap_starts_again no_bootstrap_from_a_mirror_without_debian_12 \
	the_user_owns_every_file
