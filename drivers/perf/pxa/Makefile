# SPDX-License-Identifier: GPL-2.0
obj-$(CONFIG_PXA_PMU) += pxa_pmu.o

pxa_pmu-y := main.o events.o irq-line.o pmu.o schedule.o sysfs.o
pxa_pmu-y += core-count.o core-device.o core-modes.o core-open.o core-period.o core-sample.o
pxa_pmu-y += mc-count.o mc-device.o
