# SPDX-License-Identifier: GPL-2.0
obj-$(CONFIG_PXA_PMU) += pxa_pmu.o

pxa_pmu-y := main.o chips.o
pxa_pmu-y += $(addprefix core/,device.o sysfs.o trial.o interrupt.o pmu.o event.o gauge.o)
pxa_pmu-y += $(addprefix core/,sample.o poll.o estimate.o output.o throttle.o period.o)
pxa_pmu-y += $(addprefix core/,counter.o events.o)
pxa_pmu-y += $(addprefix mc/,device.o sysfs.o pmu.o counter.o events.o)
pxa_pmu-y += $(addprefix common/,irq-line.o log.o placement.o pmu.o sysfs.o)
pxa_pmu-y += module/devices.o
