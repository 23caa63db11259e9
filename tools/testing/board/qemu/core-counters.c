// SPDX-License-Identifier: GPL-2.0
/* The core counters PMN0-3, in CP15 c15. */
#include "pxa168.h"

#include "cpregs.h"

#define COR_ENABLE	BIT(0)
#define ALL_COUNTERS	0xf

static struct wiring wiring;

static struct counter {
	uint32_t control;
	uint64_t value;
	struct counter_input input;
} counters[NR_COUNTERS];

static uint32_t irq_enable, overflows;
static bool user_access;

static enum board_signal decode(int n, uint32_t control)
{
	uint32_t select = control & ~COR_ENABLE;
	int bit = ctz32(select);

	if (!(control & COR_ENABLE))
		return SIG_NONE;
	if (ctpop32(select) != 1)
		undefined("COR%d = %#x does not select exactly one event", n, control);
	if (!wiring.signal[n][bit] && !(wiring.silent[n] & select))
		undefined("COR%d = %#x is not in Marvell's list", n, control);
	return wiring.signal[n][bit];
}

static void set_control(int n, uint32_t control)
{
	counters[n].control = control;
	input_connect(&counters[n].input, decode(n, control));
}

static void advance(int n, uint64_t pulses, uint32_t snapshot_value)
{
	struct counter *counter = &counters[n];

	if (!pulses || options.dead_counters)
		return;
	if (counter->input.signal == SIG_l2c_last_latency)
		counter->value = snapshot_value;
	else if (uadd64_overflow(counter->value, pulses, &counter->value))
		overflows |= BIT(n);
}

static void sync_counter(int n)
{
	advance(n, input_delta(&counters[n].input), last_external_latency);
}

uint64_t core_count(int n)
{
	sync_counter(n);
	return counters[n].value;
}

void core_update(void)
{
	for (int n = 0; n < NR_COUNTERS; n++) {
		sync_counter(n);
		if (counters[n].input.signal && (irq_enable & BIT(n)))
			signals_watch(counters[n].input.signal, -counters[n].value);
	}
	if (soc->core_line)
		intc_set_line(soc->core_line, (overflows & irq_enable) && !options.no_core_irq);
}

void core_pulse(enum board_signal signal, uint32_t pulses)
{
	for (int n = 0; n < NR_COUNTERS; n++)
		if (counters[n].input.signal == signal)
			advance(n, pulses, pulses);
}

/* Leave the counters running with arbitrary values, as a boot loader or a suspend might. */
void core_scramble(void)
{
	for (int n = 0; n < NR_COUNTERS; n++) {
		set_control(n, BIT(n % 2 ? 1 : 3) | COR_ENABLE);
		counters[n].value = n % 2 ? -1000 * n : 0x5a5a5a5a5a5a5a5a >> n;
	}
	irq_enable = soc->core_line ? ALL_COUNTERS : 0;
	overflows = ALL_COUNTERS;
	user_access = soc->core_line;
}

enum { CRM_USER_ACCESS = 9, CRM_CONTROL = 12, CRM_COUNTER = 13, CRM_INTERRUPT = 14 };
enum { OPC2_IRQ_ENABLE, OPC2_OVERFLOWS };

static void check_access(const ARMCPRegInfo *reg)
{
	cp15_accesses++;
	if (!soc->core_line && (reg->crm == CRM_USER_ACCESS || reg->crm == CRM_INTERRUPT))
		undefined("no source shows c15, c%d on a %s", reg->crm, soc->name);
}

static uint64_t core_read(CPUARMState *env, const ARMCPRegInfo *reg)
{
	uint32_t word;

	check_access(reg);
	switch (reg->crm) {
	case CRM_USER_ACCESS:
		return user_access;
	case CRM_CONTROL:
		return counters[reg->opc2].control;
	case CRM_COUNTER:
		/*
		 * Reading one half does not latch the other, so a carry can come between two
		 * reads.
		 */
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

	check_access(reg);
	for (int n = 0; n < NR_COUNTERS; n++)
		sync_counter(n);

	switch (reg->crm) {
	case CRM_USER_ACCESS:
		if (value > 1)
			undefined("c15, c9, 0 = %#" PRIx64, value);
		user_access = value;
		break;
	case CRM_CONTROL:
		set_control(reg->opc2, value);
		break;
	case CRM_COUNTER:
		if (value && !soc->core_line)
			undefined("no source writes a count other than 0 on a %s", soc->name);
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
	return arm_current_el(env) || user_access ? CP_ACCESS_OK : CP_ACCESS_TRAP;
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
	wiring = soc->wire();
	define_registers(cpu, CRM_USER_ACCESS, 1);
	define_registers(cpu, CRM_CONTROL, NR_COUNTERS);
	define_registers(cpu, CRM_COUNTER, 2 * NR_COUNTERS);
	define_registers(cpu, CRM_INTERRUPT, 2);
}
