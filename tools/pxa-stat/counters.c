// SPDX-License-Identifier: GPL-2.0
/* Opens the sets of a run as perf groups, and reads them. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "counters.h"
#include "kernel.h"
#include "tasks.h"

/* Beside other events, samples should add under 1% to them. Alone, they can come faster. */
#define SHARED_SAMPLE_HZ	4000
#define LONE_SAMPLE_HZ		20000
/* The events of each mode share a counter with the cycles. */
#define MOST_MEMBERS		(NR_COUNTERS + 2)
#define ATTACH_TRIES		50
#define READ_TRIES		1000
#define EVERY_TASK		(-1)

struct group {
	int set;
	bool starts_at_exec;
	int fds[MOST_MEMBERS];		/* in the order of the set's bits; the first leads */
	int nr_fds;
};

struct group_values {
	uint64_t nr, time_enabled, time_running, count[MOST_MEMBERS];
};

unsigned int samples_a_second(const struct set *set)
{
	static long limit;
	long wanted = set->events & ~sampled_events() ? SHARED_SAMPLE_HZ : LONE_SAMPLE_HZ;

	if (!limit)
		limit = kernel_setting("perf_event_max_sample_rate");
	return limit > 0 && limit < wanted ? limit : wanted;
}

static int open_member(const struct counters *counters, const struct group *group, int event,
		       pid_t task)
{
	const struct scope *scope = counters->scope;
	bool leads = !group->nr_fds;
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = scope->chip.type[events[event].pmu],
		.config = scope->chip.config[event],
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
		.disabled = leads,
		.enable_on_exec = leads && group->starts_at_exec,
		.inherit = task != EVERY_TASK,
		.exclude_user = events[event].mode == KERNEL_MODE,
		.exclude_kernel = events[event].mode == USER_MODE ||
				  (scope->user_only && task != EVERY_TASK),
	};

	/*
	 * The hardware cannot count one mode, but the count of a sampling event is the weight
	 * of its samples in that mode. A fixed period could keep step with a loop.
	 */
	if (events[event].mode != BOTH_MODES) {
		attr.freq = 1;
		attr.sample_freq = samples_a_second(&counters->plan->sets[group->set]);
		attr.sample_type = PERF_SAMPLE_PERIOD;
	}
	return kernel_open_event(&attr, task, task == EVERY_TASK ? 0 : -1,
				 leads ? -1 : group->fds[0]);
}

static void close_groups_from(struct counters *counters, int first)
{
	while (counters->nr_groups > first) {
		struct group *group = &counters->groups[--counters->nr_groups];

		while (group->nr_fds)
			close(group->fds[--group->nr_fds]);
	}
}

static void fail_to_open(int event, pid_t task)
{
	if (errno == EMFILE)
		errx(EXIT_TROUBLE,
		     "too many events to open; choose fewer with -M, or raise 'ulimit -n'");
	if ((errno == EACCES || errno == EPERM) && task != EVERY_TASK)
		errx(EXIT_TROUBLE, "no permission to watch process %d: be root, or its owner",
		     task);
	err(EXIT_TROUBLE, "cannot count %s (dmesg may say why)", events[event].name);
}

/* Returns false if the task has ended. */
static bool open_group(struct counters *counters, int set, pid_t task, bool starts_at_exec)
{
	uint64_t members = counters->plan->sets[set].events;
	struct group *group;

	counters->groups = allocated(realloc(counters->groups,
					     (counters->nr_groups + 1) * sizeof(*group)));
	group = &counters->groups[counters->nr_groups++];
	*group = (struct group){ .set = set, .starts_at_exec = starts_at_exec };

	while (members) {
		int event = take_bit(&members), fd = open_member(counters, group, event, task);

		if (fd < 0 && errno == ESRCH)
			return false;
		if (fd < 0)
			fail_to_open(event, task);
		group->fds[group->nr_fds++] = fd;
	}
	return true;
}

static bool is_due(const struct counters *counters, int set, enum pmu pmu)
{
	return counters->plan->sets[set].run == counters->run &&
	       counters->plan->sets[set].pmu == pmu;
}

/* The sets take their turns in the order of their opening, from @first_set on. */
static void open_sets(struct counters *counters, enum pmu pmu, pid_t task, int first_set,
		      bool starts_at_exec)
{
	int first = counters->nr_groups, nr_sets = counters->plan->nr_sets;

	for (int i = 0; i < nr_sets; i++) {
		int set = (first_set + i) % nr_sets;

		if (!is_due(counters, set, pmu))
			continue;
		if (!open_group(counters, set, task, starts_at_exec)) {
			close_groups_from(counters, first);
			return;
		}
	}
}

void counters_open_on_child(struct counters *counters, pid_t child)
{
	open_sets(counters, PMU_CORE, child, 0, true);
	open_sets(counters, PMU_MC, EVERY_TASK, 0, false);
}

void counters_open_on_system(struct counters *counters)
{
	open_sets(counters, PMU_CORE, EVERY_TASK, 0, false);
	open_sets(counters, PMU_MC, EVERY_TASK, 0, false);
}

/* The kernel gives ECHILD while some task has inherited only a part of the group. */
static bool try_to_read(const struct group *group, struct group_values *values)
{
	if (kernel_read_group(group->fds[0], values, sizeof(*values)) > 0)
		return true;
	if (errno != ECHILD)
		err(EXIT_TROUBLE, "cannot read the counters");
	return false;
}

static bool groups_are_whole(const struct counters *counters)
{
	struct group_values values;

	for (int i = 0; i < counters->nr_groups; i++)
		if (!try_to_read(&counters->groups[i], &values))
			return false;
	return true;
}

/*
 * A thread that starts meanwhile may have inherited the events or not, and would be counted
 * twice or never. Returns false if one did.
 */
static bool try_to_attach(struct counters *counters, pid_t pid)
{
	struct threads before = threads_of(pid), after;
	bool settled;

	/* Threads that seldom run seldom change sets, so each starts with another. */
	for (int i = 0; i < before.count; i++)
		open_sets(counters, PMU_CORE, before.ids[i], i, false);
	after = threads_of(pid);
	settled = threads_include(&before, &after) && groups_are_whole(counters);
	free(before.ids);
	free(after.ids);
	return settled;
}

void counters_open_on_process(struct counters *counters, pid_t pid)
{
	for (int tries = 1; !try_to_attach(counters, pid); tries++) {
		if (tries == ATTACH_TRIES)
			errx(EXIT_TROUBLE,
			     "process %d starts threads too fast to attach to; use -a, or choose fewer metrics with -M",
			     pid);
		close_groups_from(counters, 0);
	}
	open_sets(counters, PMU_MC, EVERY_TASK, 0, false);
}

void counters_enable(const struct counters *counters, bool enable)
{
	for (int i = 0; i < counters->nr_groups; i++) {
		const struct group *group = &counters->groups[i];

		if (!group->starts_at_exec && kernel_enable_group(group->fds[0], enable))
			err(EXIT_TROUBLE, "cannot start or stop the counters");
	}
}

static void add_group(const struct group *group, uint64_t members, struct reading *reading)
{
	struct group_values values;

	/* A task in the middle of fork() or exit() needs the CPU to finish it. */
	for (int tries = 1; !try_to_read(group, &values); tries++) {
		if (tries == READ_TRIES)
			err(EXIT_TROUBLE, "cannot read the counters");
		usleep(1000);
	}
	reading->time_enabled += values.time_enabled;
	reading->time_running += values.time_running;
	for (int i = 0; members; i++)
		reading->count[take_bit(&members)] += values.count[i];
}

void counters_read(const struct counters *counters, struct reading *readings)
{
	const struct plan *plan = counters->plan;

	for (int set = 0; set < plan->nr_sets; set++)
		if (plan->sets[set].run == counters->run)
			memset(&readings[set], 0, sizeof(*readings));
	for (int i = 0; i < counters->nr_groups; i++) {
		const struct group *group = &counters->groups[i];

		add_group(group, plan->sets[group->set].events, &readings[group->set]);
	}
}

void counters_close(struct counters *counters)
{
	close_groups_from(counters, 0);
	free(counters->groups);
	counters->groups = NULL;
}
