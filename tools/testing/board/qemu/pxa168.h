/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The interface between the parts of the emulated machines, with a section for each file. A QEMU
 * process emulates one machine, so each part keeps its state in static variables.
 *
 * The translator hooks report each instruction to the models of the caches, TLBs, DRAM and branch
 * predictor. The models add to signals, one for each hardware event, and stall the CPU. The
 * performance counters read the signals.
 */
#ifndef PXA168_H
#define PXA168_H

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qemu/timer.h"
#include "qemu/units.h"
#include "cpu.h"

#include "control.h"

#define RAM_SIZE	(512 * MiB)
#define NR_COUNTERS	4
#define LINE_BYTES	32
#define PAGE_BYTES	4096
#define DRAM_HZ		400000000

enum { LINE_TIMER = 13, LINE_MC = 26, LINE_UART1 = 27, NR_LINES = 64 };

/* The machine's properties. tools/testing/board/quirks describes the quirks among them. */
struct board_options {
	bool no_core_irq, foreign_core_irq, count_in_wfi, suspend_scrambles, dirty_boot;
	bool pmn3_write_40001, no_l2, dead_counters, dead_mc_counters, dead_l2_counters;
	bool mc_clear_by_zero, mc_select_zeroes, mc_count_read_only, no_mc_irq, foreign_mc_irq;
	bool feroceon_old_codes, no_caches;
	uint32_t cpu_id, sdram_control, mhz;
};

extern struct board_options options;

/* End the run with an error, because no source says how the chip responds to this access. */
#define undefined(...) \
	do { error_report("undefined programming: " __VA_ARGS__); exit(1); } while (0)

/* clock.c */
uint64_t cycles_now(void);
uint64_t ticks_now(uint32_t hz);
uint64_t ticks_to_cycles(uint64_t ticks, uint32_t hz);
void set_core_mhz(uint32_t mhz);

/* chips.c */

/**
 * struct wiring - the signals that the core's counters can count
 * @signal: for each counter, the signal that each bit of its control register selects
 * @silent: for each counter, the bits that count nothing if they have no signal. Selecting any
 *	other bit without a signal ends the run.
 */
struct wiring {
	enum board_signal signal[NR_COUNTERS][32];
	uint32_t silent[NR_COUNTERS];
};

/**
 * struct soc - one of the emulated chips
 * @name: the name of the QEMU machine
 * @cpu_type: the closest CPU that QEMU has
 * @cpu_id: the default value of the CPU ID register
 * @chip_id: the value of the chip's own ID register
 * @mhz: the core's default clock rate
 * @linux_id_mask: the bits of the CPU ID by which Linux recognises the core
 * @wire: returns the wiring of the core's counters, with the quirks applied
 * @init: creates the chip's devices
 * @core_line: the line of the overflow interrupt, or 0 if the core has neither that interrupt nor
 *	registers for it
 * @has_mc: the memory controller has counters
 * @always_counts_loads: count loads even without the cache models, because the driver's self-test
 *	of the event codes needs them
 */
struct soc {
	const char *name, *cpu_type;
	uint32_t cpu_id, chip_id, mhz;
	uint32_t linux_id_mask;
	struct wiring (*wire)(void);
	void (*init)(ARMCPU *cpu);
	int core_line;
	bool has_mc;
	bool always_counts_loads;
};

extern const struct soc socs[], *soc;

/* machine.c */
void map_registers(const char *name, hwaddr base, hwaddr size, const MemoryRegionOps *ops);
void map_storage(const char *name, hwaddr base, hwaddr size);
void create_uarts(hwaddr output_base, qemu_irq output_irq, hwaddr log_base);
void machine_booted(void);

/* mmp.c, kirkwood.c */
void mmp_init(ARMCPU *cpu);
void kirkwood_init(ARMCPU *cpu);

/* orion-intc.c, orion-timer.c, orion-powersave.c */
void orion_intc_init(ARMCPU *cpu);
qemu_irq orion_line(int line);
qemu_irq orion_bridge_line(int line);
void orion_keep_awake(bool on);
void orion_timer_init(qemu_irq irq);
void orion_timer_rescale(uint32_t old_mhz, uint32_t new_mhz);
void orion_powersave_init(void);

/* intc.c */
void intc_init(ARMCPU *cpu);
void intc_set_line(int line, bool level);
void intc_hold_line(int line);

/* timer.c */
void soc_timer_init(void);

/* control.c */
void control_init(void);
void control_counter_was_read(void);
extern uint32_t cp15_accesses, mmio_accesses, clock_reads;

/* signals.c */

/**
 * struct counter_input - a counter's connection to a signal
 * @signal: the signal, or SIG_NONE while the counter is stopped
 * @prev_total: the signal's total when the counter was last updated
 */
struct counter_input {
	enum board_signal signal;
	uint64_t prev_total;
};

/**
 * struct signal_count - the occurrences of one signal
 * @total: their number since boot. For signals that follow from the time or from the number of
 *	instructions, signals.c computes the total instead.
 * @threshold: the total at which a counter may overflow, so that the counters must be updated
 */
struct signal_count {
	uint64_t total;
	uint64_t threshold;
};

extern struct signal_count signal_counts[NR_SIGNALS];

void signals_init(ARMCPU *cpu);
uint64_t signal_total_in(enum board_signal signal, bool user);
void signals_request_update(void);
void signals_update(void);
void signals_mute(bool mute);
void signals_pulse(enum board_signal signal, uint32_t n);
void signals_watch(enum board_signal signal, uint64_t n);
void input_connect(struct counter_input *input, enum board_signal signal);
uint64_t input_delta(struct counter_input *input);

static inline void signal_add(enum board_signal signal, unsigned int n)
{
	signal_counts[signal].total += n;
	if (unlikely(signal_counts[signal].total >= signal_counts[signal].threshold))
		signals_request_update();
}

/**
 * stall() - let cycles pass without executing instructions
 * @cycles: the length of the stall
 *
 * With -icount, QEMU gives the CPU a budget of instructions that lasts until the next timer, and
 * its clock advances by the part of the budget that is used. So a stall uses up budget. A stall
 * that is longer than the rest of the budget enlarges it. The timer then fires late, just as a
 * real interrupt waits for a stalled load.
 */
static inline void stall(unsigned int cycles)
{
	CPUState *cpu = first_cpu;
	uint16_t *left = &cpu->icount_decr_ptr->u16.low;
	unsigned int from_left = MIN(cycles, *left);
	unsigned int from_extra = MIN(cycles - from_left, cpu->icount_extra);

	*left -= from_left;
	cpu->icount_extra -= from_extra;
	cpu->icount_budget += cycles - from_left - from_extra;
	signal_add(SIG_hold_issue, cycles);
}

/* Stall for a bus access, and add its cycles to the signal @latency. */
static inline void wait_for_bus(enum board_signal latency, unsigned int cycles)
{
	signal_add(latency, cycles);
	signal_add(SIG_biu_busy, cycles);
	stall(cycles);
}

/* core-counters.c */
void core_init(ARMCPU *cpu);
void core_update(void);
void core_pulse(enum board_signal signal, uint32_t n);
uint64_t core_count(int n);
void core_scramble(void);

/* l2-counters.c */
void l2_init(ARMCPU *cpu);
void l2_update(void);
void l2_pulse(enum board_signal signal, uint32_t n);
void l2_scramble(void);

/* mc-counters.c */
void mc_init(void);
void mc_update(void);
void mc_pulse(enum board_signal signal, uint32_t n);
void mc_scramble(void);

/* memory.c */
extern uint32_t last_external_latency;
extern bool caches_modelled;

/* Instructions and data have separate L1 caches and TLBs. */
enum side { CODE, DATA, NR_SIDES };
enum { CLEAN = 1, INVALIDATE = 2 };

void forget_last_fetch(void);
void icache_invalidate(uint32_t address);
void icache_invalidate_all(void);
void dcache_maintain(uint32_t address, unsigned int actions);
void dcache_maintain_way(uint32_t address, int way, unsigned int actions);
void dcache_maintain_all(unsigned int actions);

/* dram.c */
#define REFRESH_INTERVAL_CLOCKS	3120

extern uint64_t dram_busy_clocks;
unsigned int dram_access(uint32_t address, bool write);

#endif
