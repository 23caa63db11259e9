// SPDX-License-Identifier: GPL-2.0
/*
 * The experiments behind the bring-up report. Where the outcome is not the reading
 * that the emulated board takes by default, the line ends with the quirk's name.
 */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lib/board.h"
#include "lib/chase.h"
#include "lib/ring.h"
#include "lib/work.h"

#define CHIP_ID_PAGE	0xd4282000
#define CHIP_ID		0xc00
#define MC_PAGE		0xb0000000
#define SDRAM_CONTROL_4	0x1a0
#define CONTROL_0	0xf00
#define STATUS		0xf20
#define SELECT		0xf40
#define COUNT		0xf50

/* These values are all for MC0. Event 0 is the clock. */
#define START		0x1
#define STOP		0x10
#define OVERFLOWED	0x10000
#define STORE_CLOCK	0x80000000

/* The driver disables an interrupt line after this many spurious interrupts. */
#define MAX_SPURIOUS	100
#define WRAP_SECONDS	60
#define BUFFER_TRIES	20
#define KNOWN_COUNT	(1 << 19)
#define SMALL_BYTES	8192
#define POLLS		400
#define L1_BYTES	(16 << 10)
#define BUFFER_BYTES	(1 << 20)

static char *buffer;

static __attribute__((format(printf, 3, 4))) void report(const char *what, const char *quirk,
							 const char *format, ...)
{
	va_list args;

	printf("%-22s", what);
	va_start(args, format);
	vprintf(format, args);
	va_end(args);
	printf(quirk ? "  [%s]\n" : "\n", quirk);
	fflush(stdout);
}

static void mixed_work(void)
{
	for (int i = 0; i < 20; i++)
		load_lines(buffer, 48 << 10);
	store_lines(buffer, 48 << 10);
	load_lines(buffer, BUFFER_BYTES);
	store_lines(buffer, BUFFER_BYTES);
	branch_on(1664525, 10000);
	if (!must_fork())
		_exit(0);
	usleep(1000);
}

static void report_interrupt(const char *what, long before, long after, const char *none,
			     const char *foreign)
{
	if (after < 0)
		report(what, NULL, "not requested");
	else if (after > before)
		report(what, NULL, "fires");
	else if (after >= MAX_SPURIOUS)
		report(what, foreign, "held by another source");
	else
		report(what, none, "does not fire");
}

static void core_interrupt(void)
{
	long before = interrupt_count("pxa-core-pmu");
	int fd = must_open(by_period(SIG_cpu_cycles, MS), SYSTEM, ALONE);

	spin(10 * MS);
	close(fd);
	report_interrupt("core interrupt", before, interrupt_count("pxa-core-pmu"), "no-core-irq",
			 "foreign-core-irq");
}

/*
 * The kernel writes a buffer at another virtual address than the one we read. Whether we
 * then see stale lines shows in a head that jumps on a flush, though the event has stopped.
 */
static void own_buffer(void)
{
	struct sampler sampler = open_sampler(by_period(SIG_cpu_cycles, MS / 10), SELF);
	uint32_t *page = (uint32_t *)sampler.page, head;
	const int offset = offsetof(struct perf_event_mmap_page, data_head);
	int stale = 0;

	for (int try = 0; try < BUFFER_TRIES; try++) {
		command(sampler.fd, PERF_EVENT_IOC_ENABLE, 0);
		peek(page, offset);
		spin(2 * MS);
		command(sampler.fd, PERF_EVENT_IOC_DISABLE, 0);
		head = peek(page, offset);
		flush_caches();
		stale += head != peek(page, offset);
	}
	if (!peek(page, offset))
		report("own sample buffer", NULL, "unknown: there were no samples");
	else
		report("own sample buffer", NULL, "stale in %d of %d reads without a task switch",
		       stale, BUFFER_TRIES);
	close_sampler(&sampler);
}

/*
 * "perf record -a" and "perf top" are sampled while they read. A stale head only delays them,
 * but a fresh head above stale samples misleads them. So copy what each head offers, push a
 * changing part of L1 out as their work would, and compare after a flush.
 */
static void system_wide_buffer(void)
{
	struct sampler sampler = open_sampler(by_period(SIG_cpu_cycles, MS / 5), SYSTEM);
	uint32_t *page = (uint32_t *)sampler.page, tail = 0;
	const char *samples = (char *)page + sampler.page->data_offset;
	static char copy[1 << 18];
	int stale = 0;

	for (int poll = 0; poll < POLLS; poll++) {
		uint32_t head = peek(page, offsetof(struct perf_event_mmap_page, data_head));

		if (head > sizeof(copy))
			break;
		if (head > tail) {
			memcpy(copy + tail, samples + tail, head - tail);
			tail = head;
		}
		spin(MS / 5);
		load_lines(buffer, L1_BYTES >> poll % 5);
	}
	command(sampler.fd, PERF_EVENT_IOC_DISABLE, 0);
	flush_caches();
	for (uint32_t at = 0; at + LINE_BYTES <= tail; at += LINE_BYTES)
		stale += !!memcmp(copy + at, samples + at, LINE_BYTES);
	if (tail < LINE_BYTES)
		report("system-wide buffer", NULL, "unknown: its head never moved");
	else
		report("system-wide buffer", NULL, "stale in %d of %u lines read while sampling",
		       stale, tail / LINE_BYTES);
	close_sampler(&sampler);
}

static void mc_interrupt(void)
{
	long before = interrupt_count("pxa-mc-pmu");
	int fd = open_signal(SIG_mc_clock, SYSTEM);

	for (int i = 0; i < WRAP_SECONDS && count(fd) <= 1ULL << 32; i++)
		sleep(1);
	if (count(fd) <= 1ULL << 32)
		report("MC interrupt", NULL, "unknown: the clock did not wrap");
	else
		report_interrupt("MC interrupt", before, interrupt_count("pxa-mc-pmu"), "no-mc-irq",
				 "foreign-mc-irq");
	close(fd);
}

static double mhz(enum board_signal signal, bool idle)
{
	int fd = open_signal(signal, SYSTEM);
	struct reading reading;

	if (idle)
		sleep(1);
	else
		spin_for(100 * MS);
	reading = read_event(fd);
	close(fd);
	return 1e3 * reading.value / reading.enabled;
}

static void clocks(void)
{
	double busy = mhz(SIG_cpu_cycles, false), idle = mhz(SIG_cpu_cycles, true);

	report("core clock", idle > busy / 2 ? "count-in-wfi" : NULL,
	       "%.0f MHz busy, %.0f MHz idle", busy, idle);
	if (has_mc())
		report("MC clock", NULL, "%.0f MHz busy, %.0f MHz idle", mhz(SIG_mc_clock, false),
		       mhz(SIG_mc_clock, true));
}

/* Whatever shows the report's last line may disturb the first try. */
static double chase_cycles(size_t bytes)
{
	double first = chase_ns(bytes), second = chase_ns(bytes);

	return (first < second ? first : second) * core_mhz() / 1000;
}

/* The cycles that a sample of "perf record" adds to a loop. */
static double sample_cycles(void)
{
	struct perf_event_attr attr = by_frequency(SIG_cpu_cycles, 4000);
	uint64_t alone_ns = now_ns(), sampled_ns, samples;
	struct sampler sampler;

	spin(200 * MS);
	alone_ns = now_ns() - alone_ns;
	attr.sample_type |= PERF_SAMPLE_TID;
	sampler = open_sampler(attr, SELF);
	sampled_ns = now_ns();
	spin(200 * MS);
	sampled_ns = now_ns() - sampled_ns;
	samples = finish(&sampler).samples;
	close_sampler(&sampler);
	return ((double)sampled_ns - alone_ns) * core_mhz() / 1000 / samples;
}

/*
 * The model's figures are for its default clocks, and for Linux 6.12 or on Kirkwood Debian's 6.1.
 * The tests of the kit keep them true.
 */
static void beside_the_model(void)
{
	static const struct {
		const char *what;
		size_t bytes;
		int on_pxa, on_kirkwood;
	} costs[] = {
		{ "chase in 16 KiB", 16 << 10, 1, 1 },
		{ "chase in 32 KiB", 32 << 10, 22, 22 },
		{ "chase in 256 KiB", 256 << 10, 29, 29 },
		{ "chase in 8 MiB", 8 << 20, 169, 239 },
		{ "one sample", 0, 6100, 6600 },
	};

	for (int i = 0; i < sizeof(costs) / sizeof(*costs); i++)
		report(costs[i].what, NULL, "%.0f cycles; the model takes %d at %d MHz",
		       costs[i].bytes ? chase_cycles(costs[i].bytes) : sample_cycles(),
		       chip == KIRKWOOD ? costs[i].on_kirkwood : costs[i].on_pxa,
		       chip == KIRKWOOD ? 1200 : 800);
}

/* With no interrupt, nothing would notice a counter that wraps at 32 bits. */
static void count_width(void)
{
	int fd = open_signal(SIG_inst_retired, SELF);

	for (int i = 0; i < 5; i++)
		spin(1000 * MS);
	report("counts past 32 bits", NULL, "%s: %llu for 5 billion instructions",
	       count(fd) > UINT32_MAX ? "carry" : "DO NOT CARRY", count(fd));
	close(fd);
}

static void known_instructions(void)
{
	spin(KNOWN_COUNT);
}

static void known_loads(void)
{
	for (int i = 0; i < KNOWN_COUNT / (SMALL_BYTES / LINE_BYTES); i++)
		load_lines(buffer, SMALL_BYTES);
}

static void known_stores(void)
{
	for (int i = 0; i < KNOWN_COUNT / (SMALL_BYTES / LINE_BYTES); i++)
		store_lines(buffer, SMALL_BYTES);
}

static void known_branches(void)
{
	branch_on(1, KNOWN_COUNT / 2);
}

/* Does a code count what its name says? Among these are the codes that Marvell has changed. */
static void known_counts(void)
{
	static void (*const loops[NR_SIGNALS])(void) = {
		[SIG_inst_retired] = known_instructions,
		[SIG_data_read_access] = known_loads,
		[SIG_data_write_access] = known_stores,
		[SIG_branch_retired] = known_branches,
		[SIG_branch_predicted] = known_branches,
	};
	int tried = 0, right = 0;

	for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++) {
		int counter = __builtin_ctz(row->counters), fd;
		int64_t seen;

		if (!loops[row->signal] || row->code == DISPUTED_CODE)
			continue;
		fd = must_open(exact_attr(row, counter), SELF, ALONE);
		loops[row->signal]();
		seen = count(fd);
		close(fd);
		tried++;
		if (llabs(seen - KNOWN_COUNT) < KNOWN_COUNT / 10)
			right++;
		else
			report(row->name, NULL, "%lld on PMN%d, not %d", seen, counter,
			       KNOWN_COUNT);
	}
	report("known counts", NULL, "%d of %d right", right, tried);
}

/* Access the registers without the driver, which is safe while it has no event open. */
static void mc_registers(uint32_t *mc)
{
	bool writable, zeroes, by_ones;

	report("SDRAM control 4", NULL, "%#x", peek(mc, SDRAM_CONTROL_4));
	poke(mc, SELECT, STORE_CLOCK);
	poke(mc, CONTROL_0, START);
	spin(100000);
	poke(mc, CONTROL_0, STOP);
	poke(mc, SELECT, STORE_CLOCK);
	zeroes = !peek(mc, COUNT);
	report("storing an MC event", zeroes ? "mc-select-zeroes" : NULL,
	       zeroes ? "zeroes the count" : "keeps the count");

	poke(mc, COUNT, 0xffffff00);
	writable = peek(mc, COUNT) == 0xffffff00;
	report("MC count", writable ? NULL : "mc-count-read-only",
	       writable ? "writable" : "read-only");

	poke(mc, CONTROL_0, START);
	for (int i = 0; i < WRAP_SECONDS && !(peek(mc, STATUS) & OVERFLOWED); i++)
		sleep(1);
	poke(mc, CONTROL_0, STOP);
	if (!(peek(mc, STATUS) & OVERFLOWED)) {
		report("MC status", NULL, "never shows an overflow");
		return;
	}
	poke(mc, STATUS, OVERFLOWED);
	by_ones = !(peek(mc, STATUS) & OVERFLOWED);
	poke(mc, STATUS, 0);
	if (peek(mc, STATUS) & OVERFLOWED)
		report("MC status", NULL, "does not clear");
	else
		report("MC status", by_ones ? NULL : "mc-clear-by-zero", "clears on writing %s",
		       by_ones ? "one" : "zero");
}

/* Counts an event on all of its counters at once. Returns whether they agree within 2%. */
static bool compare_counters(enum board_signal signal, uint64_t counts[4], int *copies)
{
	int fds[4], leader = ALONE;
	bool agree = true;

	*copies = 0;
	for (int i = 0; i < 4 * nr_core_rows; i++) {
		const struct row *row = &core_rows[i / 4];
		struct perf_event_attr attr = exact_attr(row, i % 4);

		if (row->signal != signal || !(row->counters & 1 << i % 4))
			continue;
		attr.disabled = leader == ALONE;
		fds[(*copies)++] = must_open(attr, SYSTEM, leader);
		leader = fds[0];
	}
	command(leader, PERF_EVENT_IOC_ENABLE, 0);
	mixed_work();
	command(leader, PERF_EVENT_IOC_DISABLE, 0);
	for (int i = *copies - 1; i >= 0; i--) {
		counts[i] = count(fds[i]);
		close(fds[i]);
	}
	for (int i = 1; i < *copies; i++)
		agree &= llabs(counts[i] - counts[0]) <= counts[0] / 50;
	return agree;
}

static void core_events(bool silent[NR_SIGNALS])
{
	int compared = 0, agreed = 0, copies;
	uint64_t counts[4];

	for (int signal = SIG_NONE + 1; signal < SIG_mc_clock; signal++) {
		bool agree;

		if (!first_row(signal) || first_row(signal)->counters == ANY_L2)
			continue;
		agree = compare_counters(signal, counts, &copies);
		silent[signal] = !counts[0];
		compared += copies > 1;
		agreed += copies > 1 && agree;
		if (signal == SIG_data_write_access && chip != KIRKWOOD) {
			report("0x400001 on PMN3", agree ? NULL : "pmn3-write-40001",
			       "%llu, against %llu on PMN0", counts[1], counts[0]);
		} else if (!agree) {
			printf("%-22sdisagrees:", first_row(signal)->name);
			for (int i = 0; i < copies; i++)
				printf(" %llu", counts[i]);
			printf("\n");
		}
	}
	report("same-named events", NULL, "%d of %d agree across counters", agreed, compared);
}

static void events(void)
{
	bool silent[NR_SIGNALS] = {}, no_l2;
	int column;

	core_events(silent);
	for (int signal = SIG_mc_clock; signal < NR_SIGNALS && has_mc(); signal++) {
		int fd = open_signal(signal, SYSTEM);

		mixed_work();
		silent[signal] = !count(fd);
		close(fd);
	}

	no_l2 = silent[SIG_l2c_read_hit] && silent[SIG_l2c_read_miss];
	if (first_row(SIG_l2c_read_hit))
		report("L2", no_l2 ? "no-l2" : NULL, no_l2 ? "sees no reads" : "in use");
	column = printf("%-21s", "stay at zero");
	for (int signal = SIG_NONE + 1; signal < NR_SIGNALS; signal++) {
		if (!silent[signal])
			continue;
		if (column > 58)
			column = printf("\n%-21s", "") - 1;
		column += printf(" %s", first_row(signal)->name);
	}
	printf("\n");
}

static void reads_that_fit_l2(void)
{
	for (int i = 0; i < 16; i++)
		load_lines(buffer, BUFFER_BYTES / 16);
}

static void reads_beyond_l2(void)
{
	load_lines(buffer, BUFFER_BYTES);
}

/* Each line is read first, in case a write alone brings none in. */
static void changes_beyond_l2(void)
{
	for (int at = 0; at < BUFFER_BYTES; at += 4096) {
		load_lines(buffer + at, 4096);
		store_lines(buffer + at, 4096);
	}
}

static void code_that_fits_l2(void)
{
	for (int i = 0; i < BUFFER_BYTES >> 16; i++)
		run_64_kib();
}

/* Only one source says what these events mean, so show what they count. */
static void l2_counters(void)
{
	static void (*const loops[])(void) = {
		reads_that_fit_l2, reads_beyond_l2, changes_beyond_l2, code_that_fits_l2,
	};

	if (!has_l2_counters()) {
		report("L2 counters", "dead-l2-counters", "stay at zero");
		return;
	}
	report("L2 active cycles", NULL, "%.0f MHz busy, %.0f MHz idle",
	       mhz(SIG_l2c_active_cycles, false), mhz(SIG_l2c_active_cycles, true));
	report("L2, for 100 lines", NULL, " read 64 KiB   read 1 MiB change 1 MiB   run 64 KiB");
	for (int row = NR_L2_ROWS - 1; row >= 0; row--) {
		int fd = must_open(row_attr(&l2_rows[row]), SELF, ALONE);

		printf("%-21s", l2_rows[row].name);
		for (int i = 0; i < sizeof(loops) / sizeof(*loops); i++) {
			loops[i]();
			command(fd, PERF_EVENT_IOC_RESET, 0);
			loops[i]();
			printf("%13.0f", 100.0 * count(fd) / (BUFFER_BYTES / LINE_BYTES));
		}
		printf("\n");
		close(fd);
	}
}

static void chip_id(void)
{
	uint32_t *ids = chip == KIRKWOOD ? NULL : map_physical(CHIP_ID_PAGE);

	if (chip == KIRKWOOD)
		report("chip ID", NULL, "%s", read_text("/sys/devices/soc0/soc_id") ?: "unknown");
	else if (ids)
		report("chip ID", NULL, "%#x", peek(ids, CHIP_ID));
	else
		report("chip ID", NULL, "unknown: needs /dev/mem");
}

static void memory_controller(void)
{
	uint32_t *mc = map_physical(MC_PAGE);

	mc_interrupt();
	if (mc)
		mc_registers(mc);
	else
		report("MC registers", NULL, "unknown: needs /dev/mem without IO_STRICT_DEVMEM");
}

int main(void)
{
	buffer = new_buffer(BUFFER_BYTES);
	chip_id();
	clocks();
	count_width();
	if (chip != KIRKWOOD)
		core_interrupt();
	own_buffer();
	system_wide_buffer();
	beside_the_model();
	if (has_mc())
		memory_controller();
	known_counts();
	events();
	if (chip == KIRKWOOD)
		l2_counters();
	return 0;
}
