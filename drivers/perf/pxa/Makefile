# SPDX-License-Identifier: GPL-2.0
obj-$(CONFIG_PXA_PMU) += pxa_pmu.o

pxa_pmu-y := main.o core/events.o common/irq-line.o common/pmu.o common/placement.o common/sysfs.o
pxa_pmu-y += core/pmu.o core/device.o core/modes.o core/event.o core/period.o core/sample.o
pxa_pmu-y += mc/counter.o mc/device.o
