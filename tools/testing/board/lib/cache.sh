# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# A cache of build results outside the checkout, each keyed by its inputs.

CACHE=$(realpath -m "${PXA_PMU_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pxa_pmu}")

say() {
	printf 'board: %s\n' "$*" >&2
}

die() {
	say "$@"
	exit 2
}

# digest PATH...: a hash of the files' names and contents, for paths under $TOP.
digest() {
	(cd "$TOP" && source_files "$@" | xargs -0 sha256sum | sha256sum)
}

# Leaves out what an in-place "make" drops beside the sources.
source_files() {
	find "$@" -type f ! -name '.*' ! -name '*.o' ! -name '*.pyc' -print0 | LC_ALL=C sort -z
}

report_progress() {
	local title=$1 log=$2 start=$SECONDS

	while sleep 20 >/dev/null 2>&1; do
		say "  $title, $((SECONDS - start)) s: $(tail -n 1 "$log" | tr -s ' ' | cut -c 1-60)"
	done
}

# cached NAME INPUTS RECIPE [ARG...]
#
# Prints the directory in which "RECIPE ARG..." has run. The key covers the recipe's
# text, its arguments and INPUTS. The stamp comes last, so a directory without one
# was interrupted and starts again.
cached() {
	local name=$1 inputs=$2 dir
	shift 2

	dir=$CACHE/$name-$({ declare -f "$1"; echo "$inputs" "$@"; } | sha256sum | cut -c 1-12)
	if [[ ! -e $dir/.complete ]]; then
		mkdir -p "$CACHE"
		{
			flock 9
			[[ -e $dir/.complete ]] || run_recipe "$name" "$dir" "$@"
		} 9>"$dir.lock"
	fi
	echo "$dir"
}

# side_by_side 'BUILDER ARG...'...: one build uses the core that another leaves idle.
side_by_side() {
	local builder pid pids=() status=0

	for builder; do
		$builder >/dev/null &
		pids+=($!)
	done
	for pid in "${pids[@]}"; do
		wait "$pid" || status=$?
	done
	return "$status"
}

run_recipe() {
	local name=$1 dir=$2 start=$SECONDS reporter status
	shift 2

	say "building $name"
	rm -rf "$dir"
	mkdir "$dir"
	report_progress "$name" "$dir.log" >/dev/null 9>&- &
	reporter=$!
	# Not "recipe || ...", which would switch errexit off inside the recipe.
	set +e
	(set -e; cd "$dir"; "$@") >"$dir.log" 2>&1 </dev/null
	status=$?
	set -e
	# The reporter is gone only after Ctrl-C, which a recipe may have taken for a failure.
	kill "$reporter" 2>/dev/null || exit 130
	if ((status)); then
		tail -n 40 "$dir.log" >&2
		die "building $name failed; the whole log is $dir.log"
	fi
	touch "$dir/.complete"
	say "built $name in $((SECONDS - start)) s"
}
