// SPDX-License-Identifier: GPL-2.0
/*
 * Tests of estimate_modes. The true figures are the model's own counts of the same work, run with
 * no estimate. With a timer, every event is split between the modes as the cycles are.
 */
#include <err.h>
#include <sys/mman.h>

#include "lib/pool.h"
#include "lib/test.h"

#define PAGES		256
/* The true figures need only a short run. The estimated run repeats that work many times. */
#define TRUTH_CYCLES	(150 * MS)
#define REPEATS		4
/* For work that is split evenly between the modes, which varies most, or that has a bias. */
#define MANY_REPEATS	16
/* A timer's interrupt costs more, so it takes fewer samples. */
#define POINTS		(samples_by_interrupt() ? 5 : 7)
/* The misses of the tick and of the samples mostly go to the mode that they interrupted. */
#define MISS_POINTS	8
#define FILE_BYTES	(64 << 10)
#define STARTS		8
#define REGION		10000

FIXTURE(estimated) {};

FIXTURE_SETUP(estimated)
{
	if (!control)
		SKIP(return, NO_BOARD);
	write_number(ESTIMATE_MODES, 1);
}

FIXTURE_TEARDOWN(estimated)
{
	write_number(ESTIMATE_MODES, 0);
}

static void compute(void)
{
	spin(MS);
}

static void bare_calls(void)
{
	bare_system_calls(1000);
	spin(10000);
}

static void page_faults(void)
{
	char *pages = mmap(NULL, PAGES * 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	for (int i = 0; i < PAGES; i++) {
		store_lines(pages + i * 4096, LINE_BYTES);
		spin(1000);
	}
	munmap(pages, PAGES * 4096);
}

/* Phases of very unequal length. */
static void uneven(void)
{
	bare_system_calls(1 + rand() % 2000);
	spin(SPIN_LENGTH << rand() % 14);
}

static void brief_processes(void)
{
	pid_t child = must_fork();

	if (!child) {
		spin(MS);
		_exit(0);
	}
	wait_for(child);
}

static void tight_loop(void)
{
	for (int i = 0; i < 100; i++) {
		spin(6000);
		bare_system_calls(20);
	}
}

static double user_share(struct tally counts)
{
	return 100.0 * counts.user / (counts.user + counts.kernel);
}

static int open_inherited(struct perf_event_attr attr, pid_t whom)
{
	attr.inherit = 1;
	return must_open(attr, whom, ALONE);
}

static void check(struct __test_metadata *_metadata, enum board_signal signal, void (*work)(void),
		  int repeats)
{
	struct perf_event_attr attr = signal_attr(signal);
	int splitter = open_inherited(signal_attr(or_cycles(signal)), SELF), rounds = 0;
	uint64_t alone_ns, measured_ns, before;
	struct tally truth, seen;
	int u, k;

	work();
	/* Each inherited event slows a fork, so both runs have the same number of events. */
	u = open_inherited(attr, SELF);
	k = open_inherited(attr, SELF);
	before = count(splitter);
	truth = tally(or_cycles(signal));
	srand(168);
	for (alone_ns = now_ns(); cycles_in(now_ns() - alone_ns) < TRUTH_CYCLES; rounds++)
		work();
	alone_ns = now_ns() - alone_ns;
	truth = tally_since(or_cycles(signal), truth);
	/* The kernel's work between one task and the next is counted for neither task. */
	truth.kernel = count(splitter) - before - truth.user;
	close(u);
	close(k);

	u = open_inherited(user(attr), SELF);
	k = open_inherited(kernel(attr), SELF);
	measured_ns = now_ns();
	for (int repeat = 0; repeat < repeats; repeat++) {
		srand(168);
		for (int round = 0; round < rounds; round++)
			work();
	}
	measured_ns = (now_ns() - measured_ns) / repeats;
	seen = (struct tally){ count(u), count(k) };
	EXPECT_SHARE(user_share(seen), user_share(truth),
		     signal == SIG_dcache_read_miss ? MISS_POINTS : POINTS);
	/* Without L2, the timer's code comes from DRAM after each switch. */
	EXPECT_SHARE(100.0 * measured_ns / alone_ns, 100,
		     has_quirk("no-l2") && !samples_by_interrupt() ? 4 : 3);
	close(u);
	close(k);
	close(splitter);
}

TEST_F(estimated, compute)
{
	check(_metadata, SIG_inst_retired, compute, REPEATS);
}

TEST_F(estimated, page_faults)
{
	check(_metadata, SIG_inst_retired, page_faults, MANY_REPEATS);
}

TEST_F(estimated, a_loop_of_system_calls)
{
	check(_metadata, SIG_inst_retired, bare_calls, MANY_REPEATS);
}

TEST_F(estimated, uneven_work)
{
	check(_metadata, SIG_inst_retired, uneven, MANY_REPEATS);
}

TEST_F(estimated, brief_processes)
{
	check(_metadata, SIG_inst_retired, brief_processes, MANY_REPEATS);
}

TEST_F(estimated, a_tight_loop)
{
	check(_metadata, SIG_cpu_cycles, tight_loop, MANY_REPEATS);
}

/* A copy misses as often in each run. The misses of page faults differ by a quarter. */
static void misses(void)
{
	static char *buffer;
	static int file;

	if (!buffer) {
		buffer = new_buffer(FILE_BYTES);
		file = memfd_create("misses", 0);
	}
	if (pwrite(file, buffer, FILE_BYTES, 0) != FILE_BYTES)
		err(1, "pwrite");
	load_lines(buffer, FILE_BYTES / 4);
}

static void rare_misses(void)
{
	misses();
	spin(6 * MS);
}

static void rare_misses_and_sleeps(void)
{
	misses();
	for (int i = 0; i < 3; i++) {
		spin(2 * MS);
		usleep(1);
	}
}

TEST_F(estimated, a_rarer_event)
{
	check(_metadata, SIG_dcache_read_miss, rare_misses, MANY_REPEATS);
	check(_metadata, SIG_dcache_read_miss, rare_misses_and_sleeps, REPEATS);
}

/* The first period is far too long for this event. A lucky draw can hide that in one start. */
static void check_start(struct __test_metadata *_metadata, void (*work)(void))
{
	struct perf_event_attr attr = signal_attr(SIG_dcache_read_miss);
	double seen = 0, truth = 0;

	if (!samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	work();
	for (int start = 0; start < STARTS; start++) {
		int u = must_open(user(attr), SELF, ALONE);
		int k = must_open(kernel(attr), SELF, ALONE);
		struct tally before = tally(SIG_dcache_read_miss);

		for (int round = 0; round < 20; round++)
			work();
		truth += user_share(tally_since(SIG_dcache_read_miss, before)) / STARTS;
		seen += user_share((struct tally){ count(u), count(k) }) / STARTS;
		close(u);
		close(k);
	}
	EXPECT_SHARE(100 - seen, 100 - truth, 25);
}

TEST_F(estimated, a_rarer_event_soon_finds_its_period)
{
	check_start(_metadata, rare_misses);
}

/* Here one event abandons the shared interval as it stops, and the other event stops next. */
TEST_F(estimated, a_new_period_survives_a_task_switch)
{
	check_start(_metadata, rare_misses_and_sleeps);
}

TEST_F(estimated, user_and_kernel_add_up)
{
	struct perf_event_attr attr = signal_attr(SIG_inst_retired);
	int all, u, k;

	attr.disabled = 1;
	all = must_open(attr, SELF, ALONE);
	attr.disabled = 0;
	u = must_open(user(attr), SELF, all);
	k = must_open(kernel(attr), SELF, all);
	command(all, PERF_EVENT_IOC_ENABLE, 0);
	for (int i = 0; i < 100; i++)
		uneven();
	command(all, PERF_EVENT_IOC_DISABLE, 0);
	EXPECT_GT(count(k), 0);
	EXPECT_EQ(count(all), count(u) + count(k));
}

static void brief_job(void)
{
	spin(120000);
	bare_system_calls(6000);
}

static void nothing(void)
{
}

static void estimate_pool(struct tally *seen)
{
	struct perf_event_attr attr = signal_attr(SIG_inst_retired);
	struct pool *pool = start_pool(brief_job, nothing);
	int fds[ARRAY_SIZE(pool->tids)][2];

	for (int i = 0; i < ARRAY_SIZE(fds); i++) {
		fds[i][0] = open_inherited(user(attr), pool->tids[i]);
		fds[i][1] = open_inherited(kernel(attr), pool->tids[i]);
	}
	run_pool(pool);
	for (int i = 0; i < ARRAY_SIZE(fds); i++) {
		seen->user += count(fds[i][0]);
		seen->kernel += count(fds[i][1]);
		close(fds[i][0]);
		close(fds[i][1]);
	}
	end_pool(pool);
}

/* Each thread is over within a few samples. A whole pool takes about 600 million cycles. */
TEST_F(estimated, many_threads_that_were_there_before)
{
	struct pool *pool = start_pool(brief_job, nothing);
	struct tally truth = tally(or_cycles(SIG_inst_retired)), seen = {};

	run_pool(pool);
	truth = tally_since(or_cycles(SIG_inst_retired), truth);
	end_pool(pool);
	for (int i = 0; i < 3; i++)
		estimate_pool(&seen);
	EXPECT_SHARE(user_share(seen), user_share(truth), POINTS);
}

/* Count a short region of code many times, as a benchmark library does. */
TEST_F_TIMEOUT(estimated, repeated_short_regions, 900)
{
	int fd = must_open(user(signal_attr(SIG_inst_retired)), SELF, ALONE);
	/*
	 * A timer often finds read(), so now and then the share falls below half. That spoils all
	 * the hundred or so regions up to the next sample, and such clusters need a long run.
	 */
	int regions = samples_by_interrupt() ? 80000 : 1600000, far_off = 0;
	uint64_t total = 0;

	for (int i = 0; i < regions; i++) {
		uint64_t seen = count(fd);

		spin(REGION);
		seen = count(fd) - seen;
		far_off += seen < REGION / 2 || seen > REGION * 3 / 2;
		total += seen;
	}
	TH_LOG("%d are off by half, and the mean is %llu", far_off, total / regions);
	EXPECT_AT_MOST(far_off, regions / (samples_by_interrupt() ? 1000 : 200) - 1);
	/* A timer splits by time, and read() takes more of the time than of the instructions. */
	EXPECT_WITHIN(total / regions, REGION, samples_by_interrupt() ? 10 : 25);
}

/* Count one short region of code, as the usual first example of perf_event_open() does. */
TEST_F(estimated, one_short_region)
{
	struct perf_event_attr attr = user(attr_of(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS));
	int fd;

	attr.disabled = 1;
	attr.exclude_hv = 1;
	attr.exclude_idle = 1;
	fd = must_open(attr, SELF, ALONE);
	command(fd, PERF_EVENT_IOC_ENABLE, 0);
	spin(20 * REGION);
	command(fd, PERF_EVENT_IOC_DISABLE, 0);
	/* A sample in the kernel takes a fifth off what follows. */
	EXPECT_WITHIN(count(fd), 20 * REGION, 25);
}

/*
 * If this event's period had to grow from 1, the first burst of samples would find the kernel on
 * its way out of the ioctl, and spoil the estimate.
 */
TEST_F(estimated, one_short_region_of_branches)
{
	struct perf_event_attr attr = user(signal_attr(SIG_branch_retired));
	int fd;

	attr.disabled = 1;
	fd = must_open(attr, SELF, ALONE);
	command(fd, PERF_EVENT_IOC_ENABLE, 0);
	branch_on(1, REGION);
	command(fd, PERF_EVENT_IOC_DISABLE, 0);
	EXPECT_WITHIN(count(fd), 2 * REGION, 25);
}

TEST_F(estimated, the_gauge_stays_refused)
{
	if (!first_row(GAUGE))
		SKIP(return, NO_GAUGE);
	EXPECT_EQ(EOPNOTSUPP, open_error(user(signal_attr(GAUGE)), SELF, ALONE));
}

TEST_F(estimated, the_parameter_is_read_at_open)
{
	int fd = open_inherited(user(signal_attr(SIG_cpu_cycles)), SELF);

	write_number(ESTIMATE_MODES, 0);
	for (int i = 0; i < 80; i++)
		brief_processes();
	EXPECT_WITHIN(count(fd), 80 * MS, 25);
}

TEST_HARNESS_MAIN
