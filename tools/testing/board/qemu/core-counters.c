// SPDX-License-Identifier: GPL-2.0
/* The core counters PMN0-3, in CP15 c15. */
#include "pxa168.h"

#include "cpregs.h"

#define COR_ENABLE	BIT(0)
#define ALL_COUNTERS	0xf
#define LISTED_WRITE_BIT	22
#define FEROCEON_WRITE_BIT	18

/* The signal behind each select bit of each counter. */
static const enum board_signal wiring[NR_COUNTERS][32] = {
	{
		[1] = SIG_cpu_cycles, [2] = SIG_dcache_read_hit,
		[3] = SIG_dcache_read_miss, [4] = SIG_dcache_write_hit,
		[5] = SIG_dcache_write_miss, [6] = SIG_inst_retired,
		[10] = SIG_mmu_read_latency, [11] = SIG_icache_read_latency,
		[12] = SIG_wb_write_latency, [13] = SIG_hold_ldm_stm,
		[18] = SIG_data_write_access, [19] = SIG_data_read_access,
		[24] = SIG_simd_cycles, [25] = SIG_branch_predicted,
		[29] = SIG_l2c_write_hit, [30] = SIG_l2c_write_miss,
		[31] = SIG_l2c_bus_read,
	},
	{
		[1] = SIG_cpu_cycles, [2] = SIG_icache_read_miss,
		[3] = SIG_dcache_read_miss, [4] = SIG_dcache_write_miss,
		[5] = SIG_itlb_miss, [6] = SIG_single_issue,
		[8] = SIG_branch_retired, [9] = SIG_rob_full,
		[10] = SIG_mmu_read_beat, [11] = SIG_icache_read_beat,
		[12] = SIG_wb_write_beat, [15] = SIG_hold_issue,
		[16] = SIG_data_read_access, [24] = SIG_simd_inst_retired,
		[25] = SIG_simd_store_fifo_full, [29] = SIG_l2c_write_hit,
		[30] = SIG_l2c_write_miss, [31] = SIG_l2c_last_latency,
	},
	{
		[1] = SIG_cpu_cycles, [3] = SIG_dcache_access,
		[4] = SIG_dtlb_miss, [8] = SIG_branch_mispredicted,
		[9] = SIG_wb_write_beat, [10] = SIG_a1_stall,
		[11] = SIG_dcache_read_latency, [12] = SIG_dcache_write_latency,
		[16] = SIG_biu_contended, [24] = SIG_simd_hold_issue,
		[25] = SIG_simd_inst_buffer_full, [29] = SIG_l2c_read_hit,
		[30] = SIG_l2c_read_miss,
	},
	{
		[1] = SIG_cpu_cycles, [2] = SIG_dcache_read_miss,
		[3] = SIG_dcache_write_miss, [4] = SIG_tlb_miss,
		[8] = SIG_branch_taken, [9] = SIG_wb_full,
		[11] = SIG_dcache_read_beat, [12] = SIG_dcache_write_beat,
		[16] = SIG_biu_busy, [22] = SIG_data_write_access,
		[24] = SIG_simd_hold_writeback, [25] = SIG_simd_retire_fifo_full,
		[29] = SIG_l2c_read_hit, [30] = SIG_l2c_read_miss,
	},
};

static struct counter {
	uint32_t control;
	uint64_t value;
	struct tap tap;
} counters[NR_COUNTERS];

static uint32_t irq_enable, overflows;

static enum board_signal decode(int n, uint32_t control)
{
	uint32_t select = control & ~COR_ENABLE;
	int bit = ctz32(select);

	if (!(control & COR_ENABLE))
		return SIG_NONE;
	if (ctpop32(select) != 1)
		undefined("COR%d = %#x does not select exactly one event", n, control);

	/* Either code may be the true one, so the other is silent rather than undefined. */
	if (n == 3 && (bit == LISTED_WRITE_BIT || bit == FEROCEON_WRITE_BIT)) {
		int live = options.pmn3_write_40001 ? FEROCEON_WRITE_BIT : LISTED_WRITE_BIT;

		return bit == live ? wiring[n][LISTED_WRITE_BIT] : SIG_NONE;
	}
	if (!wiring[n][bit])
		undefined("COR%d = %#x is not in Marvell's list", n, control);
	return wiring[n][bit];
}

static void set_control(int n, uint32_t control)
{
	counters[n].control = control;
	tap_connect(&counters[n].tap, decode(n, control));
}

static void advance(int n, uint64_t pulses, uint32_t gauge_value)
{
	struct counter *counter = &counters[n];

	if (!pulses || options.dead_counters)
		return;
	if (counter->tap.signal == SIG_l2c_last_latency)
		counter->value = gauge_value;
	else if (uadd64_overflow(counter->value, pulses, &counter->value))
		overflows |= BIT(n);
}

static void catch_up(int n)
{
	advance(n, tap_take(&counters[n].tap), last_external_latency);
}

uint64_t core_count(int n)
{
	catch_up(n);
	return counters[n].value;
}

void core_update(void)
{
	for (int n = 0; n < NR_COUNTERS; n++) {
		catch_up(n);
		if (counters[n].tap.signal && (irq_enable & BIT(n)))
			signals_watch(counters[n].tap.signal, -counters[n].value);
	}
	intc_set_line(LINE_CORE, (overflows & irq_enable) && !options.no_core_irq);
}

void core_pulse(enum board_signal signal, uint32_t pulses)
{
	for (int n = 0; n < NR_COUNTERS; n++)
		if (counters[n].tap.signal == signal)
			advance(n, pulses, pulses);
}

void core_scramble(void)
{
	for (int n = 0; n < NR_COUNTERS; n++) {
		set_control(n, BIT(n % 2 ? 1 : 3) | COR_ENABLE);
		counters[n].value = n % 2 ? -1000 * n : 0x5a5a5a5a5a5a5a5a >> n;
	}
	irq_enable = ALL_COUNTERS;
	overflows = ALL_COUNTERS;
}

enum { CRM_USER_ACCESS = 9, CRM_CONTROL = 12, CRM_COUNTER = 13, CRM_INTERRUPT = 14 };
enum { OPC2_IRQ_ENABLE, OPC2_OVERFLOWS };

static uint64_t core_read(CPUARMState *env, const ARMCPRegInfo *reg)
{
	uint32_t word;

	cp15_accesses++;
	switch (reg->crm) {
	case CRM_USER_ACCESS:
		return options.dirty_boot;
	case CRM_CONTROL:
		return counters[reg->opc2].control;
	case CRM_COUNTER:
		/* The halves do not latch. */
		word = extract64(core_count(reg->opc2 / 2), reg->opc2 % 2 * 32, 32);
		control_counter_was_read();
		return word;
	default:
		signals_update();
		return reg->opc2 == OPC2_IRQ_ENABLE ? irq_enable : overflows;
	}
}

static void core_write(CPUARMState *env, const ARMCPRegInfo *reg, uint64_t value)
{
	uint64_t *count;

	cp15_accesses++;
	for (int n = 0; n < NR_COUNTERS; n++)
		catch_up(n);

	switch (reg->crm) {
	case CRM_USER_ACCESS:
		undefined("user access to the counters is the boot loader's to set");
	case CRM_CONTROL:
		set_control(reg->opc2, value);
		break;
	case CRM_COUNTER:
		count = &counters[reg->opc2 / 2].value;
		*count = deposit64(*count, reg->opc2 % 2 * 32, 32, value);
		break;
	default:
		if (value & ~ALL_COUNTERS)
			undefined("c15, c14, %d = %#" PRIx64, reg->opc2, value);
		if (reg->opc2 == OPC2_IRQ_ENABLE)
			irq_enable = value;
		else
			overflows &= ~value;
	}
	signals_update();
}

static CPAccessResult core_access(CPUARMState *env, const ARMCPRegInfo *reg, bool read)
{
	return arm_current_el(env) || options.dirty_boot ? CP_ACCESS_OK : CP_ACCESS_TRAP;
}

static void define_registers(ARMCPU *cpu, int crm, int count)
{
	for (int opc2 = 0; opc2 < count; opc2++) {
		ARMCPRegInfo reg = {
			.name = "PMN", .cp = 15, .crn = 15, .crm = crm, .opc2 = opc2,
			.access = PL0_RW, .type = ARM_CP_IO | ARM_CP_NO_RAW,
			.accessfn = core_access, .readfn = core_read, .writefn = core_write,
		};

		define_one_arm_cp_reg(cpu, &reg);
	}
}

void core_init(ARMCPU *cpu)
{
	define_registers(cpu, CRM_USER_ACCESS, 1);
	define_registers(cpu, CRM_CONTROL, NR_COUNTERS);
	define_registers(cpu, CRM_COUNTER, 2 * NR_COUNTERS);
	define_registers(cpu, CRM_INTERRUPT, 2);
}
