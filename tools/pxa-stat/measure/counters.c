// SPDX-License-Identifier: GPL-2.0
/* Opens the sets of a run as perf groups, switches them on and off, and reads them. */
#include <errno.h>
#include <unistd.h>

#include "measure.h"

/* PERF_FORMAT_LOST, which the headers of older toolchains lack. */
#define FORMAT_LOST	(1U << 4)

struct group_values {
	uint64_t nr, enabled_ns, running_ns;
	struct {
		uint64_t count, lost;
	} members[NR_COUNTERS];
};

static uint64_t allowed_rate(long hz)
{
	static long limit;

	if (!limit)
		limit = kernel_setting("perf_event_max_sample_rate");
	return limit > 0 && limit < hz ? limit : hz;
}

static int open_member(const struct counters *counters, const struct group *group, int event,
		       pid_t task)
{
	const struct scope *scope = counters->scope;
	struct perf_event_attr attr = chip_attr(&scope->chip, event, scope->user_only);
	enum set_role role = counters->plan->sets[group->set].role;
	bool leads = !group->nr_fds;

	attr.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			   PERF_FORMAT_TOTAL_TIME_RUNNING | FORMAT_LOST;
	attr.disabled = leads;
	attr.enable_on_exec = leads && group->starts_at_exec;
	/*
	 * Pin the system-wide events. Otherwise any user could displace them with pinned per-task
	 * events, and hide that user's time from -a.
	 */
	attr.pinned = leads && task == EVERY_TASK && events[event].pmu == PMU_CORE;
	attr.inherit = task != EVERY_TASK;
	if (role == SAMPLES_CYCLES) {
		/* Use a frequency, because a fixed period could run in lockstep with a loop. */
		attr.freq = 1;
		attr.sample_freq = allowed_rate(FIRST_HZ);
		records_request_on_cpu(&attr);
	} else if (role == SAMPLES_SWITCHES) {
		records_request_off_cpu(&attr);
	}
	/* The kernel maps a ring for an inherited event only if it is bound to a CPU. */
	return kernel_open_event(&attr, task, task == EVERY_TASK || role != COUNTS ? 0 : -1,
				 leads ? -1 : group->fds[0]);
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

bool thread_is_changing(int error)
{
	return error == ESRCH || error == ENODEV || error == EINVAL;
}

static bool is_on_at_first(const struct counters *counters, const struct group *group)
{
	return counters->first_sets & BIT_ULL(group->set);
}

static bool open_group(struct counters *counters, struct group wanted, pid_t task)
{
	struct group *group;

	counters->groups = grown(counters->groups, counters->nr_groups, sizeof(*group));
	group = &counters->groups[counters->nr_groups++];
	*group = wanted;
	group->starts_at_exec &= is_on_at_first(counters, group);

	for (uint64_t members = counters->plan->sets[group->set].events; members;) {
		int event = take_bit(&members), fd = open_member(counters, group, event, task);

		if (fd < 0 && thread_is_changing(errno))
			return false;
		if (fd < 0)
			fail_to_open(event, task);
		group->fds[group->nr_fds++] = fd;
	}
	return true;
}

bool counters_open(struct counters *counters, enum pmu pmu, pid_t task, bool starts_at_exec)
{
	for (int number = 0; number < counters->plan->nr_sets; number++) {
		const struct set *set = &counters->plan->sets[number];
		struct group wanted = { number, starts_at_exec };

		if (set->run == counters->run && set->pmu == pmu &&
		    !open_group(counters, wanted, task))
			return false;
	}
	return true;
}

int counters_find_set(const struct counters *counters, enum set_role role)
{
	for (int number = 0; number < counters->plan->nr_sets; number++) {
		const struct set *set = &counters->plan->sets[number];

		if (set->run == counters->run && set->role == role && set->pmu != PMU_MC &&
		    !set->is_multiplexed)
			return number;
	}
	return -1;
}

int counters_per_task(const struct counters *counters)
{
	int count = 0;

	for (int number = 0; number < counters->plan->nr_sets; number++) {
		const struct set *set = &counters->plan->sets[number];

		if (set->run == counters->run && set->pmu != PMU_MC)
			count += __builtin_popcountll(set->events);
	}
	return count;
}

static struct group *end_of_groups(const struct counters *counters)
{
	return counters->groups + counters->nr_groups;
}

static void enable_group(const struct group *group, bool enable)
{
	if (kernel_enable_group(group->fds[0], enable))
		err(EXIT_TROUBLE, "cannot start or stop the counters");
}

void counters_start(const struct counters *counters)
{
	for (struct group *group = counters->groups; group < end_of_groups(counters); group++)
		if (is_on_at_first(counters, group) && !group->starts_at_exec)
			enable_group(group, true);
}

void counters_enable(const struct counters *counters, int set, bool enable)
{
	for (struct group *group = counters->groups; group < end_of_groups(counters); group++)
		if (group->set == set)
			enable_group(group, enable);
}

void counters_set_rate(const struct counters *counters, int set, long hz)
{
	for (struct group *group = counters->groups; group < end_of_groups(counters); group++)
		if (group->set == set && kernel_set_rate(group->fds[0], allowed_rate(hz)))
			err(EXIT_TROUBLE, "cannot change the rate of the samples");
}

/* Adds the group's values to @total. Returns the result of read(). */
static ssize_t add_group(const struct group *group, struct reading *total)
{
	struct group_values values;
	ssize_t size = kernel_read_group(group->fds[0], &values, sizeof(values));

	if (size < 0 && errno != ECHILD)
		err(EXIT_TROUBLE, "cannot read the counters");
	if (size <= 0)
		return size;
	total->enabled_ns += values.enabled_ns;
	total->running_ns += values.running_ns;
	total->lost += values.members[0].lost;
	for (int i = 0; i < group->nr_fds; i++)
		total->count[i] += values.members[i].count;
	return size;
}

bool counters_read(const struct counters *counters, int set, struct reading *total)
{
	struct reading sum = {};

	for (struct group *group = counters->groups; group < end_of_groups(counters); group++) {
		ssize_t size = group->set == set ? add_group(group, &sum) : 1;

		if (size <= 0)
			return !size;
	}
	*total = sum;
	return true;
}

bool counters_running_ns(const struct counters *counters, uint64_t *ns)
{
	int set = counters_find_set(counters, SAMPLES_CYCLES);
	uint64_t total = 0, enabled_ns;

	for (struct group *group = counters->groups; group < end_of_groups(counters); group++) {
		if (group->set != set)
			continue;
		if (!kernel_read_enabled_ns(group->fds[0], &enabled_ns))
			return false;
		total += enabled_ns;
	}
	*ns = total;
	return true;
}

bool counters_are_whole(const struct counters *counters, int first_group)
{
	struct reading unwanted = {};

	for (int i = first_group; i < counters->nr_groups; i++)
		if (add_group(&counters->groups[i], &unwanted) < 0)
			return false;
	return true;
}

void counters_close_from(struct counters *counters, int first_group)
{
	while (counters->nr_groups > first_group) {
		struct group *group = &counters->groups[--counters->nr_groups];

		while (group->nr_fds)
			close(group->fds[--group->nr_fds]);
	}
}
