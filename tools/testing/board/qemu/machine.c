// SPDX-License-Identifier: GPL-2.0
/* As much of a PXA168 as mainline's Aspenite device tree needs to boot. */
#include "pxa168.h"

#include "cpregs.h"
#include "exec/address-spaces.h"
#include "exec/exec-all.h"
#include "hw/arm/boot.h"
#include "hw/boards.h"
#include "hw/char/serial.h"
#include "hw/irq.h"
#include "qapi/error.h"
#include "qapi/visitor.h"
#include "sysemu/sysemu.h"

#define UART1_BASE	0xd4017000
#define UART2_BASE	0xd4018000
#define CHIP_ID		0xd4282c00
#define TIMER_CLOCK	0xd4015034

#define PXA168_ID	0x56158400
/* The part of the ID by which Linux knows this core. */
#define MOHAWK_ID_MASK	0xfffff000

struct board_options options = {
	.cpu_id = PXA168_ID,
	.sdram_control = 0x20814004,
};

static const struct {
	const char *name;
	bool *on;
} quirks[] = {
	{ "no-core-irq", &options.no_core_irq },
	{ "foreign-core-irq", &options.foreign_core_irq },
	{ "count-in-wfi", &options.count_in_wfi },
	{ "suspend-scrambles", &options.suspend_scrambles },
	{ "dirty-boot", &options.dirty_boot },
	{ "pmn3-write-40001", &options.pmn3_write_40001 },
	{ "no-l2", &options.no_l2 },
	{ "dead-counters", &options.dead_counters },
	{ "dead-mc-counters", &options.dead_mc_counters },
	{ "mc-clear-by-zero", &options.mc_clear_by_zero },
	{ "mc-select-zeroes", &options.mc_select_zeroes },
	{ "mc-count-read-only", &options.mc_count_read_only },
	{ "no-mc-irq", &options.no_mc_irq },
	{ "foreign-mc-irq", &options.foreign_mc_irq },
};

/* What the kernel's Tauros2 L2 driver touches. */
static const ARMCPRegInfo l2_registers[] = {
	{ .name = "L2_FEATURES", .cp = 15, .opc1 = 1, .crn = 15, .crm = 1,
	  .access = PL1_RW, .type = ARM_CP_CONST },
	{ .name = "L2_MAINTENANCE", .cp = 15, .opc1 = 1, .crn = 7, .crm = CP_ANY, .opc2 = CP_ANY,
	  .access = PL1_W, .type = ARM_CP_NOP | ARM_CP_OVERRIDE },
};

void map_registers(const char *name, hwaddr base, hwaddr size, const MemoryRegionOps *ops)
{
	MemoryRegion *region = g_new(MemoryRegion, 1);

	memory_region_init_io(region, NULL, ops, NULL, name, size);
	memory_region_add_subregion(get_system_memory(), base, region);
}

static ARMCPU *create_cpu(void)
{
	/* The nearest core QEMU has: ARMv5TE with iWMMXt. */
	ARMCPU *cpu = ARM_CPU(object_new(ARM_CPU_TYPE_NAME("pxa270-c5")));

	/* The test kernels boot on no other core, so another core's ID shows only afterwards. */
	cpu->midr = (options.cpu_id ^ PXA168_ID) & MOHAWK_ID_MASK ? PXA168_ID : options.cpu_id;
	set_feature(&cpu->env, ARM_FEATURE_CACHE_TEST_CLEAN);
	qdev_realize(DEVICE(cpu), NULL, &error_fatal);
	define_arm_cp_regs(cpu, l2_registers);
	return cpu;
}

/* Nothing measures the boot, and it is quicker without the cache models. */
void machine_booted(void)
{
	ARM_CPU(first_cpu)->env.cp15.c0_cpuid = options.cpu_id;
	caches_modelled = !options.no_caches;
	tb_flush(first_cpu);
}

/* The clock and pin blocks only need to remember what they are told. */
static void create_peripheral_storage(void)
{
	MemoryRegion *storage = g_new(MemoryRegion, 1);

	memory_region_init_ram(storage, NULL, "peripherals", 4 * MiB, &error_fatal);
	memory_region_add_subregion_overlap(get_system_memory(), 0xd4000000, storage, -1);
	stl_le_phys(&address_space_memory, TIMER_CLOCK, 0x33);	/* on, 3.25 MHz */
	stl_le_phys(&address_space_memory, CHIP_ID, 0xa0a168);
}

static void set_line(void *opaque, int line, int level)
{
	intc_set_line(line, level);
}

static void create_uart(hwaddr base, qemu_irq irq, int index)
{
	serial_mm_init(get_system_memory(), base, 2, irq, 921600, serial_hd(index),
		       DEVICE_LITTLE_ENDIAN);
}

static void pxa168_init(MachineState *machine)
{
	static struct arm_boot_info boot = { .ram_size = RAM_SIZE, .board_id = -1 };
	ARMCPU *cpu = create_cpu();

	memory_region_add_subregion(get_system_memory(), 0, machine->ram);
	create_peripheral_storage();
	create_uart(UART1_BASE, qemu_allocate_irq(set_line, NULL, LINE_UART1), 0);
	create_uart(UART2_BASE, NULL, 1);	/* the kernel log, polled */
	intc_init(cpu);
	soc_timer_init();
	signals_init();
	core_init(cpu);
	mc_init();
	control_init();

	if (options.foreign_core_irq)
		intc_hold_line(LINE_CORE);
	if (options.foreign_mc_irq)
		intc_hold_line(LINE_MC);
	if (options.dirty_boot) {
		core_scramble();
		mc_scramble();
	}
	arm_load_kernel(cpu, machine, &boot);
}

static void set_flag(Object *machine, Visitor *visitor, const char *name, void *on, Error **err)
{
	visit_type_bool(visitor, name, on, err);
}

static void pxa168_class_init(MachineClass *class)
{
	ObjectClass *object = OBJECT_CLASS(class);

	class->desc = "Marvell PXA168 with its performance counters";
	class->init = pxa168_init;
	class->default_ram_id = "ram";
	class->default_ram_size = RAM_SIZE;

	for (int i = 0; i < ARRAY_SIZE(quirks); i++)
		object_class_property_add(object, quirks[i].name, "bool", NULL, set_flag, NULL,
					  quirks[i].on);
	object_class_property_add(object, "no-caches", "bool", NULL, set_flag, NULL,
				  &options.no_caches);
	object_class_property_add_uint32_ptr(object, "cpu-id", &options.cpu_id,
					     OBJ_PROP_FLAG_WRITE);
	object_class_property_add_uint32_ptr(object, "sdram-control", &options.sdram_control,
					     OBJ_PROP_FLAG_WRITE);
}

DEFINE_MACHINE("pxa168", pxa168_class_init)
