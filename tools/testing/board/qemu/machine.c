// SPDX-License-Identifier: GPL-2.0
/* A QEMU machine for each chip: what they have in common, and their options. */
#include "pxa168.h"

#include "exec/address-spaces.h"
#include "exec/exec-all.h"
#include "hw/arm/boot.h"
#include "hw/boards.h"
#include "hw/char/serial.h"
#include "qapi/error.h"
#include "qapi/visitor.h"
#include "sysemu/sysemu.h"

/*
 * The cache type register: two caches of 16 KiB, each with four ways and lines of 32 bytes. Linux
 * takes the geometry for its cache flushes from it.
 */
#define CACHE_TYPE	0x1d152152

struct soc_class {
	MachineClass machine;
	const struct soc *soc;
};

const struct soc *soc;
struct board_options options = { .sdram_control = 0x20814004 };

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
	{ "dead-l2-counters", &options.dead_l2_counters },
	{ "mc-clear-by-zero", &options.mc_clear_by_zero },
	{ "mc-select-zeroes", &options.mc_select_zeroes },
	{ "mc-count-read-only", &options.mc_count_read_only },
	{ "no-mc-irq", &options.no_mc_irq },
	{ "foreign-mc-irq", &options.foreign_mc_irq },
	{ "feroceon-old-codes", &options.feroceon_old_codes },
};

void map_registers(const char *name, hwaddr base, hwaddr size, const MemoryRegionOps *ops)
{
	MemoryRegion *region = g_new(MemoryRegion, 1);

	memory_region_init_io(region, NULL, ops, NULL, name, size);
	memory_region_add_subregion(get_system_memory(), base, region);
}

/*
 * Map plain RAM for devices, such as clock and pin controllers, that need only keep what is
 * written.
 */
void map_storage(const char *name, hwaddr base, hwaddr size)
{
	MemoryRegion *storage = g_new(MemoryRegion, 1);

	memory_region_init_ram(storage, NULL, name, size, &error_fatal);
	memory_region_add_subregion_overlap(get_system_memory(), base, storage, -1);
}

/* The second UART carries the kernel's log. The kernel polls it, so it needs no interrupt. */
void create_uarts(hwaddr output_base, qemu_irq output_irq, hwaddr log_base)
{
	serial_mm_init(get_system_memory(), output_base, 2, output_irq, 921600, serial_hd(0),
		       DEVICE_LITTLE_ENDIAN);
	serial_mm_init(get_system_memory(), log_base, 2, NULL, 921600, serial_hd(1),
		       DEVICE_LITTLE_ENDIAN);
}

static ARMCPU *create_cpu(void)
{
	bool is_another_core = (options.cpu_id ^ soc->cpu_id) & soc->linux_id_mask;
	ARMCPU *cpu = ARM_CPU(object_new(soc->cpu_type));

	/*
	 * The test kernels cannot boot on another kind of core. So if such a CPU ID is chosen, it
	 * appears only after boot, in machine_booted().
	 */
	cpu->midr = is_another_core ? soc->cpu_id : options.cpu_id;
	cpu->ctr = CACHE_TYPE;
	set_feature(&cpu->env, ARM_FEATURE_CACHE_TEST_CLEAN);
	/* Make an access to an unknown register in c15 trap. QEMU would otherwise ignore it. */
	unset_feature(&cpu->env, ARM_FEATURE_DUMMY_C15_REGS);
	/* QEMU's ARM926 has a floating-point unit and Jazelle, which Marvell's cores lack. */
	cpu->isar.mvfr0 = 0;
	cpu->isar.id_isar1 = 0;
	qdev_realize(DEVICE(cpu), NULL, &error_fatal);
	return cpu;
}

/*
 * The cache models start only now, because no test measures the boot and it is faster without
 * them. Code that was translated without their hooks must be discarded.
 */
void machine_booted(void)
{
	ARM_CPU(first_cpu)->env.cp15.c0_cpuid = options.cpu_id;
	caches_modelled = !options.no_caches;
	if (caches_modelled)
		tb_flush(first_cpu);
}

static void build_machine(MachineState *machine)
{
	static struct arm_boot_info boot = { .board_id = -1 };
	ARMCPU *cpu = create_cpu();

	memory_region_add_subregion(get_system_memory(), 0, machine->ram);
	soc->init(cpu);
	signals_init(cpu);
	core_init(cpu);
	control_init();

	if (options.dirty_boot) {
		core_scramble();
		l2_scramble();
		mc_scramble();
	}
	boot.ram_size = machine->ram_size;
	arm_load_kernel(cpu, machine, &boot);
}

static void set_flag(Object *machine, Visitor *visitor, const char *name, void *on, Error **err)
{
	visit_type_bool(visitor, name, on, err);
}

static void choose_soc(Object *machine)
{
	soc = ((struct soc_class *)object_get_class(machine))->soc;
	options.cpu_id = soc->cpu_id;
	options.mhz = soc->mhz;
}

static void soc_class_init(ObjectClass *object, void *data)
{
	MachineClass *class = MACHINE_CLASS(object);

	((struct soc_class *)class)->soc = data;
	class->desc = "A Marvell chip with its performance counters";
	class->init = build_machine;
	class->default_ram_id = "ram";
	class->default_ram_size = RAM_SIZE;

	for (int i = 0; i < ARRAY_SIZE(quirks); i++)
		object_class_property_add(object, quirks[i].name, "bool", NULL, set_flag, NULL,
					  quirks[i].on);
	object_class_property_add(object, "no-caches", "bool", NULL, set_flag, NULL,
				  &options.no_caches);
	object_class_property_add_uint32_ptr(object, "cpu-id", &options.cpu_id,
					     OBJ_PROP_FLAG_WRITE);
	object_class_property_add_uint32_ptr(object, "mhz", &options.mhz, OBJ_PROP_FLAG_WRITE);
	object_class_property_add_uint32_ptr(object, "sdram-control", &options.sdram_control,
					     OBJ_PROP_FLAG_WRITE);
}

static void register_machines(void)
{
	for (const struct soc *each = socs; each->name; each++) {
		TypeInfo type = {
			.name = g_strconcat(each->name, TYPE_MACHINE_SUFFIX, NULL),
			.parent = TYPE_MACHINE,
			.instance_init = choose_soc,
			.class_size = sizeof(struct soc_class),
			.class_init = soc_class_init,
			.class_data = (void *)each,
		};

		type_register(&type);
	}
}

type_init(register_machines)
