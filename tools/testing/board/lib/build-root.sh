# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Everything is built with Debian 12's tools. On another host, a script starts again inside the
# build root, where /usr and /etc are Debian 12's and all other files are the host's.

INVOCATION=(bash "$0" "$@")

# os_release NAME...: prints the values of these fields.
os_release() (
	values=()
	# shellcheck source=/dev/null
	. "${OS_RELEASE:-/etc/os-release}"
	for name; do
		values+=("${!name-}")
	done
	echo "${values[*]}"
)

on_debian_12() {
	[[ $(os_release ID VERSION_ID) == 'debian 12' ]]
}

in_build_root() {
	[[ ${PXA_PMU_IN_BUILD_ROOT-} ]]
}

# On another host this does not return, so call it before the script has changed anything.
need_debian() {
	on_debian_12 || enter_build_root "${INVOCATION[@]}"
}

# build_root_mounts ROOT: prints bwrap's options, each ended by a null byte.
build_root_mounts() {
	local root=$1 path

	for path in /*; do
		[[ $path =~ ^/(bin|etc|lib(x?32|64)?|sbin|usr)$ ]] ||
			printf '%s\0' --dev-bind-try "$path" "$path"
	done
	for path in "$root"/{bin,lib*,sbin}; do
		printf '%s\0' --symlink "usr/${path##*/}" "/${path##*/}"
	done
	for path in /etc /usr /var/lib/dpkg; do
		printf '%s\0' --ro-bind "$root$path" "$path"
	done
	for path in /etc/{hosts,resolv.conf}; do
		printf '%s\0' --ro-bind-try "$path" "$path"
	done
	# The user may work in a place such as /usr/src, where Debian 12 has nothing to hide.
	for path in "$TOP" "$CACHE" "$(pwd -P)"; do
		[[ $path == /@(etc|usr)/* ]] || continue
		mkdir -p "$root$path"
		[[ $(find "$root$path" ! -type d -print -quit) ]] || printf '%s\0' --bind "$path" "$path"
	done
}

# enter_build_root COMMAND...: replaces this process, and runs the command as the same user.
enter_build_root() {
	local built mounts refusal saved sudo=() as_user=()

	need_host_tools
	if ! refusal=$(bwrap --dev-bind / / true 2>&1); then
		((EUID == 0)) || say "using sudo to enter the build root, because this host keeps user" \
			"namespaces from ordinary users. The work still runs as you."
		as_root bwrap --dev-bind / / true ||
			die "cannot enter a build root here ($refusal). A container must itself be Debian 12."
		sudo=(sudo)
	fi
	built=$(build_root)
	mapfile -d '' mounts < <(build_root_mounts "$built/root")

	if ((${#sudo[@]})); then
		# sudo drops the environment, and would log it if it were among the arguments.
		saved=$(mktemp)
		env -0 >"$saved"
		# shellcheck disable=SC2016 # for the inner shell
		as_user=(--reuid "$EUID" --regid "$(id -g)" --groups "$(id -G | tr ' ' ,)" --inh-caps -all
			/bin/bash -c 'mapfile -d "" all <"$0"; rm "$0"; exec env -i "${all[@]}" "$@"' "$saved")
	fi
	# bwrap passes no signal on, and its --die-with-parent would leave no time to clean up.
	exec "${sudo[@]}" bwrap "${mounts[@]}" --chdir "$(pwd -P)" \
		/usr/bin/setpriv --pdeathsig TERM "${as_user[@]}" \
		/usr/bin/env -u LD_LIBRARY_PATH -u LD_PRELOAD -u OS_RELEASE PATH=/usr/bin:/usr/sbin \
		LC_ALL=C.UTF-8 PXA_PMU_IN_BUILD_ROOT=1 "$@"
}
