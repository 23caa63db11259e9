// SPDX-License-Identifier: GPL-2.0
/*
 * The running total of every signal. For speed, the counters are updated from the totals only when
 * the guest accesses their registers, or when a counter that can interrupt may have overflowed.
 */
#include "pxa168.h"

#include "sysemu/cpu-timers.h"

/* Ignore an overflow that is more pulses away than this, because no run lasts so long. */
#define LONGEST_WATCH	BIT_ULL(48)
/* The model assumes that L2 is active whenever the core is, but on a slower clock. */
#define CYCLES_PER_L2_CYCLE	3

struct signal_count signal_counts[NR_SIGNALS];

static QEMUTimer *watch_timer;
static uint64_t watch_cycles;
static bool muted;

/* The totals of the core's signals in user mode; see on_mode_change(). */
static uint64_t in_user[SIG_mc_clock];
static bool is_in_user;

static uint64_t signal_total(enum board_signal signal)
{
	switch (signal) {
	case SIG_inst_retired:
	case SIG_single_issue:
		return icount_get_raw() - signal_counts[SIG_hold_issue].total;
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
		return signal_counts[signal].total;
	}
}

/*
 * Subtract each total on entry to user mode, and add it on exit. in_user[] thus accumulates the
 * differences, and is complete whenever the CPU is in the kernel.
 */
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
	uint64_t total = signal_total(signal);
	uint64_t user_total = in_user[signal] + (is_in_user ? total : 0);

	return user ? user_total : total - user_total;
}

void input_connect(struct counter_input *input, enum board_signal signal)
{
	input->signal = signal;
	input->prev_total = signal_total(signal);
}

/* Return the signal's pulses since the last call, apart from injected ones, or 0 while muted. */
uint64_t input_delta(struct counter_input *input)
{
	uint64_t n = signal_total(input->signal) - input->prev_total;

	input->prev_total += n;
	return muted ? 0 : n;
}

static void watch_count(enum board_signal signal, uint64_t n)
{
	struct signal_count *count = &signal_counts[signal];

	count->threshold = MIN(count->threshold, count->total + n);
}

static void watch_time(uint64_t cycles)
{
	watch_cycles = MIN(watch_cycles, cycles);
}

static void watch_execution(uint64_t cycles)
{
	/*
	 * While the CPU is idle, the signal stands still but time passes, so a timer would fire
	 * again and again for nothing. Wait for the next branch instead.
	 */
	if (first_cpu->halted)
		watch_count(SIG_branch_retired, 1);
	else
		watch_time(cycles);
}

/* Make sure that signals_update() runs no later than at the signal's @n-th pulse from now. */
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
		watch_count(signal, n);
	}
}

static void clear_thresholds(void)
{
	for (int signal = 0; signal < NR_SIGNALS; signal++)
		signal_counts[signal].threshold = UINT64_MAX;
}

/* Update every counter and interrupt line, and arrange the next update. */
void signals_update(void)
{
	clear_thresholds();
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

/*
 * Defer signals_update() to the end of the current translation block. Inside a block, QEMU allows
 * neither reading the clock nor raising an interrupt.
 */
void signals_request_update(void)
{
	clear_thresholds();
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
	clear_thresholds();
	watch_timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, on_watch_timer, NULL);
}
