// SPDX-License-Identifier: GPL-2.0
/* As much of a PXA168 or a PXA910 as mainline's Aspenite and DKB device trees need to boot. */
#include "pxa168.h"

#include "cpregs.h"
#include "exec/address-spaces.h"
#include "hw/irq.h"

#define PERIPHERALS	0xd4000000
#define UART1_BASE	0xd4017000
#define UART2_BASE	0xd4018000
#define CHIP_ID		0xd4282c00
#define TIMER_CLOCK	0xd4015034

/* The registers that the kernel's driver for the Tauros2 L2 cache accesses, which must not trap. */
static const ARMCPRegInfo l2_registers[] = {
	{ .name = "L2_FEATURES", .cp = 15, .opc1 = 1, .crn = 15, .crm = 1,
	  .access = PL1_RW, .type = ARM_CP_CONST },
	{ .name = "L2_MAINTENANCE", .cp = 15, .opc1 = 1, .crn = 7, .crm = CP_ANY, .opc2 = CP_ANY,
	  .access = PL1_W, .type = ARM_CP_NOP | ARM_CP_OVERRIDE },
};

static void set_line(void *opaque, int line, int level)
{
	intc_set_line(line, level);
}

void mmp_init(ARMCPU *cpu)
{
	define_arm_cp_regs(cpu, l2_registers);
	map_storage("peripherals", PERIPHERALS, 4 * MiB);
	stl_le_phys(&address_space_memory, TIMER_CLOCK, 0x33);	/* on, 3.25 MHz */
	stl_le_phys(&address_space_memory, CHIP_ID, soc->chip_id);
	create_uarts(UART1_BASE, qemu_allocate_irq(set_line, NULL, LINE_UART1), UART2_BASE);
	intc_init(cpu);
	soc_timer_init();
	mc_init();

	if (options.foreign_core_irq)
		intc_hold_line(soc->core_line);
	if (options.foreign_mc_irq)
		intc_hold_line(LINE_MC);
}
