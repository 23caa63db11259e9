// SPDX-License-Identifier: GPL-2.0
/* As much of a Kirkwood as mainline's SheevaPlug device tree needs to boot. */
#include "pxa168.h"

#include "cpregs.h"
#include "exec/address-spaces.h"

#define PERIPHERALS	0xf1000000
#define RESET_STRAPS	0xf1010030
#define UART0_BASE	0xf1012000
#define UART1_BASE	0xf1012100
#define DEVICE_ID	0xf1040000
#define NAND_WINDOW	0xf4000000
#define CRYPTO_SRAM	0xf5000000

#define LINE_UART0	33
#define BRIDGE_TIMER1	2

#define CACHE_OPERATION(_opc1, _crm) \
	{ .name = "CACHE", .cp = 15, .opc1 = _opc1, .crn = 15, .crm = _crm, .opc2 = CP_ANY, \
	  .access = PL1_W, .type = ARM_CP_NOP }

/* The kernel's maintenance operations on L2 and on ranges of L1, which must not trap. */
static const ARMCPRegInfo cache_registers[] = {
	{ .name = "EXTRA_FEATURES", .cp = 15, .opc1 = 1, .crn = 15, .crm = 1,
	  .access = PL1_RW, .type = ARM_CP_CONST },
	CACHE_OPERATION(1, 9), CACHE_OPERATION(1, 10), CACHE_OPERATION(1, 11),
	CACHE_OPERATION(5, 13), CACHE_OPERATION(5, 14), CACHE_OPERATION(5, 15),
};

void kirkwood_init(ARMCPU *cpu)
{
	define_arm_cp_regs(cpu, cache_registers);
	l2_init(cpu);
	map_storage("peripherals", PERIPHERALS, MiB);
	map_storage("nand", NAND_WINDOW, 64 * KiB);
	map_storage("sram", CRYPTO_SRAM, 64 * KiB);
	stl_le_phys(&address_space_memory, RESET_STRAPS, 0x692);	/* timers at 200 MHz */
	stl_le_phys(&address_space_memory, DEVICE_ID, soc->chip_id);
	orion_intc_init(cpu);
	create_uarts(UART0_BASE, orion_line(LINE_UART0), UART1_BASE);
	orion_timer_init(orion_bridge_line(BRIDGE_TIMER1));
	orion_powersave_init();
}
