// SPDX-License-Identifier: GPL-2.0
/* What /proc and /sys say about the board as a whole. */
#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "board.h"

#define TEXT_SIZE	1024
/* Memory that must be left over for writing the report. */
#define SPARE_BYTES	(1 << 20)

static const char *find_chip_name(void)
{
	static const char *const names[] = { "pxa168", "pxa910", "kirkwood" };
	char text[TEXT_SIZE];
	ssize_t length = kernel_read_file("/proc/device-tree/compatible", text, sizeof(text));

	for (int i = 0; i < ARRAY_SIZE(names) && length > 0; i++)
		if (memmem(text, length, names[i], strlen(names[i])))
			return names[i];
	if (kernel_read_file(PMUS "pxa_core/caps/pmu_name", text, sizeof(text)) > 0 &&
	    !strcmp(text, "feroceon\n"))
		return "kirkwood";
	/* If the device tree names only the board, the driver assumes a PXA168. */
	if (length > 0 || kernel_read_file(PMUS "pxa_mc/type", text, sizeof(text)) > 0)
		return "pxa168";
	/* With no device tree, nothing tells a PXA168 from a PXA910: they have the same core. */
	return "unknown";
}

const char *chip_name(void)
{
	static const char *name;

	if (!name)
		name = find_chip_name();
	return name;
}

bool driver_is_loaded(void)
{
	return kernel_has_file("/sys/bus/platform/drivers/pxa-core-pmu");
}

long kernel_setting(const char *name)
{
	char path[PATH_MAX], text[TEXT_SIZE];

	snprintf(path, sizeof(path), "/proc/sys/kernel/%s", name);
	return kernel_read_file(path, text, sizeof(text)) > 0 ? strtol(text, NULL, 10) : 0;
}

static double number_after(const char *key, const char *path)
{
	char text[TEXT_SIZE];
	const char *at = kernel_read_file(path, text, sizeof(text)) > 0 ? strstr(text, key) : NULL;

	return at ? strtod(at + strlen(key), NULL) : NAN;
}

double available_bytes(void)
{
	return 1024 * number_after("MemAvailable:", "/proc/meminfo");
}

/* /proc/stat begins with the ticks spent in user, nice, system, idle and iowait. */
double idle_seconds(void)
{
	unsigned long long idle, io_wait;
	char text[TEXT_SIZE];

	if (kernel_read_file("/proc/stat", text, sizeof(text)) <= 0 ||
	    sscanf(text, "cpu %*u %*u %*u %llu %llu", &idle, &io_wait) != 2)
		return NAN;
	return (double)(idle + io_wait) / sysconf(_SC_CLK_TCK);
}

/*
 * Use the board's total of alignment traps, because 32-bit Arm never raises perf's alignment-faults
 * event and keeps no count for each task.
 */
double alignment_traps(void)
{
	return number_after("User:", "/proc/cpu/alignment");
}

/* The mode is the word in brackets, in a line such as "User faults: 2 (fixup)". */
const char *alignment_mode(void)
{
	static char text[TEXT_SIZE];
	char *mode;

	if (kernel_read_file("/proc/cpu/alignment", text, sizeof(text)) <= 0)
		return NULL;
	mode = strstr(text, "User faults:");
	mode = mode ? strchr(mode, '(') : NULL;
	return mode ? strtok(mode, "()") : NULL;
}

/*
 * MemAvailable says whether the board has the memory. The test mapping checks our own resource
 * limits; it says no more than that, because the kernel overcommits.
 */
bool can_spare_memory(double bytes)
{
	size_t size = fmin(2 * bytes + SPARE_BYTES, INT32_MAX);
	void *room;

	if (bytes > available_bytes() / 2)
		return false;
	room = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	return room != MAP_FAILED && !munmap(room, size);
}
