# SPDX-License-Identifier: GPL-2.0
obj-$(CONFIG_PXA_PMU) += pxa_pmu.o

ccflags-y += -I$(src)

# Link the code that runs at each sample or task switch first, so that it needs few TLB entries.
pxa_pmu-y := module/overflow.o
pxa_pmu-y += $(addprefix core/,regs.o period.o sample.o timer.o counter.o pmu.o interrupt.o tick.o)
pxa_pmu-y += $(addprefix core/,events.o snapshot.o sampler.o open.o selftest.o calibrate.o)
pxa_pmu-y += $(addprefix core/,sysfs.o device.o)
pxa_pmu-y += $(addprefix mc/,device.o sysfs.o pmu.o counter.o events.o)
pxa_pmu-y += $(addprefix common/,irq.o log.o placement.o pmu.o sysfs.o)
pxa_pmu-y += chips.o main.o module/devices.o module/pin.o
