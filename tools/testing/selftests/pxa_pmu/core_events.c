// SPDX-License-Identifier: GPL-2.0
/* Every way of naming a core event counts that event's signal, and no other. */
#include "lib/test.h"

static uint64_t pulses_seen(struct perf_event_attr attr)
{
	int fd = must_open(attr, SELF, ALONE);
	uint64_t seen;

	pulse_everything();
	seen = count(fd);
	close(fd);
	return seen;
}

TEST_F(muted, every_pair)
{
	int pairs = 0;

	for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++) {
		bool silent = row->code == DISPUTED_CODE && has_quirk("pmn3-write-40001");

		for (int n = 0; n < 4; n++) {
			if (!(row->counters & 1 << n))
				continue;
			pairs++;
			EXPECT_EQ(silent ? 0 : pulses_for(row->signal),
				  pulses_seen(exact_attr(row, n)))
				TH_LOG("%s on PMN%d", row->name, n);
		}
	}
	EXPECT_EQ(chip != KIRKWOOD ? 62 : has_old_codes() ? 43 - 7 : 43, pairs);
}

/* With all PMNs but one taken, a row runs if that one or L2 can count it, or not at all. */
TEST_F(muted, every_row_on_every_counter)
{
	for (int free = 0; free < 4; free++) {
		int blockers[4];

		for (int n = 0; n < 4; n++) {
			struct perf_event_attr attr = cycles_on(n);

			attr.pinned = 1;
			blockers[n] = n == free ? -1 : must_open(attr, SYSTEM, ALONE);
		}
		for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++) {
			bool runs = counters_for(row) & (1 << free | ANY_L2);

			if (row->code == DISPUTED_CODE && has_quirk("pmn3-write-40001"))
				runs = false;
			EXPECT_EQ(runs ? pulses_for(row->signal) : 0, pulses_seen(row_attr(row)))
				TH_LOG("%s with PMN%d free", row->name, free);
		}
		for (int n = 0; n < 4; n++)
			close(blockers[n]);
	}
}

static uint64_t config_in_sysfs(const char *name)
{
	const char *terms;
	uint64_t config;
	char path[100];

	snprintf(path, sizeof(path), PMUS "pxa_core/events/%s", name);
	terms = read_text(path) ?: "event=0";
	config = strtoul(terms + strlen("event="), NULL, 0);
	config |= strstr(terms, ",l2c") ? PXA_CORE_L2C : 0;
	while ((terms = strstr(terms + 1, ",pmn")))
		config |= PXA_CORE_PMN(terms[4] - '0');
	return config;
}

TEST_F(muted, every_name_and_alias)
{
	for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++) {
		uint64_t config = config_in_sysfs(row->name);

		EXPECT_EQ(pulses_for(row->signal), pulses_seen(core_attr(config)))
			TH_LOG("%s", row->name);
		if (row->arm_alias)
			EXPECT_EQ(config, config_in_sysfs(row->arm_alias));
	}
}

TEST_F(muted, generic_events)
{
	static const enum board_signal signals[PERF_COUNT_HW_MAX] = {
		[PERF_COUNT_HW_CPU_CYCLES] = SIG_cpu_cycles,
		[PERF_COUNT_HW_INSTRUCTIONS] = SIG_inst_retired,
		[PERF_COUNT_HW_CACHE_REFERENCES] = SIG_data_read_access,
		[PERF_COUNT_HW_CACHE_MISSES] = SIG_dcache_read_miss,
		[PERF_COUNT_HW_BRANCH_INSTRUCTIONS] = SIG_branch_retired,
		[PERF_COUNT_HW_BRANCH_MISSES] = SIG_branch_mispredicted,
	};
	uint64_t our_pmu = (uint64_t)core_attr(0).type << PERF_PMU_TYPE_SHIFT;

	for (int id = 0; id < ARRAY_SIZE(signals); id++) {
		struct perf_event_attr attr = attr_of(PERF_TYPE_HARDWARE, id);

		if (!first_row(signals[id])) {
			EXPECT_EQ(ENOENT, open_error(attr, SELF, ALONE));
			continue;
		}
		EXPECT_EQ(pulses_for(signals[id]), pulses_seen(attr));
		attr.config |= our_pmu;
		EXPECT_EQ(pulses_for(signals[id]), pulses_seen(attr));
	}
}

TEST_F(muted, cache_events)
{
	int l2_read_miss = chip == KIRKWOOD ? SIG_l2c_data_read_miss : SIG_l2c_read_miss;
	/* By cache, then load, store or prefetch, then access or miss. */
	const enum board_signal signals[PERF_COUNT_HW_CACHE_MAX][3][2] = {
		[PERF_COUNT_HW_CACHE_L1D] = { { SIG_data_read_access, SIG_dcache_read_miss },
					      { SIG_data_write_access, SIG_dcache_write_miss } },
		[PERF_COUNT_HW_CACHE_L1I] = { { 0, SIG_icache_read_miss } },
		[PERF_COUNT_HW_CACHE_LL] = { { SIG_l2c_data_read_access, l2_read_miss },
					     { SIG_l2c_write_access, SIG_l2c_write_miss } },
		[PERF_COUNT_HW_CACHE_DTLB] = { { 0, SIG_dtlb_miss } },
		[PERF_COUNT_HW_CACHE_ITLB] = { { 0, SIG_itlb_miss } },
		[PERF_COUNT_HW_CACHE_BPU] = { { SIG_branch_retired, SIG_branch_mispredicted } },
	};

	for (int i = 0; i < PERF_COUNT_HW_CACHE_MAX * 6; i++) {
		int cache = i / 6, op = i / 2 % 3, miss = i % 2;
		struct perf_event_attr attr = attr_of(PERF_TYPE_HW_CACHE,
						      cache | op << 8 | miss << 16);

		if (first_row(signals[cache][op][miss])) {
			EXPECT_EQ(pulses_for(signals[cache][op][miss]), pulses_seen(attr));
			continue;
		}
		EXPECT_EQ(ENOENT, open_error(attr, SELF, ALONE));
	}
}

TEST_F(muted, raw_type)
{
	EXPECT_EQ(pulses_for(SIG_cpu_cycles), pulses_seen(attr_of(PERF_TYPE_RAW, 0x3)));
	EXPECT_EQ(pulses_for(SIG_icache_read_miss),
		  pulses_seen(attr_of(PERF_TYPE_RAW, 0x200000005)));
}

TEST_F(muted, gauge_reads_the_latest_value)
{
	int fd;

	if (!first_row(GAUGE))
		SKIP(return, NO_GAUGE);
	fd = open_signal(GAUGE, SELF);
	pulse(GAUGE, 70);
	EXPECT_EQ(70, count(fd));
	pulse(GAUGE, 90);
	pulse(GAUGE, 30);
	EXPECT_EQ(30, count(fd));
	usleep(1000);
	EXPECT_EQ(30, count(fd));
}

TEST_F(muted, inherited_gauges_add_nothing)
{
	struct perf_event_attr attr;
	int fd;

	if (!first_row(GAUGE))
		SKIP(return, NO_GAUGE);
	attr = signal_attr(GAUGE);
	attr.inherit = 1;
	fd = must_open(attr, SELF, ALONE);
	pulse(GAUGE, 50);
	for (int i = 1; i <= 3; i++) {
		pid_t child = must_fork();

		if (!child) {
			pulse(GAUGE, 100 + i);
			_exit(0);
		}
		wait_for(child);
	}
	EXPECT_EQ(103, count(fd));
}

TEST_HARNESS_MAIN
