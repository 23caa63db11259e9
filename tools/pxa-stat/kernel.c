// SPDX-License-Identifier: GPL-2.0
/* Everything that needs the driver. The host tests put a fake in this file's place. */
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kernel.h"

int kernel_open_event(struct perf_event_attr *attr, pid_t pid, int cpu, int leader)
{
	return syscall(SYS_perf_event_open, attr, pid, cpu, leader, PERF_FLAG_FD_CLOEXEC);
}

int kernel_enable_group(int leader, bool enable)
{
	return ioctl(leader, enable ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
}

int kernel_set_rate(int fd, uint64_t hz)
{
	return ioctl(fd, PERF_EVENT_IOC_PERIOD, &hz);
}

ssize_t kernel_read_group(int leader, void *buffer, size_t size)
{
	return read(leader, buffer, size);
}

bool kernel_read_enabled_ns(int leader, uint64_t *ns)
{
	struct {
		uint64_t nr, enabled_ns, running_ns, count, lost;
	} values = {};
	bool is_read = read(leader, &values, sizeof(values)) > 0;

	*ns = values.enabled_ns;
	return is_read;
}

void *kernel_map_ring(int fd, size_t size)
{
	char *ring = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	/* Take the page faults before the run. MAP_POPULATE does not apply to a ring. */
	for (size_t at = 0; ring != MAP_FAILED && at < size; at += getpagesize())
		__atomic_load_n(ring + at, __ATOMIC_RELAXED);
	return ring;
}

int kernel_share_ring(int fd, int owner)
{
	return ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, owner);
}

ssize_t kernel_read_file(const char *path, char *text, size_t size)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length;

	if (fd < 0)
		return -1;
	length = read(fd, text, size - 1);
	close(fd);
	if (length >= 0)
		text[length] = '\0';
	return length;
}

bool kernel_has_file(const char *path)
{
	return !access(path, F_OK);
}

FILE *kernel_open_symbols(void)
{
	return fopen("/proc/kallsyms", "re");
}
