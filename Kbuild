# SPDX-License-Identifier: GPL-2.0
# Out of tree there is no Kconfig to choose the driver or check what it needs.

ifeq ($(filter clean help modules_install,$(MAKECMDGOALS)),)
ifdef CONFIG_MODULES
ifndef CONFIG_ARM
$(error pxa_pmu needs a 32-bit Arm kernel: CONFIG_ARM is not set in this one)
endif
ifndef CONFIG_PERF_EVENTS
$(error pxa_pmu needs perf support: rebuild the kernel with CONFIG_PERF_EVENTS=y)
endif
ifdef CONFIG_SMP
$(error pxa_pmu is for the single-core PXA168: this kernel has CONFIG_SMP)
endif
endif
endif

CONFIG_PXA_PMU := m
include $(src)/drivers/perf/pxa/Makefile
pxa_pmu-y := $(addprefix drivers/perf/pxa/,$(pxa_pmu-y))
ccflags-y += -I$(src)/include/uapi
