// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "events.h"
#include "system.h"

struct perf_event_attr attr_of(uint32_t type, uint64_t config)
{
	return (struct perf_event_attr){
		.size = sizeof(struct perf_event_attr),
		.type = type,
		.config = config,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
}

struct perf_event_attr core_attr(uint64_t config)
{
	static uint32_t type;

	type = type ?: read_number(PMUS "pxa_core/type");
	return attr_of(type, config);
}

struct perf_event_attr mc_attr(uint64_t config)
{
	static uint32_t type;

	type = type ?: read_number(PMUS "pxa_mc/type");
	return attr_of(type, config);
}

struct perf_event_attr row_attr(const struct row *row)
{
	if (row->signal >= SIG_mc_clock)
		return mc_attr(row->code);
	if (row->counters == ANY_L2)
		return core_attr(row->code | PXA_CORE_L2C);
	return core_attr(row->code | (uint64_t)row->counters << 32);
}

struct perf_event_attr signal_attr(enum board_signal signal)
{
	return row_attr(first_row(signal));
}

struct perf_event_attr exact_attr(const struct row *row, int counter)
{
	return core_attr(row->code | PXA_CORE_PMN(counter) | PXA_CORE_EXACT);
}

struct perf_event_attr cycles_on(int counter)
{
	return exact_attr(first_row(SIG_cpu_cycles), counter);
}

struct perf_event_attr user(struct perf_event_attr attr)
{
	attr.exclude_kernel = 1;
	return attr;
}

struct perf_event_attr kernel(struct perf_event_attr attr)
{
	attr.exclude_user = 1;
	return attr;
}

int try_open(struct perf_event_attr attr, pid_t whom, int group)
{
	/* An inherited event can have a buffer only if it names a CPU. */
	int cpu = whom == SYSTEM || (attr.inherit && attr.sample_period) ? 0 : -1;
	int fd = syscall(SYS_perf_event_open, &attr, whom, cpu, group, 0);

	return fd < 0 ? -errno : fd;
}

int must_open(struct perf_event_attr attr, pid_t whom, int group)
{
	int fd = try_open(attr, whom, group);

	if (fd < 0)
		err(1, "opening type %u, config %#llx", attr.type, attr.config);
	return fd;
}

int open_error(struct perf_event_attr attr, pid_t whom, int group)
{
	int fd = try_open(attr, whom, group);

	return fd < 0 ? -fd : close(fd);
}

int open_signal(enum board_signal signal, pid_t whom)
{
	return must_open(signal_attr(signal), whom, ALONE);
}

struct reading read_event(int fd)
{
	struct reading reading = {};

	if (read(fd, &reading, sizeof(reading)) <= 0)
		err(1, "reading an event");
	return reading;
}

uint64_t count(int fd)
{
	return read_event(fd).value;
}

uint64_t scaled(struct reading reading)
{
	return reading.running ? (double)reading.value * reading.enabled / reading.running : 0;
}

void command(int fd, unsigned long request, unsigned long argument)
{
	if (ioctl(fd, request, argument))
		err(1, "ioctl %#lx", request);
}
