// SPDX-License-Identifier: GPL-2.0
/* Starts the counters and the command together, and waits for the end. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "run.h"
#include "signals.h"

enum { SIGNALS, PROCESS_END, NR_WAKERS };

static struct pollfd wakers[NR_WAKERS] = { { -1, POLLIN, 0 }, { -1, POLLIN, 0 } };

static uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

static int watch_process(pid_t pid)
{
	int fd = syscall(SYS_pidfd_open, pid, 0);

	if (fd < 0 && errno == ESRCH)
		errx(EXIT_TROUBLE, "there is no process %d", pid);
	if (fd < 0 && (errno == EINVAL || errno == ENOENT))
		errx(EXIT_TROUBLE, "%d is a thread; give -p the ID of its process", pid);
	if (fd < 0)
		err(EXIT_TROUBLE, "cannot watch process %d", pid);
	return fd;
}

void run_set_up(const struct options *options)
{
	command_note_surroundings();
	wakers[SIGNALS].fd = signals_hold(options->command);
	if (options->pid)
		wakers[PROCESS_END].fd = watch_process(options->pid);
}

bool run_start(struct run *run)
{
	const struct options *options = run->options;

	if (options->command)
		command_prepare(&run->command, options->command);
	if (options->pid)
		counters_open_on_process(&run->counters, options->pid);
	else if (options->system_wide)
		counters_open_on_system(&run->counters);
	else
		counters_open_on_child(&run->counters, run->command.pid);

	run->stop_signal = signals_take(0);
	if (run->stop_signal) {
		if (options->command)
			command_cancel(&run->command);
		run->status = EXIT_SIGNAL + run->stop_signal;
		return false;
	}

	run->tasks_before = tasks_started();
	counters_enable(&run->counters, true);
	run->start_ns = now_ns();
	if (options->command)
		command_start(&run->command);
	return true;
}

static void sleep_until(const struct run *run, uint64_t deadline_ns)
{
	uint64_t elapsed = now_ns() - run->start_ns;
	uint64_t left = deadline_ns > elapsed ? deadline_ns - elapsed : 0;
	struct timespec timeout = { left / NSEC_PER_SEC, left % NSEC_PER_SEC };
	/* With a command, only its end is the run's end. */
	int nr_wakers = run->options->command ? PROCESS_END : NR_WAKERS;

	if (ppoll(wakers, nr_wakers, deadline_ns == NO_DEADLINE ? NULL : &timeout, NULL) < 0 &&
	    errno != EINTR)
		err(EXIT_TROUBLE, "cannot wait");
}

static bool has_ended(struct run *run)
{
	run->stop_signal = signals_take(run->command.pid) ?: run->stop_signal;
	if (run->options->command)
		return command_has_ended(&run->command, &run->status);

	/* With no command, Ctrl-C is the ordinary way to end. */
	if (run->stop_signal && run->stop_signal != SIGINT)
		run->status = EXIT_SIGNAL + run->stop_signal;
	return run->stop_signal || wakers[PROCESS_END].revents;
}

static void count_new_tasks(struct run *run)
{
	uint64_t started = tasks_started();

	/* The events of -a belong to no task. */
	run->new_tasks = run->options->system_wide ? 0 : started - run->tasks_before;
	run->tasks_before = started;
}

bool run_wait(struct run *run, uint64_t deadline_ns)
{
	bool ended;

	do {
		sleep_until(run, deadline_ns);
		run->elapsed_ns = now_ns() - run->start_ns;
		ended = has_ended(run);
	} while (!ended && run->elapsed_ns < deadline_ns);

	if (ended)
		counters_enable(&run->counters, false);
	count_new_tasks(run);
	return ended;
}
