# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# For the tests of hosts and mirrors, which use its variables.

# shellcheck source=tools/testing/host/lib.sh
. "${BASH_SOURCE[0]%/*}/../lib.sh"

HAS_MOVED="probably moved to Debian's archive: set DEBIAN_MIRROR"

# Serves ./mirror until the case ends, and logs to ./requests. Sets MOCK to the URL of its "debian".
start_mock_mirror() {
	local port

	mkdir -p mirror/debian
	exec 4< <(exec python3 -u -m http.server --bind 127.0.0.1 --directory mirror 0 2>requests)
	# shellcheck disable=SC2064 # the server's ID is known now
	trap "kill $!" EXIT
	read -r -u 4 _ _ _ _ _ port _
	MOCK=http://127.0.0.1:$port/debian
	export no_proxy=127.0.0.1
}
