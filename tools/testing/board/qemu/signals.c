// SPDX-License-Identifier: GPL-2.0
/*
 * Running totals of every signal. The counters catch up with them lazily: at a
 * register access, and when one that can interrupt may have overflowed.
 */
#include "pxa168.h"

#include "sysemu/cpu-timers.h"

/* An overflow is seen at most about twice this many cycles late. */
#define SHORTEST_WATCH	16
/* Further off than any run lasts. */
#define LONGEST_WATCH	BIT_ULL(48)

struct tally tallies[NR_SIGNALS];

static QEMUTimer *watch_timer;
static uint64_t watch_ns;
static bool muted;

static uint64_t stalls(void)
{
	return tallies[SIG_hold_issue].total;
}

static uint64_t wall_cycles(void)
{
	return qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) + stalls();
}

static uint64_t signal_total(enum board_signal signal)
{
	switch (signal) {
	case SIG_inst_retired:
	case SIG_single_issue:
		return icount_get_raw();
	case SIG_cpu_cycles:
		return options.count_in_wfi ? wall_cycles() : icount_get_raw() + stalls();
	case SIG_mc_clock:
		return cycles_to_clocks(wall_cycles());
	case SIG_mc_idle:
		return cycles_to_clocks(wall_cycles()) - dram_busy_clocks;
	case SIG_mc_refresh:
		return cycles_to_clocks(wall_cycles()) / REFRESH_INTERVAL_CLOCKS;
	default:
		return tallies[signal].total;
	}
}

void tap_connect(struct tap *tap, enum board_signal signal)
{
	tap->signal = signal;
	tap->taken = signal_total(signal);
}

/* What execution and time have added since the last call. */
uint64_t tap_take(struct tap *tap)
{
	uint64_t n = signal_total(tap->signal) - tap->taken;

	tap->taken += n;
	return muted ? 0 : n;
}

static void watch_tally(enum board_signal signal, uint64_t n)
{
	tallies[signal].alarm = MIN(tallies[signal].alarm, tallies[signal].total + n);
}

static void watch_instructions(uint64_t n)
{
	/* A timer would fire all through an idle spell; wait for execution to resume. */
	if (first_cpu->halted)
		watch_tally(SIG_branch_retired, 1);
	else
		watch_ns = MIN(watch_ns, n);
}

/* Asks for an update no later than the signal's nth next pulse. */
void signals_watch(enum board_signal signal, uint64_t n)
{
	/* Time and stalls both feed a clock. Giving each half converges on the moment. */
	uint64_t half = MAX(n / 2, SHORTEST_WATCH);

	if (muted || !n || n > LONGEST_WATCH)
		return;

	switch (signal) {
	case SIG_inst_retired:
	case SIG_single_issue:
		watch_instructions(n);
		break;
	case SIG_cpu_cycles:
	case SIG_mc_clock:
	case SIG_mc_idle:
	case SIG_mc_refresh:
		watch_tally(SIG_hold_issue, half);
		if (signal == SIG_cpu_cycles && !options.count_in_wfi)
			watch_instructions(half);
		else
			watch_ns = MIN(watch_ns, half);
		break;
	default:
		watch_tally(signal, n);
	}
}

static void clear_alarms(void)
{
	for (int signal = 0; signal < NR_SIGNALS; signal++)
		tallies[signal].alarm = UINT64_MAX;
}

void signals_update(void)
{
	clear_alarms();
	watch_ns = UINT64_MAX;
	core_update();
	mc_update();
	if (watch_ns == UINT64_MAX)
		timer_del(watch_timer);
	else
		timer_mod(watch_timer, qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) + watch_ns);
}

static void on_watch_timer(void *opaque)
{
	signals_update();
}

static void on_block_end(CPUState *cpu, run_on_cpu_data unused)
{
	signals_update();
}

/* Called inside a translation block, where QEMU allows no clock read and no interrupt. */
void signals_alarm(void)
{
	clear_alarms();
	async_run_on_cpu(first_cpu, on_block_end, RUN_ON_CPU_NULL);
}

void signals_mute(bool mute)
{
	signals_update();
	muted = mute;
	signals_update();
}

void signals_pulse(enum board_signal signal, uint32_t n)
{
	signals_update();
	core_pulse(signal, n);
	mc_pulse(signal, n);
	signals_update();
}

void signals_init(void)
{
	clear_alarms();
	watch_timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, on_watch_timer, NULL);
}
