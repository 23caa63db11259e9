// SPDX-License-Identifier: GPL-2.0
/* Events that can run together do, whatever order they come in. */
#include "lib/test.h"

#define GROUPS	(is_flavour("debug") ? 60 : 200)
#define MEMBERS	7

/* Returns how many random events, some of them repeats, opened before one must not. */
static int open_random_events(struct __test_metadata *_metadata, bool grouped,
			      const struct row **rows, int *fds)
{
	enum board_signal signals[MEMBERS];
	unsigned int counters[MEMBERS];

	for (int i = 0; i < MEMBERS; i++) {
		bool repeat = i && rand() % 2;
		const struct row *row = repeat ? rows[rand() % i] :
						 &core_rows[rand() % nr_core_rows];
		struct perf_event_attr attr = row_attr(row);
		int group = grouped && i ? fds[0] : ALONE;
		bool exact = rand() % 8 == 0;

		attr.config |= exact ? PXA_CORE_EXACT : 0;
		counters[i] = exact ? row->counters : counters_for(row);
		signals[i] = row->signal;
		if (!fits_with_sharing(signals, counters, i + 1)) {
			if (grouped)
				EXPECT_EQ(EINVAL, open_error(attr, SELF, group));
			return i;
		}
		rows[i] = row;
		fds[i] = must_open(attr, SELF, group);
	}
	return MEMBERS;
}

static void check_random_sets(struct __test_metadata *_metadata, bool grouped)
{
	int full = 0;

	srand(168);
	for (int round = 0; round < GROUPS; round++) {
		const struct row *rows[MEMBERS];
		int fds[MEMBERS], opened = open_random_events(_metadata, grouped, rows, fds);

		usleep(100);
		spin(10000);
		for (int i = opened - 1; i >= 0; i--) {
			struct reading reading = read_event(fds[i]);

			EXPECT_GT(reading.running, 0);
			/*
			 * The times may differ, because a kernel can be preempted between reading
			 * the two.
			 */
			EXPECT_LE(reading.enabled, reading.running)
				TH_LOG("round %d, %s", round, rows[i]->name);
			close(fds[i]);
		}
		full += opened == MEMBERS;
	}
	EXPECT_GT(full, GROUPS / 10);
	EXPECT_LT(full, GROUPS * 2 / 3);
}

TEST(a_group_opens_if_and_only_if_it_fits)
{
	check_random_sets(_metadata, true);
}

TEST(separate_events_that_fit_all_run)
{
	check_random_sets(_metadata, false);
}

/* Each new event fits only one counter, and so moves the cycles event on to the next. */
TEST_F(muted, a_moved_event_loses_no_pulse)
{
	static const enum board_signal pushers[] = {
		SIG_inst_retired, SIG_branch_retired, SIG_branch_mispredicted,
	};
	int cycles = open_signal(SIG_cpu_cycles, SYSTEM), fds[3];

	for (int i = 0; i < 3; i++) {
		pulse_everything();
		fds[i] = open_signal(pushers[i], SELF);
	}
	pulse_everything();
	EXPECT_EQ(4 * pulses_for(SIG_cpu_cycles), count(cycles));
	for (int i = 0; i < 3; i++)
		EXPECT_EQ((3 - i) * pulses_for(pushers[i]), count(fds[i]));
}

/* Making room on PMN0 takes three moves, each to a counter with another code for that event. */
TEST_F(muted, a_chain_of_moves)
{
	const enum board_signal signals[] = {
		SIG_data_read_access, SIG_wb_write_beat,
		chip == KIRKWOOD ? SIG_cpu_cycles : SIG_l2c_read_hit, SIG_inst_retired,
	};
	int fds[4];

	for (int i = 0; i < 4; i++) {
		fds[i] = open_signal(signals[i], i < 3 ? SYSTEM : SELF);
		pulse_everything();
	}
	for (int i = 0; i < 4; i++)
		EXPECT_EQ((4 - i) * pulses_for(signals[i]), count(fds[i]));
}

TEST(nothing_moves_onto_the_disputed_row)
{
	int leader = open_signal(SIG_inst_retired, SYSTEM);

	if (chip == KIRKWOOD)
		SKIP(return, "this chip has no disputed row");
	EXPECT_EQ(EINVAL, open_error(signal_attr(SIG_data_write_access), SYSTEM, leader));
	EXPECT_EQ(0, open_error(core_attr(DISPUTED_CODE), SYSTEM, leader));
}

TEST_HARNESS_MAIN
