# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # the measured shell expands them
# The measured command, signals, and where the report goes.

# What the command can see of how it was started.
cat_surroundings='grep -E "^Sig(Blk|Ign)" /proc/self/status; ls /proc/self/fd; ulimit -n
	env | grep -v ^_=; printf "<%s>" "$0" "$@"; cat; echo nine >&9; exit 42'

# started_by [COMMAND...]
started_by() {
	ulimit -Sn 200
	echo input | env --ignore-signal=HUP,CHLD --block-signal=USR1 LC_ALL=de_DE.UTF-8 "$@" \
		dash -c "$cat_surroundings" 'a b' '' '$(x)' -M 9>&1 2>&- || echo "status $?"
	env --ignore-signal=HUP,CHLD --block-signal=USR1 "$@" grep -E '^Sig(Blk|Ign)' /proc/self/status
}

the_command_is_untouched() {
	started_by >expected
	started_by pxa-stat -M ipc -o report >seen
	diff expected seen
	has '^status 42' seen
	has '^ipc ' report
}

statuses_are_a_shell_s() {
	mkdir bin
	echo 'exit 7' >bin/true
	exits 126 pxa-stat bin/true
	has 'bin/true: Permission denied' out
	chmod +x bin/true
	PATH=$PWD/bin:$PATH exits 7 pxa-stat -M ipc true
	exits 137 pxa-stat -M ipc -I 100 -- sh -c 'kill -KILL $$'
	exits 127 pxa-stat --csv no-such-program
	same 'pxa-stat: no-such-program: command not found' "$(cat out)"
}

# signal_while_running SIGNAL STATUS OPTION...
signal_while_running() {
	local status=0

	rm -f started
	env --default-signal pxa-stat -M ipc "${@:3}" sh -c 'touch started; exec sleep 600' 2>out &
	wait_until test -e started
	kill -"$1" $!
	wait $! || status=$?
	same "$2" "$status"
	has '^ipc +1.00' out
}

signals_end_the_command_and_still_report() {
	signal_while_running TERM 143
	signal_while_running HUP 129
	signal_while_running INT 130 -r 5
	has 'stopped after 1 of 5 runs' out
	same 'out started' "$(echo *)"
}

a_stalled_reader_does_not_hold_up_a_signal() {
	local status=0

	mkfifo pipe
	exec 3<>pipe
	timeout 0.2 cat /dev/zero >pipe || true
	pxa-stat -M ipc -o pipe touch ran &
	wait_until test -e ran
	kill $!
	timeout 60 tail --pid=$! -f /dev/null || { kill -KILL $!; fail "it went on waiting"; }
	wait $! || status=$?
	same 143 "$status"
}

without_a_command() {
	local target

	pxa-stat -a -I 10 --csv -M ipc -o out &
	wait_until grep -qs ipc out
	kill -INT $!
	wait $!

	sleep 600 &
	target=$!
	rm out
	pxa-stat -p $target -I 10 --json -M branch_stall -o out &
	wait_until test -s out
	kill $target
	wait $!
	same "perf record -e branch_mispredicted -p $target" "$(json 'r["causes"][0]["next"]')"
	wait $target || true
	refused 125 "there is no process $target" -p $target
}

# It ends when all have ended. pidof's spaces do as well as commas, and an ID counts once.
several_processes() {
	local first second lines

	sleep 600 &
	first=$!
	sleep 600 &
	second=$!
	pxa-stat -p "$first, $second" -p $first -I 10 --json -M branch_stall -o out &
	wait_until test -s out
	kill $second
	wait $second || true
	lines=$(wc -l <out)
	wait_until awk "END { exit NR < $lines + 3 }" out
	kill $first
	wait $!
	same "perf record -e branch_mispredicted -p $first,$second" "$(json 'r["causes"][0]["next"]')"
}

# This shell has a child, a grandchild, and pxa-stat with its command, which are not its work.
descendants() {
	local me=$BASHPID child

	sh -c 'sleep 600 & echo $! >grandchild; wait' &
	child=$!
	wait_until test -s grandchild
	exits 0 pxa-stat -p $me --json -M branch_stall true
	same 2 "$(json 'r["unwatched_children"]')"
	exits 0 pxa-stat -p $me --children --json -M branch_stall true
	kill "$(<grandchild)"
	has "\"perf record -e branch_mispredicted -p $me,$child,$(<grandchild) -- true\"" out
}

too_many_threads_for_the_memory() {
	fake free_kib 20
	refused 125 'threads of -p need 1 MiB .* use -a' -p $$
}

every_run_reads_the_whole_input() {
	printf 'skipped\nread\n' >input
	{ read -r; pxa-stat -r 3 -M ipc -o report cat; } <input >seen
	same 'read read read' "$(xargs <seen)"
}

a_lost_report_is_an_error() {
	local status=0

	exits 125 pxa-stat -o /dev/full true
	has 'cannot write /dev/full: No space left' out
	refused 125 'cannot write no/directory' -o no/directory
	exits 125 sh -c 'pxa-stat true 2>/dev/full'
	exits 125 sh -c 'pxa-stat true 2>&-'
	exits 125 sh -c 'pxa-stat --list >/dev/full'
	pxa-stat -a -I 10 -o /dev/stdout 2>out | true || status=$?
	same 125 "$status"
	has 'Broken pipe' out
}

o_loses_nothing() {
	seq 1000 >report
	exits 127 pxa-stat -o report no-such-program
	same 1000 "$(wc -l <report)"
	exits 127 pxa-stat -o new no-such-program
	[[ ! -e new ]]
	exits 0 pxa-stat -o report --csv -M ipc true
	same 2 "$(wc -l <report)"
	same '' "$(cat out)"
	exits 0 pxa-stat -o /dev/stdout --csv -M ipc echo first
	same 'first group basic' "$(cut -d, -f 1 out | xargs)"
}

CASES+=(
	the_command_is_untouched statuses_are_a_shell_s signals_end_the_command_and_still_report
	a_stalled_reader_does_not_hold_up_a_signal without_a_command too_many_threads_for_the_memory
	every_run_reads_the_whole_input a_lost_report_is_an_error o_loses_nothing several_processes
	descendants
)
