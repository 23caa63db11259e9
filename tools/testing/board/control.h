/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The emulated board's test registers, which no real chip has.
 *
 * A signal is the model's source of one hardware event, and a pulse is one occurrence of that
 * event. A test can mute the signals and then inject an exact number of pulses, so it knows what a
 * counter must read. It can also read the model's own count of a signal in each CPU mode.
 */
#ifndef BOARD_CONTROL_H
#define BOARD_CONTROL_H

#define CONTROL_BASE		0xd42f0000
#define CONTROL_SIZE		0x1000

/* Write-only registers */
#define CONTROL_POWER_OFF	0x00
#define CONTROL_MUTE		0x04	/* while 1, counters see only injected pulses */
#define CONTROL_SIGNAL		0x08	/* select the signal to inject or to read */
#define CONTROL_PULSE		0x0c	/* inject N pulses, or set l2c_last_latency to N */
#define CONTROL_PULSE_AT_READ	0x10	/* inject a pulse after N reads of a count in CP15 */
#define CONTROL_SLEEP_IN_MS	0x14	/* simulate the chip's sleep state in N ms */
#define CONTROL_HOLD_LINE	0x18	/* hold interrupt line N high, as another device could */
#define CONTROL_BOOTED		0x1c	/* start the cache models, and show the chosen CPU ID */
#define CONTROL_SEND_FROM	0x30	/* the virtual address of a resident buffer */
#define CONTROL_SEND		0x34	/* send N bytes of that buffer to the host */

/* Read-write registers */
#define CONTROL_MHZ		0x2c	/* the core's clock rate */

/* Read-only registers. The accesses and reads are counted from boot. */
#define CONTROL_CP15_ACCESSES	0x20	/* accesses to the core counters' registers */
#define CONTROL_MMIO_ACCESSES	0x24	/* accesses to the memory controller's registers */
#define CONTROL_SLEEPS		0x28	/* the number of simulated sleeps */
#define CONTROL_CLOCK_READS	0x38	/* reads of the kernel's clock source */
#define CONTROL_LOW_WORD(n)	(0x40 + 4 * (n))	/* the low word of core counter n */

/*
 * The low word of the selected signal's count in each mode, without injected pulses. Reading one
 * latches its high word in CONTROL_HIGH_WORD.
 */
#define CONTROL_IN_USER		0x50
#define CONTROL_IN_KERNEL	0x54
#define CONTROL_HIGH_WORD	0x58

/* Every signal that a counter can be wired to. The memory controller's must come last. */
#define BOARD_SIGNALS(X) \
	X(cpu_cycles) X(inst_retired) X(single_issue) X(hold_issue) X(hold_ldm_stm) \
	X(rob_full) X(a1_stall) \
	X(branch_retired) X(branch_taken) X(branch_predicted) X(branch_mispredicted) \
	X(data_read_access) X(data_write_access) X(dcache_access) \
	X(dcache_read_hit) X(dcache_read_miss) X(dcache_read_beat) X(dcache_read_latency) \
	X(dcache_write_hit) X(dcache_write_miss) X(dcache_write_beat) X(dcache_write_latency) \
	X(icache_read_miss) X(icache_read_beat) X(icache_read_latency) \
	X(itlb_miss) X(dtlb_miss) X(tlb_miss) X(mmu_read_beat) X(mmu_read_latency) \
	X(wb_write_beat) X(wb_write_latency) X(wb_full) X(biu_busy) X(biu_contended) \
	X(l2c_read_hit) X(l2c_read_miss) X(l2c_write_hit) X(l2c_write_miss) \
	X(l2c_bus_read) X(l2c_last_latency) \
	X(l2c_data_access) X(l2c_data_miss) X(l2c_inst_access) X(l2c_inst_miss) \
	X(l2c_data_read_access) X(l2c_data_read_miss) X(l2c_write_access) \
	X(l2c_dirty_eviction) X(l2c_eviction_stall) X(l2c_active_cycles) \
	X(simd_cycles) X(simd_inst_retired) X(simd_store_fifo_full) X(simd_hold_issue) \
	X(simd_inst_buffer_full) X(simd_hold_writeback) X(simd_retire_fifo_full) \
	X(mc_clock) X(mc_idle) X(mc_trfc_wait) X(mc_twtr_wait) X(mc_busy_no_data) \
	X(mc_precharge) X(mc_precharge_data) X(mc_precharge_nondata) X(mc_activate_cmd) \
	X(mc_data_cmd) X(mc_read_cmd) X(mc_write_cmd) \
	X(mc_data_req) X(mc_read_req) X(mc_write_req) X(mc_refresh) X(mc_refresh_busy)

#define SIGNAL_ENUMERATOR(name) SIG_##name,

enum board_signal {
	SIG_NONE,
	BOARD_SIGNALS(SIGNAL_ENUMERATOR)
	NR_SIGNALS
};

#endif
