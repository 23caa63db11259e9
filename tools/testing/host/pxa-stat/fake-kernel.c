// SPDX-License-Identifier: GPL-2.0
/*
 * Takes the place of pxa-stat's kernel.c, with a driver made from Marvell's list. The file
 * ./board describes it in lines of "KEY NUMBER", of which the last wins. It is read again
 * at each use, so a measured command can change it. Each group that is read goes into ./groups.
 *
 *   EVENT, cycles:u, cycles:k   what it counts in each "ms"; a million by default
 *   ms                          the time that passes before each read; 1000
 *   tasks                       how many have started since boot
 *   turn_ms                     the length of a turn; 1
 *   no_EVENT, no_PMU, no_driver, no_burst, kirkwood
 *   paranoid                    the level, for a user who is not root; -1
 *   estimate_modes              1: user mode can be counted; 2: only its cycles
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "../../selftests/pxa_pmu/lib/marvell.h"
#include "kernel.h"

enum { CORE_TYPE = 8, MC_TYPE = 9, MOST_FDS = 4096, MOST_MEMBERS = 8 };

static struct group {
	const char *names[MOST_MEMBERS];
	unsigned int counters[MOST_MEMBERS];
	int nr_members, nr_counters, reads;
	uint32_t type;
	pid_t pid;
	bool is_open, is_started;
	uint64_t time_enabled, time_running, count[MOST_MEMBERS];
} groups[MOST_FDS];

static double setting(const char *prefix, const char *key, double value)
{
	FILE *board = fopen("board", "r");
	char name[64], wanted[64];
	double number;

	snprintf(wanted, sizeof(wanted), "%s%s", prefix, key);
	while (board && fscanf(board, "%63s %lf", name, &number) == 2)
		if (!strcmp(name, wanted))
			value = number;
	if (board)
		fclose(board);
	return value;
}

static int refuse(int error)
{
	errno = error;
	return -1;
}

static const struct row *decode(const struct perf_event_attr *attr)
{
	for (int i = 0; attr->type == CORE_TYPE && i < nr_core_rows; i++)
		if (attr->config == (core_rows[i].code | (uint64_t)core_rows[i].counters << 32))
			return &core_rows[i];
	for (int i = 0; attr->type == MC_TYPE && i < NR_MC_ROWS; i++)
		if (attr->config == mc_rows[i].code)
			return &mc_rows[i];
	return NULL;
}

static int check(const struct perf_event_attr *attr, const struct row *row, pid_t pid)
{
	int paranoid = setting("", "paranoid", -1), estimates = setting("", "estimate_modes", 0);

	if (paranoid > (pid < 0 ? 0 : attr->exclude_kernel ? 2 : 1))
		return refuse(EACCES);
	if (!row || (attr->type == MC_TYPE && (pid >= 0 || attr->exclude_kernel)))
		return refuse(EINVAL);
	if ((attr->exclude_user || attr->exclude_kernel) && !attr->sample_freq &&
	    !(estimates == 1 || (estimates == 2 && row->signal == SIG_cpu_cycles)))
		return refuse(EOPNOTSUPP);
	return 0;
}

static bool join(struct group *group, const struct perf_event_attr *attr, const struct row *row)
{
	bool shares = false;

	for (int i = 0; i < group->nr_members; i++)
		shares |= attr->sample_freq && strstr(group->names[i], "cycles");
	group->names[group->nr_members++] = !attr->sample_freq ? row->name :
					    attr->exclude_user ? "cycles:k" : "cycles:u";
	if (!shares)
		group->counters[group->nr_counters++] = attr->type == MC_TYPE ? ANY_MC :
							counters_for(row);
	return fits(group->counters, group->nr_counters, 0);
}

/* We do not see close(), but a closed descriptor no longer answers. */
static void forget_closed_groups(void)
{
	for (int fd = 0; fd < MOST_FDS; fd++)
		if (groups[fd].is_open && fcntl(fd, F_GETSIG) != 1)
			groups[fd].is_open = false;
}

int kernel_open_event(struct perf_event_attr *attr, pid_t pid, int cpu, int leader)
{
	const struct row *row = decode(attr);
	int fd;

	if (check(attr, row, pid))
		return -1;
	forget_closed_groups();
	fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
	if (fd < 0 || fd >= MOST_FDS)
		return refuse(EMFILE);
	if (leader < 0) {
		fcntl(fd, F_SETSIG, 1);
		groups[fd] = (struct group){ .type = attr->type, .pid = pid, .is_open = true,
					     .is_started = attr->enable_on_exec };
	}
	return join(&groups[leader < 0 ? fd : leader], attr, row) ? fd : refuse(EINVAL);
}

int kernel_enable_group(int leader, bool enable)
{
	groups[leader].is_started |= enable;
	return 0;
}

static void log_group(const struct group *group)
{
	FILE *log = fopen("groups", "a");

	for (int i = 0; log && i < group->nr_members; i++)
		fprintf(log, "%s%c", group->names[i], i + 1 < group->nr_members ? ' ' : '\n');
	if (log)
		fclose(log);
}

/* The groups of one task and PMU take turns in the order of their opening. */
static void let_time_pass(int leader)
{
	struct group *group = &groups[leader];
	uint64_t ms = setting("", "ms", 1000), turn = setting("", "turn_ms", 1), running, rest;
	int rivals = 0, earlier = 0;

	for (int fd = 0; fd < MOST_FDS; fd++) {
		if (groups[fd].is_open && groups[fd].type == group->type &&
		    groups[fd].pid == group->pid) {
			rivals++;
			earlier += fd < leader;
		}
	}
	running = ms / (turn * rivals) * turn;
	rest = ms % (turn * rivals);
	if (rest > earlier * turn)
		running += rest - earlier * turn < turn ? rest - earlier * turn : turn;
	group->time_enabled += ms * NSEC_PER_MSEC;
	group->time_running += running * NSEC_PER_MSEC;
	for (int i = 0; i < group->nr_members; i++)
		group->count[i] += setting("", group->names[i], 1e6) * running;
	if (!group->reads++)
		log_group(group);
}

ssize_t kernel_read_group(int leader, void *buffer, size_t size)
{
	const struct group *group = &groups[leader];
	size_t length = (3 + group->nr_members) * sizeof(uint64_t);
	uint64_t *values = buffer;

	if (size < length)
		return refuse(ENOSPC);
	if (group->is_started)
		let_time_pass(leader);
	values[0] = group->nr_members;
	values[1] = group->time_enabled;
	values[2] = group->time_running;
	memcpy(values + 3, group->count, group->nr_members * sizeof(uint64_t));
	return length;
}

static ssize_t describe_event(const char *name, char *text, size_t size)
{
	for (int i = 0; i < nr_core_rows; i++) {
		unsigned int counters = core_rows[i].counters;

		if (!strcmp(core_rows[i].name, name))
			return snprintf(text, size, "event=%#x%s%s%s%s\n", core_rows[i].code,
					counters & PMN0 ? ",pmn0" : "",
					counters & PMN1 ? ",pmn1" : "",
					counters & PMN2 ? ",pmn2" : "",
					counters & PMN3 ? ",pmn3" : "");
	}
	for (int i = 0; i < NR_MC_ROWS; i++)
		if (!strcmp(mc_rows[i].name, name))
			return snprintf(text, size, "event=%#x\n", mc_rows[i].code);
	return refuse(ENOENT);
}

ssize_t kernel_read_file(const char *path, char *text, size_t size)
{
	const char *name = strrchr(path, '/') + 1;
	const char *pmu = strstr(path, "/pxa_mc/") ? "pxa_mc" : "pxa_core";

	if (!strcmp(name, "perf_event_paranoid"))
		return snprintf(text, size, "%.0f\n", setting("", "paranoid", -1));
	if (!strcmp(name, "stat"))
		return snprintf(text, size, "ctxt 9\nprocesses %.0f\n", setting("", "tasks", 0));
	if (!strcmp(name, "compatible"))
		return snprintf(text, size, "vendor,board%c%s", '\0',
				setting("", "kirkwood", 0) ? "marvell,kirkwood" : "mrvl,pxa168");
	if (setting("no_", "driver", 0) || setting("no_", pmu, 0) || setting("no_", name, 0))
		return refuse(ENOENT);
	if (!strcmp(name, "sampling"))
		return snprintf(text, size, setting("", "timer", 0) ? "timer\n" : "interrupt\n");
	if (!strcmp(name, "type"))
		return snprintf(text, size, "%d\n", strcmp(pmu, "pxa_mc") ? CORE_TYPE : MC_TYPE);
	if (!strcmp(name, "mc_read_bytes.scale") && !setting("no_", "burst", 0))
		return snprintf(text, size, "%.20f\n", 8.0 / (1 << 20));
	return describe_event(name, text, size);
}

bool kernel_has_file(const char *path)
{
	return !setting("no_", "driver", 0);
}
