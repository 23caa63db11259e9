// SPDX-License-Identifier: GPL-2.0
/*
 * count_event system|task|crowd: opens events, says so, holds them until its input
 * ends, and succeeds if they counted. It starts far faster than perf, which a board
 * may not even have.
 */
#include <err.h>
#include <stdio.h>
#include <string.h>

#include "lib/board.h"
#include "lib/events.h"
#include "lib/work.h"

int main(int argc, char **argv)
{
	enum board_signal any_clock = has_mc() ? SIG_mc_clock : SIG_cpu_cycles;
	int copies, cycles, clock;
	pid_t whom;

	if (argc != 2)
		errx(2, "usage: count_event system|task|crowd");
	whom = strcmp(argv[1], "task") ? SYSTEM : SELF;
	copies = strcmp(argv[1], "crowd") ? 1 : 6;

	cycles = open_signal(SIG_cpu_cycles, whom);
	clock = open_signal(any_clock, SYSTEM);
	while (--copies) {
		open_signal(copies % 2 ? SIG_inst_retired : SIG_dcache_read_hit, whom);
		open_signal(any_clock, SYSTEM);
	}
	spin(100000);
	puts("open");
	fflush(stdout);
	while (getchar() != EOF)
		;
	return count(cycles) < 100000 || !count(clock);
}
