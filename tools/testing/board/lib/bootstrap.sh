# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Makes the build root: a Debian 12 in the cache, for hosts that run another Linux.

# The program or file that the host needs, and its packages in Debian and in Fedora.
HOST_TOOLS=(
	'mmdebstrap mmdebstrap mmdebstrap'
	'bwrap bubblewrap bubblewrap'
	'newuidmap uidmap shadow-utils'
	"$KEYRING debian-archive-keyring debian-keyring"
)

# Prints the rows of HOST_TOOLS that the host lacks.
missing_host_tools() {
	local row

	for row in "${HOST_TOOLS[@]}"; do
		[[ $row == /* && -e ${row%% *} ]] || command -v "${row%% *}" >/dev/null || echo "$row"
	done
}

# install_host_tools COLUMN COMMAND...: gives it the missing packages from that column of HOST_TOOLS.
install_host_tools() {
	local names

	mapfile -t names < <(missing_host_tools | cut -d ' ' -f "$1")
	say "installing ${names[*]}, to make and enter a Debian 12 build root"
	"${@:2}" "${names[@]}" >&2 </dev/null
}

update_and_install() {
	as_root apt-get -q update
	apt_install "$@"
}

need_host_tools() {
	local missing

	[[ $(missing_host_tools) ]] || return 0
	case $(os_release ID ID_LIKE) in
	*debian* | *ubuntu*) install_host_tools 2 update_and_install ;;
	*fedora*) install_host_tools 3 as_root dnf -y install ;;
	esac || true
	missing=$(missing_host_tools | awk '{ print "  " $1 " (in Debian, the package " $2 ")" }')
	[[ -z $missing ]] ||
		die "a host other than Debian 12 needs these for a build root. Install them, and try again:
$missing"
}

# host_mirror LABEL: the host's own source with that label of Debian's, if it has one.
host_mirror() {
	# shellcheck disable=SC2016 # apt's own field syntax
	apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Label: $1" |
		awk '/^https?:/ && !found++'
}

# Prints the build root's sources.list, or nothing to leave the choice to mmdebstrap.
build_root_sources() {
	local main=${DEBIAN_MIRROR-} security=

	[[ $main ]] || main=$(host_mirror Debian) security=$(host_mirror Debian-Security)
	[[ $main ]] || return 0
	echo "deb $main $SUITE main"
	echo "deb ${security:-${main%/}-security} $SUITE-security main"
}

# Through tar, so that the user owns every file and can delete the cache. mmdebstrap's own copy
# has other owners, so it stays out of the cache, and it is too large for a /tmp in memory.
unpack_new_root() {
	local sources sudo=()

	mapfile -t sources < <(build_root_sources)
	if ! mmdebstrap --unshare-helper true; then
		say "using sudo to make the build root, because this host gives you no user namespace" \
			"with the IDs of /etc/subuid" 2>&3
		sudo=(sudo '--preserve-env=http_proxy,https_proxy,no_proxy')
	fi
	# mmdebstrap hands its own descriptors to dash, which takes none above 9.
	"${sudo[@]}" 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&- \
		env TMPDIR=/var/tmp mmdebstrap --verbose --mode=unshare --variant=apt \
		--keyring="$KEYRING" --include="${PACKAGES[*]}" \
		--dpkgopt='path-exclude=/usr/share/'{doc,locale,man}'/*' "$SUITE" - "${sources[@]}" |
		tar -x --no-same-owner --exclude=./dev -C root
}

bootstrap() {
	mkdir root
	from_mirror unpack_new_root
	getent passwd "$EUID" >>root/etc/passwd || true
	getent group "$(id -g)" >>root/etc/group || true
	touch root/etc/{hosts,resolv.conf}
}

# A directory with "root".
build_root() {
	cached build-root "${PACKAGES[*]} $(declare -f unpack_new_root)" bootstrap 3>&2
}
