# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's packages: tools for the host, and sources through a private apt state.

SUITE=bookworm
BACKPORTS=trixie-backports
KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

need_debian() {
	local host

	# shellcheck source=/dev/null
	host=$(. "${OS_RELEASE:-/etc/os-release}" && echo "${ID-} ${VERSION_ID-}") || host=unknown
	[[ $host != 'debian 12' ]] || return 0
	die "this needs Debian 12, but the host is '$host'. Nothing was installed.
A Debian 12 container will do. In the checkout, run:
  docker run --rm -it -v \"\$PWD\":/src -v pxa_pmu:/root/.cache -w /src debian:12 \\
    sh -c 'apt-get update && apt-get install -y make && make demo && bash'"
}

# need_packages NAME...: installs those that the host lacks.
need_packages() {
	local installed package missing=() sudo=()

	command -v dpkg-query >/dev/null || need_debian
	installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
	for package; do
		grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
	done
	((${#missing[@]})) || return 0

	need_debian
	((EUID == 0)) || sudo=(sudo)
	say "installing ${missing[*]}"
	{
		"${sudo[@]}" apt-get -q update
		"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
			apt-get -q -y -o DPkg::Lock::Timeout=600 --no-install-recommends install "${missing[@]}"
	} >&2 </dev/null
}

# mirror SUITE: where the host's apt gets that suite.
mirror() {
	# shellcheck disable=SC2016 # apt's own field syntax
	apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
		awk -v suite="$1" '$1 == suite && !found++ { print $2 } END { exit !found }' ||
		die "the host's apt sources have no $1 entry"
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
	private_apt --error-on=any update
}
