// SPDX-License-Identifier: GPL-2.0
/* Kirkwood's two L2 counters, in CP15 c15 with opc1 = 6. Once started, they never stop. */
#include "pxa168.h"

#include "cpregs.h"

#define NR_L2_COUNTERS	2

enum { CRM_CONTROL = 12, CRM_COUNTER = 13 };

static const struct {
	uint32_t control;
	enum board_signal signal;
} events[] = {
	{ 0x3, SIG_l2c_data_access }, { 0x5, SIG_l2c_data_miss },
	{ 0x9, SIG_l2c_inst_access }, { 0x11, SIG_l2c_inst_miss },
	{ 0x21, SIG_l2c_data_read_access }, { 0x41, SIG_l2c_data_read_miss },
	{ 0x81, SIG_l2c_write_access }, { 0x101, SIG_l2c_write_miss },
	{ 0x401, SIG_l2c_dirty_eviction }, { 0x801, SIG_l2c_eviction_stall },
	{ 0x1001, SIG_l2c_active_cycles },
};

static struct counter {
	uint64_t value;
	struct counter_input input;
} counters[NR_L2_COUNTERS];

static void advance(struct counter *counter, uint64_t pulses)
{
	if (!options.dead_l2_counters && uadd64_overflow(counter->value, pulses, &counter->value))
		undefined("no source shows an L2 counter overflow");
}

void l2_update(void)
{
	for (int n = 0; n < NR_L2_COUNTERS; n++)
		advance(&counters[n], input_delta(&counters[n].input));
}

void l2_pulse(enum board_signal signal, uint32_t pulses)
{
	for (int n = 0; n < NR_L2_COUNTERS; n++)
		if (counters[n].input.signal == signal)
			advance(&counters[n], pulses);
}

void l2_scramble(void)
{
	for (int n = 0; n < NR_L2_COUNTERS; n++) {
		input_connect(&counters[n].input, SIG_l2c_active_cycles);
		counters[n].value = 0x5a5a5a5a5a5a5a5a >> n;
	}
}

static enum board_signal decode(uint32_t control)
{
	for (int i = 0; i < ARRAY_SIZE(events); i++)
		if (events[i].control == control)
			return events[i].signal;
	undefined("no source stops an L2 counter, or selects %#x on one", control);
}

static uint64_t l2_read(CPUARMState *env, const ARMCPRegInfo *reg)
{
	uint32_t word;

	cp15_accesses++;
	if (reg->crm == CRM_CONTROL)
		undefined("no source reads an L2 counter's control register");
	l2_update();
	/* Reading one half does not latch the other, so a carry can come between two reads. */
	word = extract64(counters[reg->opc2 / 2].value, reg->opc2 % 2 * 32, 32);
	control_counter_was_read();
	return word;
}

static void l2_write(CPUARMState *env, const ARMCPRegInfo *reg, uint64_t value)
{
	uint64_t *count = &counters[reg->opc2 / 2].value;

	cp15_accesses++;
	l2_update();
	if (reg->crm == CRM_CONTROL)
		input_connect(&counters[reg->opc2].input, decode(value));
	else if (value)
		undefined("no source writes an L2 count other than 0");
	else
		*count = deposit64(*count, reg->opc2 % 2 * 32, 32, 0);
}

#define L2_REGISTER(_crm, _opc2) \
	{ .name = "L2_PMN", .cp = 15, .opc1 = 6, .crn = 15, .crm = _crm, .opc2 = _opc2, \
	  .access = PL1_RW, .type = ARM_CP_IO | ARM_CP_NO_RAW, \
	  .readfn = l2_read, .writefn = l2_write }

static const ARMCPRegInfo registers[] = {
	L2_REGISTER(CRM_CONTROL, 0), L2_REGISTER(CRM_COUNTER, 0), L2_REGISTER(CRM_COUNTER, 1),
	L2_REGISTER(CRM_CONTROL, 1), L2_REGISTER(CRM_COUNTER, 2), L2_REGISTER(CRM_COUNTER, 3),
};

void l2_init(ARMCPU *cpu)
{
	define_arm_cp_regs(cpu, registers);
}
