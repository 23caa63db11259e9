// SPDX-License-Identifier: GPL-2.0
/*
 * Takes the place of pxa-stat's kernel.c, with a driver made from Marvell's list. The file
 * ./board describes it in lines of "KEY NUMBER", of which the last wins. It is read again
 * at each use, so a measured command can change it. Each slice of a set goes into ./slices.
 *
 *   EVENT            what it counts in a millisecond; a million by default
 *   ms               the time that passes before each read; 1000. A slice always takes 1.
 *   noise            the percentage by which a slice's counts are off, either way
 *   samples, lost    how many come before each read; 1000 and 0
 *   kernel_share     of the samples
 *   held             a mask of the core's counters that another program has pinned
 *   traps, repairs   the board's alignment traps so far, and whether the kernel repairs them
 *   jit_pid          the process whose generated code has the samples
 *   idle_ticks       for how long the board has been idle
 *   free_kib         the memory that is available
 *   paranoid         the level, for a user who is not root; -1
 *   estimate_modes, timer, kirkwood, no_EVENT, no_PMU, no_driver, no_burst, no_kallsyms,
 *   no_compatible
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/pxa_pmu.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../../selftests/pxa_pmu/lib/marvell.h"
#include "fake.h"

enum { CORE_TYPE = 8, MC_TYPE = 9, MOST_FDS = 4096, MOST_MEMBERS = 8 };

static struct group {
	struct perf_event_attr leader;
	const char *names[MOST_MEMBERS];
	unsigned int counters[MOST_MEMBERS];
	int nr_members;
	pid_t pid;
	bool is_open, is_on, was_on;
	uint64_t ns, lost, count[MOST_MEMBERS];
	struct perf_event_mmap_page *ring;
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

static uint64_t config_of(const struct row *row)
{
	return row->code | (row->counters == ANY_L2 ? PXA_CORE_L2C : (uint64_t)row->counters << 32);
}

static const struct row *decode(const struct perf_event_attr *attr)
{
	static const struct row faults = { .name = "faults" }, switches = { .name = "switches" };

	if (attr->type == PERF_TYPE_SOFTWARE)
		return attr->config == PERF_COUNT_SW_PAGE_FAULTS ? &faults : &switches;
	for (int i = 0; attr->type == CORE_TYPE && i < nr_core_rows; i++)
		if (attr->config == config_of(&core_rows[i]))
			return &core_rows[i];
	for (int i = 0; attr->type == MC_TYPE && i < NR_MC_ROWS; i++)
		if (attr->config == mc_rows[i].code)
			return &mc_rows[i];
	return NULL;
}

static int check(const struct perf_event_attr *attr, const struct row *row, pid_t pid)
{
	if (setting("", "paranoid", -1) > (pid < 0 ? 0 : attr->exclude_kernel ? 2 : 1))
		return refuse(EACCES);
	if (!row || (attr->type == MC_TYPE && (pid >= 0 || attr->exclude_kernel)))
		return refuse(EINVAL);
	if (attr->type == CORE_TYPE && attr->exclude_kernel && !attr->sample_freq &&
	    !setting("", "estimate_modes", 0))
		return refuse(EOPNOTSUPP);
	return 0;
}

/* We do not see close(), but a closed descriptor no longer answers. */
static bool is_open(int fd)
{
	if (groups[fd].is_open && fcntl(fd, F_GETSIG) != 1)
		groups[fd].is_open = false;
	return groups[fd].is_open;
}

int kernel_open_event(struct perf_event_attr *attr, pid_t pid, int cpu, int leader)
{
	const struct row *row = decode(attr);
	struct group *group;
	int fd;

	if (check(attr, row, pid))
		return -1;
	fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
	if (fd < 0 || fd >= MOST_FDS)
		return refuse(EMFILE);
	if (leader < 0) {
		fcntl(fd, F_SETSIG, 1);
		groups[fd] = (struct group){ *attr, .pid = pid, .is_open = true };
		kernel_enable_group(fd, attr->enable_on_exec);
	}
	group = &groups[leader < 0 ? fd : leader];
	group->names[group->nr_members] = row->name;
	group->counters[group->nr_members++] = attr->type == CORE_TYPE ? counters_for(row) : ANY_MC;
	return fits(group->counters, group->nr_members, 0) ? fd : refuse(EINVAL);
}

int kernel_enable_group(int leader, bool enable)
{
	groups[leader].is_on = enable;
	groups[leader].was_on |= enable;
	return 0;
}

int kernel_set_rate(int fd, uint64_t hz)
{
	return 0;
}

static bool has_more_than_cycles(const struct group *group)
{
	if (group->leader.sample_period == 1)
		return false;
	return group->nr_members > 1 || strcmp(group->names[0], "cpu_cycles");
}

static bool is_multiplexed(const struct group *group)
{
	int rivals = 0, on = 0;

	for (int fd = 0; fd < MOST_FDS; fd++) {
		if (is_open(fd) && groups[fd].leader.type == group->leader.type &&
		    groups[fd].pid == group->pid && has_more_than_cycles(&groups[fd])) {
			rivals++;
			on += groups[fd].is_on;
		}
	}
	if (on > 1)
		errx(99, "the kernel would multiplex");
	return rivals > 1 && has_more_than_cycles(group);
}

static void log_slice(const struct group *group)
{
	FILE *log = fopen("slices", "a");

	for (int i = 0; i < group->nr_members; i++)
		fprintf(log, "%s%c", group->names[i], i + 1 < group->nr_members ? ' ' : '\n');
	fclose(log);
}

static void let_time_pass(struct group *group)
{
	bool is_slice = is_multiplexed(group);
	double ms = is_slice ? 1 : setting("", "ms", 1000);
	double noise = is_slice ? setting("", "noise", 0) / 100 * (lrand48() % 2 ? 1 : -1) : 0;

	group->ns += ms * NSEC_PER_MSEC;
	for (int i = 0; i < group->nr_members; i++)
		group->count[i] += setting("", group->names[i], 1e6) * ms *
				   (strcmp(group->names[i], "cpu_cycles") ? 1 + noise : 1);
	if (is_slice)
		log_slice(group);
	if (group->ring && group->leader.freq) {
		fake_fill_ring(group->ring, (struct fake_samples){
			setting("", "samples", 1000), 1000000,
			group->leader.exclude_kernel ? 0 : setting("", "kernel_share", 0),
			.pid = setting("", "jit_pid", 0),
		});
		group->lost += setting("", "lost", 0);
	}
}

ssize_t kernel_read_group(int leader, void *buffer, size_t size)
{
	struct group *group = &groups[leader];
	unsigned int held = group->leader.type == CORE_TYPE ? setting("", "held", 0) : 0;
	bool has_room = fits(group->counters, group->nr_members, held);
	uint64_t *values = buffer;

	if (!group->leader.read_format)
		return has_room ? size : 0;
	if (group->was_on)
		let_time_pass(group);
	group->was_on = group->is_on;
	*values++ = group->nr_members;
	*values++ = group->ns;
	*values++ = has_room ? group->ns : 0;
	for (int i = 0; i < group->nr_members; i++) {
		*values++ = has_room ? group->count[i] : 0;
		*values++ = group->lost;
	}
	return (char *)values - (char *)buffer;
}

/* Always fails, so the tracer never sees a wait. ../waiting.sh tests that on the real kernel. */
bool kernel_read_enabled_ns(int leader, uint64_t *ns)
{
	return false;
}

void *kernel_map_ring(int fd, size_t size)
{
	groups[fd].ring = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			       -1, 0);
	groups[fd].ring->data_size = size - getpagesize();
	return groups[fd].ring;
}

int kernel_share_ring(int fd, int owner)
{
	return 0;
}

static ssize_t describe_event(const char *name, char *text, size_t size)
{
	for (int i = 0; i < nr_core_rows; i++) {
		unsigned int counters = core_rows[i].counters;

		if (!strcmp(core_rows[i].name, name))
			return snprintf(text, size, "event=%#x%s%s%s%s%s\n", core_rows[i].code,
					counters & PMN0 ? ",pmn0" : "",
					counters & PMN1 ? ",pmn1" : "",
					counters & PMN2 ? ",pmn2" : "",
					counters & PMN3 ? ",pmn3" : "",
					counters & ANY_L2 ? ",l2c" : "");
	}
	for (int i = 0; i < NR_MC_ROWS; i++)
		if (!strcmp(mc_rows[i].name, name))
			return snprintf(text, size, "event=%#x\n", mc_rows[i].code);
	return refuse(ENOENT);
}

ssize_t kernel_read_file(const char *path, char *text, size_t size)
{
	const char *name = base_name(path), *pmu = strstr(path, "/pxa_mc/") ? "pxa_mc" : "pxa_core";
	bool is_kirkwood = setting("", "kirkwood", 0);

	if (is_kirkwood)
		use_feroceon_rows(false, true);
	if (!strcmp(name, "perf_event_paranoid"))
		return snprintf(text, size, "%.0f\n", setting("", "paranoid", -1));
	if (!strcmp(name, "alignment"))
		return snprintf(text, size, "User:\t\t%.0f\nUser faults:\t%s\n",
				setting("", "traps", 0),
				setting("", "repairs", 0) ? "3 (fixup+warn)" : "0 (ignored)");
	if (!strcmp(name, "stat"))
		return snprintf(text, size, "cpu  1 2 3 %.0f 5\n", setting("", "idle_ticks", 0));
	if (!strcmp(name, "meminfo"))
		return snprintf(text, size, "MemAvailable: %.0f\n", setting("", "free_kib", 1e5));
	if (!strcmp(name, "compatible") && !setting("no_", name, 0))
		return snprintf(text, size, "vendor,board%c%s", '\0',
				is_kirkwood ? "marvell,kirkwood" : "mrvl,pxa168");
	if (setting("no_", "driver", 0) || setting("no_", pmu, 0) || setting("no_", name, 0) ||
	    (is_kirkwood && !strcmp(pmu, "pxa_mc")))
		return refuse(ENOENT);
	if (!strcmp(name, "pmu_name"))
		return snprintf(text, size, is_kirkwood ? "feroceon\n" : "mohawk\n");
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

FILE *kernel_open_symbols(void)
{
	static char list[32];

	sprintf(list, "%08x T sys_read\n", setting("no_", "kallsyms", 0) ? 0 : FAKE_SYS_READ);
	return fmemopen(list, strlen(list), "r");
}
