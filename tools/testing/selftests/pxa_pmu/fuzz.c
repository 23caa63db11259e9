// SPDX-License-Identifier: GPL-2.0
/* A seeded random program on both PMUs. FUZZ_SEED and FUZZ_OPERATIONS change it. */
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "lib/test.h"

#define SLOTS		24
#define MAP_BYTES	(2 * 4096)
#define REFERENCES	"/sys/module/pxa_pmu/refcnt"
#define KMEMLEAK	"/sys/kernel/debug/kmemleak"

static struct slot {
	bool open, may_fall;
	int fd;
	pid_t whom;
	uint64_t count;
	void *map;
} slots[SLOTS];

static long opened, refused, backwards;

static long wanted_operations(void)
{
	return strtol(getenv("FUZZ_OPERATIONS") ?: "10000", NULL, 0);
}

static bool one_in(int n)
{
	return rand() % n == 0;
}

static uint64_t random_period(void)
{
	/* Short periods are throttled, but still take most of the run's time. */
	return one_in(300) ? 1 + rand() % 100 : (100000ULL + rand() % 100000) << rand() % 46;
}

static struct perf_event_attr random_event(void)
{
	if (has_mc() && one_in(4))
		return row_attr(&mc_rows[rand() % NR_MC_ROWS]);
	if (one_in(6))
		return attr_of(PERF_TYPE_HARDWARE, rand() % PERF_COUNT_HW_MAX);
	if (one_in(20))
		return attr_of(PERF_TYPE_HW_CACHE, rand() & 0x010307);
	if (one_in(20))
		return attr_of(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS);
	/* Often choose among only a few events, so that counters get shared. */
	return row_attr(&core_rows[rand() % (one_in(2) ? 3 : nr_core_rows)]);
}

static struct perf_event_attr random_attr(void)
{
	struct perf_event_attr attr = random_event();

	attr.config ^= one_in(8) ? 1ULL << rand() % 64 : 0;
	attr.config ^= one_in(10) ? PXA_CORE_EXACT : 0;
	attr.config1 = one_in(50);
	attr.disabled = one_in(3);
	attr.inherit = one_in(3);
	attr.inherit_stat = one_in(10);
	attr.pinned = one_in(10);
	attr.exclusive = one_in(30);
	attr.exclude_user = one_in(10);
	attr.exclude_kernel = one_in(10);
	attr.exclude_hv = one_in(10);
	attr.exclude_idle = one_in(50);
	attr.exclude_guest = one_in(2);
	attr.precise_ip = one_in(50);
	if (one_in(3)) {
		attr.freq = one_in(3);
		attr.sample_period = attr.freq ? 1 + rand() % 2000 : random_period();
		attr.sample_type = rand() & (PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_READ |
					     PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_PERIOD);
		attr.wakeup_events = rand() % 3;
	}
	return attr;
}

static void open_slot(struct slot *slot)
{
	struct perf_event_attr attr = random_attr();
	struct slot *leader = &slots[rand() % SLOTS];
	bool grouped = leader->open && one_in(2);
	pid_t whom = grouped ? leader->whom : one_in(2) ? SELF : SYSTEM;
	int fd = try_open(attr, whom, grouped ? leader->fd : ALONE);

	*slot = (struct slot){
		.open = fd >= 0, .fd = fd, .whom = whom,
		/*
		 * A count can fall if it is a gauge's, or if inherit_stat swaps it between tasks.
		 */
		.may_fall = (uint32_t)attr.config == 0x80000001 || attr.inherit_stat,
	};
	opened += slot->open;
	refused += !slot->open;
}

static void close_slot(struct slot *slot)
{
	if (slot->map)
		munmap(slot->map, MAP_BYTES);
	if (slot->open)
		close(slot->fd);
	*slot = (struct slot){};
}

static void read_slot(struct slot *slot)
{
	struct reading reading;

	if (read(slot->fd, &reading, sizeof(reading)) <= 0)
		return;
	backwards += !slot->may_fall && (int64_t)reading.value < (int64_t)slot->count;
	slot->count = reading.value;
}

static void toggle_map(struct slot *slot)
{
	void *map = slot->map;

	if (map)
		munmap(map, MAP_BYTES);
	map = map ? MAP_FAILED : mmap(NULL, MAP_BYTES, PROT_READ, MAP_SHARED, slot->fd, 0);
	slot->map = map == MAP_FAILED ? NULL : map;
}

static void run_a_child(void)
{
	pid_t child = must_fork();

	if (!child) {
		spin(20000);
		_exit(0);
	}
	wait_for(child);
}

static void operate(struct slot *slot)
{
	uint64_t period = one_in(2) ? random_period() : 1000;
	int dice = rand() % 1000;

	if (!slot->open) {
		open_slot(slot);
	} else if (dice < 2) {
		write_number(ESTIMATE_MODES, one_in(2));
	} else if (dice < 60) {
		close_slot(slot);
	} else if (dice < 180) {
		ioctl(slot->fd, PERF_EVENT_IOC_ENABLE, one_in(2));
	} else if (dice < 260) {
		ioctl(slot->fd, PERF_EVENT_IOC_DISABLE, one_in(2));
	} else if (dice < 300) {
		ioctl(slot->fd, PERF_EVENT_IOC_RESET, 0);
		slot->count = 0;
	} else if (dice < 340) {
		ioctl(slot->fd, PERF_EVENT_IOC_PERIOD, &period);
	} else if (dice < 360) {
		ioctl(slot->fd, PERF_EVENT_IOC_REFRESH, 1 + rand() % 3);
	} else if (dice < 380) {
		toggle_map(slot);
	} else if (dice < 382) {
		run_a_child();
	} else if (dice < 392) {
		usleep(rand() % 3000);
	} else if (dice < 450 && control) {
		pulse(1 + rand() % (NR_SIGNALS - 1), rand() >> (8 + rand() % 23));
	} else {
		read_slot(slot);
	}
}

static void expect_all_counters_free(struct __test_metadata *_metadata, bool core)
{
	int leader = ALONE;

	for (int n = 0; n < 4; n++) {
		int fd = must_open(core ? cycles_on(n) : signal_attr(SIG_mc_clock), SYSTEM, leader);

		leader = n ? leader : fd;
	}
	command(leader, PERF_EVENT_IOC_RESET, 0);
	spin(MS);
	EXPECT_GT(count(leader), MS / 10);
}

TEST_F_TIMEOUT(slow, random_operations, 100000)
{
	long operations = wanted_operations();
	long references = -1;

	/* On 6.1 the first per-task event takes a reference for good. */
	close(open_signal(SIG_cpu_cycles, SELF));
	sleep(1);
	if (driver_is_module())
		references = read_number(REFERENCES);

	srand(strtol(getenv("FUZZ_SEED") ?: "1", NULL, 0));
	for (long i = 0; i < operations; i++)
		operate(&slots[rand() % SLOTS]);
	for (int i = 0; i < SLOTS; i++)
		close_slot(&slots[i]);
	write_number(ESTIMATE_MODES, 0);

	TH_LOG("%ld operations: %ld events opened, %ld refused", operations, opened, refused);
	EXPECT_GT(opened, operations / 50);
	EXPECT_GT(refused, operations / 50);
	EXPECT_EQ(0, backwards);
	sleep(1);
	if (driver_is_module())
		EXPECT_EQ(references, read_number(REFERENCES));
	expect_all_counters_free(_metadata, true);
	if (has_mc())
		expect_all_counters_free(_metadata, false);
}

/* An event, with what it must have counted and sampled. */
struct sharer {
	struct sampler sampler;
	bool open, enabled;
	uint64_t period, count, sampled_events;
};

static void open_sharer(struct sharer *sharer, enum board_signal signal)
{
	pid_t whom = one_in(2) ? SELF : SYSTEM;

	*sharer = (struct sharer){ .open = true, .enabled = true };
	if (one_in(8) && samples_by_interrupt()) {
		sharer->period = 5000 + rand() % 5000;
		sharer->sampler = open_sampler(by_period(signal, sharer->period), whom);
	} else {
		sharer->sampler.fd = open_signal(signal, whom);
	}
}

static void close_sharer(struct __test_metadata *_metadata, struct sharer *sharer)
{
	ASSERT_EQ(sharer->count, count(sharer->sampler.fd));
	sharer->open = false;
	if (!sharer->period) {
		close(sharer->sampler.fd);
		return;
	}
	ASSERT_EQ(sharer->sampled_events / sharer->period, finish(&sharer->sampler).samples);
	close_sampler(&sharer->sampler);
}

/* These events always fit, but the last two come and go, and make the first two move. */
TEST_F_TIMEOUT(muted, sharers_disturb_no_other, 100000)
{
	static const enum board_signal signals[] = {
		SIG_cpu_cycles, SIG_dcache_read_miss, SIG_inst_retired, SIG_branch_retired,
	};
	static struct sharer sharers[8 + 8 + 1 + 1];
	int reads = 0;

	srand(strtol(getenv("FUZZ_SEED") ?: "1", NULL, 0));
	for (long left = wanted_operations() / 4; left; left--) {
		int i = rand() % ARRAY_SIZE(sharers), dice = rand() % 16;
		struct sharer *sharer = &sharers[i];
		int fd = sharer->sampler.fd;

		if (!sharer->open) {
			open_sharer(sharer, signals[i < 16 ? i / 8 : i - 14]);
		} else if (dice < (i < 16 ? 1 : 8)) {
			close_sharer(_metadata, sharer);
		} else if (dice < 4) {
			sharer->enabled = dice < 3;
			command(fd, dice < 3 ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
		} else if (dice < 5) {
			command(fd, PERF_EVENT_IOC_RESET, 0);
			sharer->count = 0;
		} else if (dice < 6) {
			usleep(100);
		} else if (dice < 10) {
			ASSERT_EQ(sharer->count, count(fd));
			reads++;
		} else {
			uint32_t n = rand() % 2000;

			for (i = 0; i < ARRAY_SIZE(signals); i++)
				pulse(signals[i], n);
			for (i = 0; i < ARRAY_SIZE(sharers); i++) {
				sharers[i].count += sharers[i].enabled * n;
				sharers[i].sampled_events += sharers[i].enabled * n;
			}
		}
	}
	EXPECT_GT(reads, 100);
}

TEST_F_TIMEOUT(slow, no_memory_has_leaked, 600)
{
	/* Mainline's PXA168 clock driver leaks at boot. */
	static const char at_boot[] = "comm \"swapper";
	const char *leak;

	if (access(KMEMLEAK, W_OK))
		SKIP(return, "needs a kernel with CONFIG_DEBUG_KMEMLEAK");
	/* kmemleak reports only memory that is five seconds old and has been through two scans. */
	sleep(6);
	write_text(KMEMLEAK, "scan");
	write_text(KMEMLEAK, "scan");
	for (leak = read_text(KMEMLEAK); (leak = strstr(leak, "comm ")); leak++)
		if (strncmp(leak, at_boot, strlen(at_boot)))
			break;
	EXPECT_STREQ("", leak ?: "");
}

TEST_HARNESS_MAIN
