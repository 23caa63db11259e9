# SPDX-License-Identifier: GPL-2.0
# Out of tree there is no Kconfig to choose the driver or check what it needs.

# Cleaning reads this file without the kernel's configuration.
ifeq ($(filter clean help modules_install,$(MAKECMDGOALS)),)
ifdef CONFIG_MODULES
ifneq ($(filter 3.% 4.% 5.% 6.0,$(VERSION).$(PATCHLEVEL)),)
$(error pxa_pmu needs Linux 6.1 or later: this kernel is $(VERSION).$(PATCHLEVEL))
endif
ifndef CONFIG_ARM
$(error pxa_pmu needs a 32-bit Arm kernel: CONFIG_ARM is not set in this one)
endif
ifdef CONFIG_SMP
$(error pxa_pmu is for single-core ARMv5 chips: this kernel has CONFIG_SMP)
endif
ifndef CONFIG_OF
$(error pxa_pmu needs a kernel that boots from a device tree: CONFIG_OF is not set in this one)
endif
ifndef CONFIG_PERF_EVENTS
$(error pxa_pmu needs perf support: rebuild the kernel with CONFIG_PERF_EVENTS=y)
endif
endif
endif

CONFIG_PXA_PMU := m
include $(src)/drivers/perf/pxa/Makefile
pxa_pmu-y := $(addprefix drivers/perf/pxa/,$(pxa_pmu-y))
ccflags-y += -I$(src)/drivers/perf/pxa -I$(src)/include/uapi
