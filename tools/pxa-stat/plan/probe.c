// SPDX-License-Identifier: GPL-2.0
/* Opens events to probe what this user may do, and which counters other programs leave free. */
#include <errno.h>
#include <unistd.h>

#include "plan.h"

/*
 * Opens the events as a pinned group. Only other pinned events can keep that off the counters, and
 * then it reads as end-of-file, for which this returns EBUSY.
 */
int try_to_count(const struct chip *chip, uint64_t some_events, bool system_wide, bool user_only)
{
	int fds[NR_COUNTERS] = {}, nr_fds = 0, error = 0;
	uint64_t count;

	while (some_events && !error) {
		struct perf_event_attr attr = chip_attr(chip, take_bit(&some_events), user_only);

		attr.disabled = !nr_fds;
		attr.pinned = !nr_fds;
		fds[nr_fds] = kernel_open_event(&attr, system_wide ? -1 : 0, system_wide ? 0 : -1,
						nr_fds ? fds[0] : -1);
		if (fds[nr_fds] < 0)
			error = errno;
		else
			nr_fds++;
	}
	if (!error && !kernel_enable_group(fds[0], true) &&
	    !kernel_read_group(fds[0], &count, sizeof(count)))
		error = EBUSY;
	while (nr_fds)
		close(fds[--nr_fds]);
	return error;
}

int try_to_sample_user_mode(const struct chip *chip)
{
	struct perf_event_attr attr = chip_attr(chip, event_named("cpu_cycles"), true);
	int fd;

	attr.disabled = 1;
	attr.sample_period = INT32_MAX;
	fd = kernel_open_event(&attr, 0, -1, -1);
	if (fd < 0)
		return errno;
	close(fd);
	return 0;
}
