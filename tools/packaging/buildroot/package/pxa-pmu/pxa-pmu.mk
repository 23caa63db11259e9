################################################################################
#
# pxa-pmu
#
################################################################################

# SPDX-License-Identifier: GPL-2.0

PXA_PMU_SITE = $(abspath $(BR2_EXTERNAL_PXA_PMU_PATH)/../../..)
PXA_PMU_SITE_METHOD = local
PXA_PMU_LICENSE = GPL-2.0
PXA_PMU_LICENSE_FILES = COPYING
PXA_PMU_INSTALL_STAGING = YES

ifeq ($(BR2_PACKAGE_ELFUTILS),y)
PXA_PMU_DEPENDENCIES += elfutils
PXA_PMU_LIBDW = -ldw -lelf
endif

# The checkout may hold another kernel's objects, or Buildroot itself.
PXA_PMU_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = \
	--exclude='*.o' \
	$(addprefix --include=/,COPYING Kbuild drivers include tools) \
	--exclude='/*'

PXA_PMU_KERNEL_FRAGMENT = $(PXA_PMU_SITE)/tools/packaging/pxa_pmu.config
PXA_PMU_KERNEL_OPTS_ON = $(shell sed -n 's/=y$$//p' $(PXA_PMU_KERNEL_FRAGMENT))
PXA_PMU_KERNEL_OPTS_OFF = $(shell awk '/ is not set$$/ { print $$2 }' $(PXA_PMU_KERNEL_FRAGMENT))

define PXA_PMU_LINUX_CONFIG_FIXUPS
	$(foreach opt,$(PXA_PMU_KERNEL_OPTS_ON),
		$(call KCONFIG_ENABLE_OPT,$(opt))
	)
	$(foreach opt,$(PXA_PMU_KERNEL_OPTS_OFF),
		$(call KCONFIG_DISABLE_OPT,$(opt))
	)
endef

define PXA_PMU_BUILD_CMDS
	$(TARGET_MAKE_ENV) $(TARGET_CONFIGURE_OPTS) $(MAKE) -C $(@D)/tools/pxa-stat \
		LIBDW_CFLAGS= LIBDW_LIBS="$(PXA_PMU_LIBDW)"
endef

define PXA_PMU_INSTALL_STAGING_CMDS
	$(INSTALL) -D -m 0644 $(@D)/include/uapi/linux/pxa_pmu.h \
		$(STAGING_DIR)/usr/include/linux/pxa_pmu.h
endef

define PXA_PMU_INSTALL_TARGET_CMDS
	$(INSTALL) -D -m 0755 $(@D)/tools/pxa-stat/pxa-stat $(TARGET_DIR)/usr/bin/pxa-stat
endef

$(eval $(kernel-module))
$(eval $(generic-package))
