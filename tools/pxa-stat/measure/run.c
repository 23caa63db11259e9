// SPDX-License-Identifier: GPL-2.0
/* Starts the counters and the command together, and waits for the end. */
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "measure.h"

enum { SIGNALS, PROCESS_END, NR_POLLFDS };

static struct pollfd pollfds[NR_POLLFDS] = { { -1, POLLIN, 0 }, { -1, POLLIN, 0 } };

static long own_switches(void)
{
	struct rusage usage;

	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_nvcsw + usage.ru_nivcsw;
}

void run_set_up(const struct options *options)
{
	srandom(clock_ns(CLOCK_MONOTONIC));
	command_set_up();
	pollfds[SIGNALS].fd = signals_hold(options->command);
	ring_set_up(options);
	target_set_up(options);
	pollfds[PROCESS_END].fd = target_live_pidfd();
}

/*
 * At normal priority we might not get the CPU when a time slice ends, and the slice would last
 * until the program sleeps. So use SCHED_FIFO while we wait and rotate the sets, if that is
 * allowed. If the user has chosen another policy for us, keep it. musl has no wrappers for these
 * system calls.
 */
static void set_real_time(bool real_time)
{
	static bool is_real_time;
	struct sched_param priority = { .sched_priority = real_time };
	int policy = real_time ? SCHED_FIFO : SCHED_OTHER;

	if (real_time == is_real_time)
		return;
	if (!real_time || syscall(SYS_sched_getscheduler, 0) == SCHED_OTHER)
		is_real_time = !syscall(SYS_sched_setscheduler, 0, policy, &priority) && real_time;
}

void run_unmeasured(const struct options *options)
{
	struct command command;
	struct ending ending;

	command_prepare(&command, options->command);
	command_start(&command);
	do {
		poll(&pollfds[SIGNALS], 1, -1);
		signals_take();
	} while (!command_has_ended(&command, &ending));
}

static void attach(struct run *run)
{
	const struct options *options = run->options;

	run->counters.first_sets = mux_begin(&run->mux, &run->counters);
	if (options->pids.count)
		attach_to_processes(&run->counters, run->target, options);
	else if (options->system_wide)
		attach_to_system(&run->counters);
	else
		attach_to_child(&run->counters, run->command.pid);
	sampler_open(&run->sampler, &run->counters);
	processes_forget();
	if (run_is_sampled(run) && (options->pids.count || options->system_wide))
		profile_read_processes(run->profile, &run->target->pids);
}

/* The tasks' running time since an arbitrary origin. NAN if this run has no event to tell it. */
static double running_seconds(const struct run *run)
{
	int set = counters_find_set(&run->counters, run_is_sampled(run) ? SAMPLES_CYCLES : COUNTS);

	if (run->options->system_wide)
		return to_seconds(run->elapsed_ns) - idle_seconds();
	return set < 0 ? NAN : to_seconds(run->mux.totals[set].enabled_ns);
}

bool run_start(struct run *run)
{
	const struct options *options = run->options;

	if (options->command)
		command_prepare(&run->command, options->command);
	attach(run);

	run->stop_signal = signals_take();
	if (run->stop_signal) {
		if (options->command)
			command_cancel(&run->command);
		run->ending.status = EXIT_SIGNAL + run->stop_signal;
		return false;
	}

	run->alignment_traps = alignment_traps();
	run->running_seconds = running_seconds(run);
	run->next_slice_ns = mux_nr_sets(&run->mux) ? 0 : NO_DEADLINE;
	run->next_read_ns = run_is_sampled(run) ? sampler_wait_ns(&run->sampler) : NO_DEADLINE;
	set_real_time(mux_nr_sets(&run->mux));
	run->own_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
	run->own_switches = own_switches();
	counters_start(&run->counters);
	run->start_ns = clock_ns(CLOCK_MONOTONIC);
	run->profile->run_start_ns = run->start_ns;
	run->profile->nr_runs += run_is_sampled(run);
	if (options->command)
		command_start(&run->command);
	tracer_start(&run->sampler.tracer);
	return true;
}

static uint64_t elapsed_ns(const struct run *run)
{
	return clock_ns(CLOCK_MONOTONIC) - run->start_ns;
}

static uint64_t next_timeout_ns(const struct run *run)
{
	return min_u64(run->next_slice_ns, run->next_read_ns);
}

/* Returns false on a timeout, and true if a signal or the end of a process has woken us. */
static bool sleep_until(const struct run *run, uint64_t deadline_ns)
{
	uint64_t elapsed = elapsed_ns(run), left = deadline_ns - min_u64(deadline_ns, elapsed);
	/* If there is a command, the run goes on after the processes of -p have ended. */
	int nr_pollfds = run->options->command ? PROCESS_END : NR_POLLFDS, ready;
	struct timespec timeout;

	left = min_u64(left, INT32_MAX * NSEC_PER_SEC);
	timeout = (struct timespec){ left / NSEC_PER_SEC, left % NSEC_PER_SEC };
	ready = ppoll(pollfds, nr_pollfds, &timeout, NULL);
	if (ready < 0 && errno != EINTR)
		err(EXIT_TROUBLE, "cannot wait");
	return ready;
}

static bool has_ended(struct run *run)
{
	run->stop_signal = signals_take();
	if (run->options->command)
		return command_has_ended(&run->command, &run->ending);

	/* With no command, Ctrl-C is the ordinary way to end. */
	if (run->stop_signal && run->stop_signal != SIGINT)
		run->ending.status = EXIT_SIGNAL + run->stop_signal;
	pollfds[PROCESS_END].fd = target_live_pidfd();
	return run->stop_signal || (run->options->pids.count && pollfds[PROCESS_END].fd < 0);
}

static void rotate_sets(struct run *run)
{
	uint64_t interval_ns = run->options->interval_ms * NSEC_PER_MSEC;
	uint64_t age_ns = min_u64(run->elapsed_ns, interval_ns ?: NO_DEADLINE);
	uint64_t before = clock_ns(CLOCK_THREAD_CPUTIME_ID), rotation_ns;

	mux_rotate(&run->mux, run->readings);
	rotation_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID) - before;
	run->next_slice_ns = elapsed_ns(run) + mux_slice_ns(&run->mux, age_ns, rotation_ns);
}

/*
 * Each of our wake-ups flushes the program's caches. To save one, read the rings at the end of a
 * time slice if they would be due before the next.
 */
static void handle_timeouts(struct run *run)
{
	uint64_t elapsed = run->elapsed_ns, wait_ns = sampler_wait_ns(&run->sampler);

	if (elapsed >= run->next_slice_ns) {
		rotate_sets(run);
		if (run->next_slice_ns - elapsed <= wait_ns)
			elapsed = run->next_slice_ns;
	}
	if (tracer_wants_read(&run->sampler.tracer) || elapsed >= run->next_read_ns) {
		set_real_time(false);
		sampler_read(&run->sampler, run->profile, &run->readings->sampled);
		profile_sweep_files(run->profile);
		run->next_read_ns = run->elapsed_ns + sampler_wait_ns(&run->sampler);
	}
}

/*
 * The kernel removes the events from a task that executes a setuid program. A sampled run has a
 * record of that. Otherwise, the only sign is that the command has used far more CPU time than our
 * events were enabled for.
 */
static bool has_lost_a_task(const struct run *run)
{
	uint64_t used_ns = run->command.cpu_ns;

	if (run->options->system_wide)
		return false;
	if (run_is_sampled(run) || run->options->pids.count)
		return run->profile->escaped;
	for (int set = 0; set < run->counters.plan->nr_sets; set++)
		if (run->counters.plan->sets[set].pmu != PMU_MC &&
		    run->mux.totals[set].enabled_ns > used_ns / 10)
			return false;
	return used_ns > 10 * NSEC_PER_MSEC && counters_per_task(&run->counters);
}

/* Under -a, our own time is part of the board's work. */
static void collect_timing(struct run *run, uint64_t start_ns, double own_seconds)
{
	double running = running_seconds(run);
	struct timing timing = {
		.elapsed = to_seconds(run->elapsed_ns - start_ns),
		.running = running - run->running_seconds,
		.own = run->options->system_wide ? 0 : own_seconds,
	};

	run->running_seconds = running;
	if (!isnan(running))
		timing_add(&run->readings->timing, timing);
	if (run_is_sampled(run))
		timing_add(&run->profile->timing, timing);
}

static void collect(struct run *run, uint64_t start_ns, bool has_ended)
{
	uint64_t own_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
	double traps = alignment_traps();
	long switches = own_switches();

	for (int set = 0; has_ended && set < run->counters.plan->nr_sets; set++)
		counters_enable(&run->counters, set, false);
	mux_collect(&run->mux, run->readings);
	set_real_time(false);
	collect_timing(run, start_ns, to_seconds(own_ns - run->own_ns));
	sampler_read(&run->sampler, run->profile, &run->readings->sampled);
	gaps_charge_open(run->profile, run->start_ns + run->elapsed_ns);
	run->readings->has_lost_a_task |= has_lost_a_task(run);
	if (!run->counters.run) {
		run->readings->alignment_traps = traps - run->alignment_traps;
		run->readings->own_seconds = to_seconds(own_ns - run->own_ns);
		run->readings->wake_ups = switches - run->own_switches;
	}
	run->own_ns = own_ns;
	run->own_switches = switches;
	run->alignment_traps = traps;
	/*
	 * Restart the count that lowers the sampling rate, so that each interval gets enough
	 * samples.
	 */
	run->sampler.samples = 0;
}

bool run_wait(struct run *run, uint64_t deadline_ns)
{
	uint64_t start_ns = run->elapsed_ns;
	bool ended, was_woken = true;

	run->profile->interval_start_ns = run->start_ns + start_ns;
	for (;;) {
		run->elapsed_ns = elapsed_ns(run);
		ended = was_woken && has_ended(run);
		if (ended || run->elapsed_ns >= deadline_ns)
			break;
		handle_timeouts(run);
		set_real_time(mux_nr_sets(&run->mux));
		was_woken = sleep_until(run, min_u64(deadline_ns, next_timeout_ns(run)));
	}
	collect(run, start_ns, ended);
	return ended;
}

/* The kernel removes a process's events before it frees its memory, which can take a long time. */
void run_add_uncounted(const struct run *run, struct readings *readings, struct profile *profile)
{
	double uncounted = to_seconds(run->command.cpu_ns) - run->running_seconds;

	if (run->options->pids.count || run->options->system_wide || !(uncounted > 0))
		return;
	readings->timing.uncounted += uncounted;
	if (run_is_sampled(run))
		profile->timing.uncounted += uncounted;
}

void run_close(struct run *run)
{
	sampler_close(&run->sampler);
	counters_close_from(&run->counters, 0);
	free(run->counters.groups);
}
