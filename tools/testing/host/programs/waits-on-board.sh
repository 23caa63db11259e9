# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # the measured shell expands them
# On the board, after on-board.sh: waits, processes and comparisons. judge_waits.py judges them.

# timed NAME ARGUMENT...: keeps what the program prints, which is how long it waited.
timed() {
	local name="$1"
	shift

	pxa-stat --json -o "reports/$name" "$@" >"reports/$name.waited"
}

waits() {
	local name

	for name in sleep_often bystander parent bursts; do
		timed $name ./waits $name
	done
	touch file
	mkfifo held
	./waits hold_lock file >held &
	cat held >/dev/null
	timed lock ./waits lock file
	./waits slow_writer | timed reader ./waits reader
	pxa-stat --json -o reports/writer ./waits writer 2>reports/writer.waited | ./waits slow_reader
	timed script --folded reports/script.folded sh -c 'seq 20000 | sort | md5sum >/dev/null
		for i in 1 2 3 4; do ./waits parent; done'
	# Without random addresses, a stack ends where user space does. The kernel must not warn.
	echo 0 >/proc/sys/kernel/randomize_va_space
	report top_of_memory env -i sh -c 'for i in 1 2 3 4 5; do ./waits steady 99 | cat; sleep 0.01; done'
	echo 2 >/proc/sys/kernel/randomize_va_space
	in_text sleep_often ./waits sleep_often
	as_nobody 'pxa-stat --json -o reports/user ./waits sleep_often >reports/user.waited
		pxa-stat -o reports/user.txt ./waits sleep_often
		ulimit -l 0; pxa-stat sleep 0.1 2>reports/no_ring.txt'
}

# The scheduler gives each busy program an equal part of the CPU.
the_cpu() {
	local first

	./waits steady 4000000 &
	first=$!
	report hog ./waits steady 200000
	./waits steady 4000000 &
	report hogs ./waits steady 200000
	kill $first $!
	report ping_pong ./waits ping_pong
	report teardown ./waits teardown
	report teardowns sh -c './waits teardown; ./waits teardown; true'
	(sleep 0.15; killall -STOP waits; sleep 0.5; killall -CONT waits) &
	report stopped ./waits steady 200000
}

# One wait spans several intervals. The parent stops after its child, and gets none of it.
intervals() {
	pxa-stat -I 100 -o reports/intervals.txt sh -c './waits sleep_often; sleep 0.5; ./waits compute' \
		>reports/intervals.waited
	report intervals -I 100 sh -c 'sleep 0.55; true'
}

running_processes() {
	local first

	./waits server &
	first=$!
	./waits server &
	sleep 0.05
	report master -p $first sleep 0.1
	in_text master -p $first sleep 0.1
	report workers -p $first --children sleep 1
	report both -p $first,$! --children sleep 0.2
	kill $first $!
	./waits bystander >/dev/null &
	sleep 0.05
	report attached -p $! sleep 0.3
	wait $!
}

# The two programs do the same number of rounds in all, but the second in ten processes.
several_programs() {
	local script='./one steady 40000; for i in 0 1 2 3 4 5 6 7 8 9; do ./ten steady 4000; done'

	cp waits one
	cp waits ten
	report script -r 3 sh -c "$script"
	report board -a sh -c "$script; sleep 0.5" >/dev/null
	in_text script sh -c "$script"
}

page_faults() {
	insmod loop.ko
	head -c 4096000 /dev/zero >disk
	losetup /dev/loop0 disk
	report faults ./waits faults /dev/loop0
}

# Debian's nginx with two workers. The client is on the same board, so it takes part of the CPU.
nginx_under_load() {
	local master

	./serve
	master=$(cat /run/nginx.pid)
	ab -q -c 4 -t 60 -n 1000000 -H 'Accept-Encoding: gzip' http://127.0.0.1:8080/ >/dev/null &
	in_text master -p "$master" sleep 0.2
	in_text nginx -p "$master" --children --html reports/nginx.html sleep 2
	report nginx -p "$master" --children sleep 1
	report board -a sleep 1
	kill $!
	sleep 0.1
	report idle -p "$master" --children sh -c 'for i in 1 2 3 4 5; do
		sleep 0.1; wget -q -O /dev/null http://127.0.0.1:8080/; done'
}

# compared NAME RUNS 'BEFORE' 'AFTER' [OPTION]...
compared() {
	# shellcheck disable=SC2086 # several words
	{
		pxa-stat -r "$2" -M cycles --csv -o before.csv $3 2>/dev/null
		report "$1" -r "$2" --baseline before.csv $4 2>/dev/null
	}
}

comparisons() {
	local pair

	for pair in $(seq 200); do
		compared "equal$pair" 5 './waits noisy 1000' './waits noisy 1000'
	done
	compared slower 300 './waits noisy 5000' './waits noisy 5250'
	compared cold 5 './waits cold 1000' './waits cold 2000'
	rm warm
	compared warm 5 '--warmup 1 ./waits cold 1000' './waits cold 2000'
}
