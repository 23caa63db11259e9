// SPDX-License-Identifier: GPL-2.0
/*
 * Running totals of every signal. The counters catch up with them lazily: at a
 * register access, and when one that can interrupt may have overflowed.
 */
#include "pxa168.h"

#include "sysemu/cpu-timers.h"

/* Further off than any run lasts. */
#define LONGEST_WATCH	BIT_ULL(48)
/* An assumption: L2 is active whenever the core is, on a slower clock. */
#define CYCLES_PER_L2_CYCLE	3

struct tally tallies[NR_SIGNALS];

static QEMUTimer *watch_timer;
static uint64_t watch_cycles;
static bool muted;

/* The core's signals in user mode, up to when the CPU last entered or left it. */
static uint64_t in_user[SIG_mc_clock];
static bool is_in_user;

static uint64_t signal_total(enum board_signal signal)
{
	switch (signal) {
	case SIG_inst_retired:
	case SIG_single_issue:
		return icount_get_raw() - tallies[SIG_hold_issue].total;
	case SIG_cpu_cycles:
		return options.count_in_wfi ? cycles_now() : icount_get_raw();
	case SIG_l2c_active_cycles:
		return icount_get_raw() / CYCLES_PER_L2_CYCLE;
	case SIG_mc_clock:
		return ticks_now(DRAM_HZ);
	case SIG_mc_idle:
		return ticks_now(DRAM_HZ) - dram_busy_clocks;
	case SIG_mc_refresh:
		return ticks_now(DRAM_HZ) / REFRESH_INTERVAL_CLOCKS;
	default:
		return tallies[signal].total;
	}
}

/* Entering user mode takes the totals off, and leaving it adds them. */
static void on_mode_change(ARMCPU *cpu, void *opaque)
{
	if (is_in_user == !arm_current_el(&cpu->env))
		return;
	is_in_user = !is_in_user;
	for (int signal = 0; signal < ARRAY_SIZE(in_user); signal++)
		in_user[signal] += is_in_user ? -signal_total(signal) : signal_total(signal);
}

uint64_t signal_total_in(enum board_signal signal, bool user)
{
	uint64_t total = signal_total(signal), users = in_user[signal] + (is_in_user ? total : 0);

	return user ? users : total - users;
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

static void watch_time(uint64_t cycles)
{
	watch_cycles = MIN(watch_cycles, cycles);
}

static void watch_execution(uint64_t cycles)
{
	/* A timer would fire all through an idle spell; wait for execution to resume. */
	if (first_cpu->halted)
		watch_tally(SIG_branch_retired, 1);
	else
		watch_time(cycles);
}

/* Asks for an update no later than the signal's nth next pulse. */
void signals_watch(enum board_signal signal, uint64_t n)
{
	if (muted || !n || n > LONGEST_WATCH)
		return;

	switch (signal) {
	case SIG_inst_retired:
	case SIG_single_issue:
		watch_execution(n);
		break;
	case SIG_cpu_cycles:
		(options.count_in_wfi ? watch_time : watch_execution)(n);
		break;
	case SIG_mc_clock:
	case SIG_mc_idle:
	case SIG_mc_refresh:
		watch_time(ticks_to_cycles(n, DRAM_HZ));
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
	watch_cycles = UINT64_MAX;
	core_update();
	l2_update();
	mc_update();
	if (watch_cycles == UINT64_MAX)
		timer_del(watch_timer);
	else
		timer_mod(watch_timer, cycles_now() + watch_cycles);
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
	l2_pulse(signal, n);
	mc_pulse(signal, n);
	signals_update();
}

void signals_init(ARMCPU *cpu)
{
	arm_register_el_change_hook(cpu, on_mode_change, NULL);
	clear_alarms();
	watch_timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, on_watch_timer, NULL);
}
