// SPDX-License-Identifier: GPL-2.0
/* What cannot be honoured is refused at open, with the right errno and a log line. */
#include <linux/bpf.h>
#include <sys/ioctl.h>

#include "lib/test.h"

#define WITH(base, field, value) ({			\
	struct perf_event_attr changed = (base);	\
							\
	changed.field = (value);			\
	changed;					\
})

#define CYCLES		core_attr(0x3)
#define GENERIC_CYCLES	attr_of(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES)
#define TASK_CLOCK	attr_of(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK)
#define CLOCK		mc_attr(0)

static bool list_has_one_meaning(uint32_t code, unsigned int named)
{
	enum board_signal meaning = SIG_NONE;
	unsigned int found = 0;

	for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++) {
		if (row->code != code || !(row->counters & (named ?: 15)))
			continue;
		if (meaning && meaning != row->signal)
			return false;
		meaning = row->signal;
		found |= row->counters;
	}
	return meaning && !(named & ~found);
}

TEST(every_code_with_every_set_of_counters)
{
	for (int i = 0; i < 32 * 16; i++) {
		uint32_t code = 1U << i / 16 | 1, named = i % 16;
		uint64_t config = code | (uint64_t)named << 32;

		EXPECT_EQ(list_has_one_meaning(code, named) ? 0 : EINVAL,
			  open_error(core_attr(config), SYSTEM, ALONE))
			TH_LOG("config %#llx", config);
	}
}

TEST(every_code_for_l2)
{
	for (int bit = 0; bit < 32; bit++) {
		uint32_t code = 1U << bit | 1;
		int expected = EINVAL;

		for (int i = 0; i < NR_L2_ROWS && has_l2_counters(); i++)
			if (l2_rows[i].code == code)
				expected = 0;
		EXPECT_EQ(expected, open_error(core_attr(code | PXA_CORE_L2C), SYSTEM, ALONE));
	}
	EXPECT_EQ(EINVAL, open_error(core_attr(0x3 | PXA_CORE_L2C | PXA_CORE_PMN(0)), SELF, ALONE));
}

TEST(malformed_core_configs)
{
	static const uint32_t codes[] = { 0, 0x2, 0x7, 0x40, 0xffff, 0xffffffff };

	for (int i = 0; i < ARRAY_SIZE(codes); i++) {
		EXPECT_EQ(EINVAL, open_error(core_attr(codes[i]), SYSTEM, ALONE));
		EXPECT_EQ(EINVAL, open_error(core_attr(codes[i] | PXA_CORE_PMN(1)), SYSTEM, ALONE));
	}
	for (int bit = 38; bit < 64; bit++)
		EXPECT_EQ(EINVAL, open_error(core_attr(0x3 | 1ULL << bit), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CYCLES, config1, 1), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CYCLES, config2, 1), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(attr_of(PERF_TYPE_RAW, 0x5), SYSTEM, ALONE));
}

TEST(every_mc_code)
{
	if (!has_mc())
		SKIP(return, NO_MC);
	for (int code = 0; code < 32; code++) {
		int expected = EINVAL;

		for (int i = 0; i < NR_MC_ROWS; i++)
			if (mc_rows[i].code == code)
				expected = 0;
		EXPECT_EQ(expected, open_error(mc_attr(code), SYSTEM, ALONE));
	}
	for (int bit = 5; bit < 64; bit++)
		EXPECT_EQ(EINVAL, open_error(mc_attr(1ULL << bit), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CLOCK, config1, 1), SYSTEM, ALONE));
}

/* An unknown type is offered to every PMU, and anything but ENOENT would end the search. */
TEST(another_type_comes_before_any_other_check)
{
	struct perf_event_attr attr = attr_of(12345, -1);

	attr.precise_ip = 1;
	attr.exclude_idle = 1;
	attr.sample_period = 1;
	EXPECT_EQ(ENOENT, open_error(attr, SELF, ALONE));
}

TEST(core_attributes)
{
	const struct perf_event_attr forms[] = { CYCLES, GENERIC_CYCLES };

	for (int i = 0; i < ARRAY_SIZE(forms); i++) {
		struct perf_event_attr attr = forms[i], sampling = WITH(attr, sample_period, MS);

		EXPECT_EQ(0, open_error(WITH(attr, exclude_guest, 1), SYSTEM, ALONE));
		EXPECT_EQ(0, open_error(WITH(attr, exclude_hv, 1), SYSTEM, ALONE));
		EXPECT_EQ(0, open_error(WITH(attr, exclude_idle, 1), SELF, ALONE));
		EXPECT_EQ(EOPNOTSUPP, open_error(WITH(attr, exclude_idle, 1), SYSTEM, ALONE));
		EXPECT_EQ(EOPNOTSUPP, open_error(WITH(attr, exclude_host, 1), SYSTEM, ALONE));
		EXPECT_EQ(EOPNOTSUPP, open_error(WITH(sampling, precise_ip, 1), SYSTEM, ALONE));

		sampling.sample_type = PERF_SAMPLE_BRANCH_STACK;
		sampling.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
		EXPECT_EQ(EOPNOTSUPP, open_error(sampling, SYSTEM, ALONE));
	}
}

TEST(sigtrap_needs_the_driver_built_in)
{
	struct perf_event_attr attr = WITH(CYCLES, sample_period, 1ULL << 40);

	attr.sigtrap = 1;
	attr.remove_on_exec = 1;
	EXPECT_EQ(driver_is_module() ? EOPNOTSUPP : 0, open_error(attr, SELF, ALONE));
}

/* "perf record --filter" attaches a BPF program. The one here rejects every sample. */
TEST(a_bpf_program_runs_or_is_refused)
{
	struct bpf_insn code[] = { { BPF_ALU64 | BPF_MOV | BPF_K }, { BPF_JMP | BPF_EXIT } };
	union bpf_attr load = {
		.prog_type = BPF_PROG_TYPE_PERF_EVENT, .license = (uintptr_t)"GPL",
		.insns = (uintptr_t)code, .insn_cnt = ARRAY_SIZE(code),
	};
	int program = syscall(SYS_bpf, BPF_PROG_LOAD, &load, sizeof(load));
	struct sampler sampler;

	if (program < 0)
		SKIP(return, "needs a kernel with CONFIG_BPF_EVENTS");
	sampler = open_sampler(WITH(by_period(SIG_cpu_cycles, MS), disabled, 1), SELF);
	if (ioctl(sampler.fd, PERF_EVENT_IOC_SET_BPF, program)) {
		EXPECT_EQ(EINVAL, errno);
		EXPECT_TRUE(driver_is_module() && !kernel_is(6, 1, 0));
		return;
	}
	command(sampler.fd, PERF_EVENT_IOC_ENABLE, 0);
	spin(20 * MS);
	EXPECT_EQ(0, finish(&sampler).samples);
}

/* The error numbers are those that the kernel's Arm driver returns. */
TEST(generic_events_that_are_missing_or_out_of_range)
{
	static const struct {
		uint32_t type, config;
		int error;
	} cases[] = {
		{ PERF_TYPE_HARDWARE, PERF_COUNT_HW_MAX - 1, ENOENT },
		{ PERF_TYPE_HARDWARE, PERF_COUNT_HW_MAX, EINVAL },
		{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_MAX - 1, ENOENT },
		{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_MAX, EINVAL },
		{ PERF_TYPE_HW_CACHE, (PERF_COUNT_HW_CACHE_OP_MAX - 1) << 8, ENOENT },
		{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_OP_MAX << 8, EINVAL },
		{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_RESULT_MAX << 16, EINVAL },
	};

	for (int i = 0; i < ARRAY_SIZE(cases); i++)
		EXPECT_EQ(cases[i].error,
			  open_error(attr_of(cases[i].type, cases[i].config), SELF, ALONE));
}

TEST(gauge_is_not_for_sampling)
{
	if (!first_row(GAUGE))
		SKIP(return, NO_GAUGE);
	EXPECT_EQ(EINVAL, open_error(by_period(GAUGE, 100), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(signal_attr(GAUGE), inherit_stat, 1), SELF, ALONE));
}

/* A timer would charge any other event to whatever code it happened to interrupt. */
TEST(a_timer_samples_only_cycles)
{
	int refusal = samples_by_interrupt() ? 0 : EOPNOTSUPP, leader;
	struct perf_event_attr attr = by_period(SIG_cpu_cycles, MS);

	for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++)
		if (row->signal != GAUGE)
			EXPECT_EQ(row->signal == SIG_cpu_cycles ? 0 : refusal,
				  open_error(by_frequency(row->signal, 1000), SELF, ALONE));
	attr.sample_type |= PERF_SAMPLE_READ;
	attr.read_format = PERF_FORMAT_GROUP;
	leader = must_open(attr, SELF, ALONE);
	EXPECT_EQ(0, open_error(signal_attr(SIG_dcache_read_miss), SELF, leader));
}

TEST(mc_attributes)
{
	if (!has_mc())
		SKIP(return, NO_MC);
	EXPECT_EQ(0, open_error(WITH(CLOCK, exclude_guest, 1), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(CLOCK, SELF, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CLOCK, sample_period, MS), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CLOCK, exclude_user, 1), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CLOCK, exclude_kernel, 1), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CLOCK, exclude_hv, 1), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CLOCK, exclude_idle, 1), SYSTEM, ALONE));
	EXPECT_EQ(EINVAL, open_error(WITH(CLOCK, exclude_host, 1), SYSTEM, ALONE));
	EXPECT_EQ(EOPNOTSUPP, open_error(WITH(CLOCK, precise_ip, 1), SYSTEM, ALONE));
}

TEST(a_fifth_member)
{
	struct perf_event_attr groups[2][5] = {
		{ cycles_on(0), cycles_on(1), cycles_on(2), cycles_on(3),
		  signal_attr(SIG_tlb_miss) },
	};

	for (int n = 0; n < 5 && has_mc(); n++)
		groups[1][n] = CLOCK;
	for (int i = 0; i < 1 + has_mc(); i++) {
		int leader = must_open(WITH(groups[i][0], disabled, 1), SYSTEM, ALONE);

		must_open(groups[i][1], SYSTEM, leader);
		must_open(TASK_CLOCK, SYSTEM, leader);
		must_open(WITH(groups[i][2], disabled, 1), SYSTEM, leader);
		must_open(groups[i][3], SYSTEM, leader);
		EXPECT_EQ(EINVAL, open_error(groups[i][4], SYSTEM, leader));
		EXPECT_EQ(0, open_error(TASK_CLOCK, SYSTEM, leader));
	}
}

TEST(a_disabled_leader_keeps_its_counter)
{
	int leader = must_open(WITH(signal_attr(SIG_inst_retired), disabled, 1), SYSTEM, ALONE);

	EXPECT_EQ(EINVAL, open_error(signal_attr(SIG_dcache_read_hit), SYSTEM, leader));
}

TEST(a_group_across_the_two_pmus)
{
	int software = must_open(TASK_CLOCK, SYSTEM, ALONE);

	if (!has_mc())
		SKIP(return, NO_MC);
	EXPECT_EQ(EINVAL, open_error(CLOCK, SYSTEM, must_open(CYCLES, SYSTEM, ALONE)));
	EXPECT_EQ(EINVAL, open_error(CYCLES, SYSTEM, must_open(CLOCK, SYSTEM, ALONE)));
	must_open(CYCLES, SYSTEM, software);
	EXPECT_EQ(EINVAL, open_error(CLOCK, SYSTEM, software));
}

static bool logs(struct perf_event_attr attr, pid_t whom, int group, const char *text)
{
	int log = open_log();

	return open_error(attr, whom, group) && log_lines_with(log, text) == 1;
}

TEST(the_log_names_the_cause)
{
	int leader = open_signal(SIG_inst_retired, SYSTEM);

	sleep(6);	/* for the rate limit to forget the tests above */
	EXPECT_TRUE(logs(core_attr(0x5), SYSTEM, ALONE, "dcache_read_hit on pmn0"));
	EXPECT_TRUE(logs(core_attr(0xffff), SYSTEM, ALONE, "no counter has an event"));
	EXPECT_TRUE(logs(core_attr(0x5 | PXA_CORE_PMN(2)), SYSTEM, ALONE, "pmn2 has no event"));
	EXPECT_TRUE(logs(core_attr(0x3 | 1ULL << 40), SYSTEM, ALONE, "stray"));
	EXPECT_TRUE(logs(WITH(CYCLES, exclude_idle, 1), SYSTEM, ALONE, "idle"));
	EXPECT_TRUE(logs(WITH(CYCLES, precise_ip, 1), SYSTEM, ALONE, "precise"));
	EXPECT_TRUE(logs(signal_attr(SIG_dcache_read_hit), SYSTEM, leader, "does not fit"));
	if (!samples_by_interrupt())
		EXPECT_TRUE(logs(by_period(SIG_tlb_miss, 1), SELF, ALONE,
				 "use -e cycles, or -e '{cycles,EVENT}:S'"));
	if (!has_mc())
		return;
	EXPECT_TRUE(logs(by_period(GAUGE, 1), SYSTEM, ALONE, "gauge"));
	EXPECT_TRUE(logs(CLOCK, SYSTEM, leader, "an event of pxa_core"));
	EXPECT_TRUE(logs(CLOCK, SELF, ALONE, "system-wide only"));
	EXPECT_TRUE(logs(mc_attr(5), SYSTEM, ALONE, "no event has this code"));
	EXPECT_TRUE(logs(WITH(CLOCK, sample_period, 1), SYSTEM, ALONE, "cannot sample"));
}

TEST(the_log_does_not_fill)
{
	int log = open_log();

	for (int i = 0; i < 100; i++) {
		open_error(WITH(GENERIC_CYCLES, precise_ip, 3), SYSTEM, ALONE);
		open_error(WITH(GENERIC_CYCLES, exclude_kernel, 1), SYSTEM, ALONE);
	}
	EXPECT_LE(log_lines_with(log, "pxa_core"), 1);
	for (int i = 0; i < 100; i++)
		open_error(core_attr(0xffff), SYSTEM, ALONE);
	EXPECT_LE(log_lines_with(log, "pxa_core"), 20);
}

TEST_F_TIMEOUT(slow, a_user_writes_twenty_lines_a_minute_at_most, 120)
{
	int log = open_log(), lines;
	long paranoid = read_number(PARANOID);
	pid_t child;

	write_number(PARANOID, 2);
	child = must_fork();
	for (int second = 0; !child; second++) {
		if (setuid(NOBODY) || second == 60)
			_exit(second != 60);
		for (int i = 0; i < 3; i++) {
			open_error(user(core_attr(0xffff)), SELF, ALONE);
			open_error(user(core_attr(0x5)), SELF, ALONE);
			open_error(user(WITH(CYCLES, precise_ip, 1)), SELF, ALONE);
			open_error(user(has_mc() ? CLOCK : CYCLES), SELF, ALONE);
		}
		sleep(1);
	}
	EXPECT_EQ(0, wait_for(child));
	write_number(PARANOID, paranoid);
	lines = log_lines_with(log, "pxa_");
	EXPECT_GT(lines, 0);
	EXPECT_LE(lines, 20);
	EXPECT_TRUE(logs(core_attr(0xffff), SYSTEM, ALONE, "no counter has an event"));
}

TEST_HARNESS_MAIN
