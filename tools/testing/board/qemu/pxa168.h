/* SPDX-License-Identifier: GPL-2.0 */
/* What the parts of the machines share. There is one of each part. */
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

struct board_options {
	bool no_core_irq, foreign_core_irq, count_in_wfi, suspend_scrambles, dirty_boot;
	bool pmn3_write_40001, no_l2, dead_counters, dead_mc_counters, dead_l2_counters;
	bool mc_clear_by_zero, mc_select_zeroes, mc_count_read_only, no_mc_irq, foreign_mc_irq;
	bool feroceon_old_codes, no_caches;
	uint32_t cpu_id, sdram_control, mhz;
};

extern struct board_options options;

/* Ends the run: the guest did something that no source says how the chip answers. */
#define undefined(...) \
	do { error_report("undefined programming: " __VA_ARGS__); exit(1); } while (0)

/* clock.c */
uint64_t cycles_now(void);
uint64_t ticks_now(uint32_t hz);
uint64_t ticks_to_cycles(uint64_t ticks, uint32_t hz);
void set_core_mhz(uint32_t mhz);

/* chips.c */
struct wiring {
	enum board_signal signal[NR_COUNTERS][32];	/* by select bit */
	uint32_t silent[NR_COUNTERS];			/* select bits that may have no signal */
};

struct soc {
	const char *name, *cpu_type;
	uint32_t cpu_id, chip_id, mhz;
	uint32_t linux_id_mask;		/* the part of the CPU ID by which Linux knows the core */
	struct wiring (*wire)(void);
	void (*init)(ARMCPU *cpu);
	int core_line;			/* 0: no overflow interrupt, nor any register for one */
	bool has_mc;
	bool always_counts_loads;	/* even with no cache models: the codes' trial needs it */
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

/* A counter's connection to a signal. */
struct tap {
	enum board_signal signal;
	uint64_t taken;
};

struct tally {
	uint64_t total;
	uint64_t alarm;		/* the total at which the counters need a look */
};

extern struct tally tallies[NR_SIGNALS];

void signals_init(ARMCPU *cpu);
uint64_t signal_total_in(enum board_signal signal, bool user);
void signals_alarm(void);
void signals_update(void);
void signals_mute(bool mute);
void signals_pulse(enum board_signal signal, uint32_t n);
void signals_watch(enum board_signal signal, uint64_t n);
void tap_connect(struct tap *tap, enum board_signal signal);
uint64_t tap_take(struct tap *tap);

static inline void tally(enum board_signal signal, unsigned int n)
{
	tallies[signal].total += n;
	if (unlikely(tallies[signal].total >= tallies[signal].alarm))
		signals_alarm();
}

/*
 * QEMU's clock advances by its budget of instructions less what is left of that, so a stall
 * uses the budget up. One that outlasts the budget enlarges it, and the timer that ends the
 * budget fires late, as an interrupt waits for a stalled load.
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
	tally(SIG_hold_issue, cycles);
}

static inline void wait_for_bus(enum board_signal latency, unsigned int cycles)
{
	tally(latency, cycles);
	tally(SIG_biu_busy, cycles);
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
