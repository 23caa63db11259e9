# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's mirrors, and fetching from them through a private apt state.

SUITE=bookworm
BACKPORTS=trixie-backports
KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

# mirror SUITE: $DEBIAN_MIRROR, or else where the host's apt gets that suite.
mirror() {
	if [[ ${DEBIAN_MIRROR-} ]]; then
		# Debian keeps the security updates beside the rest, as debian-security.
		[[ $1 == *-security ]] && echo "${DEBIAN_MIRROR%/}-security" || echo "$DEBIAN_MIRROR"
		return
	fi
	# shellcheck disable=SC2016 # apt's own field syntax
	apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
		awk -v suite="$1" '$1 == suite && !found++ { print $2 } END { exit !found }' ||
		die "apt's sources have no $1 entry: add one, or set DEBIAN_MIRROR"
}

release_has_moved() {
	die "the mirror lacks Debian 12, its security updates or its armel packages. The release has" \
		"probably moved to Debian's archive: set DEBIAN_MIRROR to the archive's URL, which ends" \
		"in /debian."
}

# from_mirror COMMAND...: explains a failure that comes from a missing file. Writes ./fetch.log.
from_mirror() {
	local status=0

	"$@" 2>&1 | tee fetch.log || status=$?
	((status == 0)) || ! grep -qE ' 404  |File not found - ' fetch.log || release_has_moved
	rm fetch.log
	return "$status"
}

# private_apt ARG...: apt-get on the state in ./apt, which leaves the host's alone.
# apt would put a lock beside the status file, in /dev, where only root can write.
private_apt() {
	apt-get -q -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=- \
		-o Dir::State="$PWD/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD/apt" \
		-o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1 "$@"
}

use_armel_packages() {
	echo 'APT::Architecture "armel"; APT::Architectures "armel";' >armel.conf
	export APT_CONFIG=$PWD/armel.conf
}

# private_apt_update deb|deb-src SUITE...
private_apt_update() {
	local type=$1 suite uri
	shift

	mkdir -p apt/lists/partial apt/archives/partial
	for suite; do
		uri=$(mirror "${suite/$BACKPORTS/$SUITE}")
		echo "$type [signed-by=$KEYRING] $uri $suite main"
	done >apt/sources.list
	from_mirror private_apt --error-on=any update || return
	# apt passes silently over an architecture that the release does not list.
	# shellcheck disable=SC2016 # apt's own field syntax
	private_apt indextargets --format '$(METAKEY)' | grep -v binary-all |
		grep -E '/(Packages|Sources)$' >/dev/null || release_has_moved
}
