// SPDX-License-Identifier: GPL-2.0
/* Counts the cycles, instructions and cache misses of one region of its own code. */
#include <err.h>
#include <linux/perf_event.h>
#include <linux/pxa_pmu.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static unsigned char buffer[1024 * 1024];

/* The first event leads the group, and the others run whenever it does. */
static int open_event(uint32_t type, uint64_t config, int leader)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = type,
		.config = config,
		.disabled = leader < 0,
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
	int fd = syscall(SYS_perf_event_open, &attr, 0, -1, leader, 0);

	if (fd < 0)
		err(1, "perf_event_open");
	return fd;
}

static unsigned int add_up_buffer(void)
{
	unsigned int sum = 0;

	for (size_t i = 0; i < sizeof(buffer); i++)
		sum += buffer[i];
	return sum;
}

int main(void)
{
	struct {
		unsigned long long events, enabled_ns, running_ns, cycles, instructions, misses;
	} counts;
	unsigned int sum;
	int group;

	group = open_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, -1);
	open_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, group);
	open_event(PERF_TYPE_RAW, PXA_CORE_DCACHE_READ_MISS, group);

	/* The first touch of each page runs the kernel, so get that over with. */
	memset(buffer, 1, sizeof(buffer));

	ioctl(group, PERF_EVENT_IOC_ENABLE, 0);
	sum = add_up_buffer();
	ioctl(group, PERF_EVENT_IOC_DISABLE, 0);

	if (read(group, &counts, sizeof(counts)) != sizeof(counts))
		err(1, "read");
	if (counts.running_ns < counts.enabled_ns)
		errx(1, "something else had the counters for a part of the time");
	printf("sum %u: %llu cycles, %llu instructions, %llu cache misses\n",
	       sum, counts.cycles, counts.instructions, counts.misses);
	return 0;
}
