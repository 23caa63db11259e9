# SPDX-License-Identifier: GPL-2.0
# OpenWrt's packages of the module and of pxa-stat. The directory above is the feed.

include $(TOPDIR)/rules.mk
include $(INCLUDE_DIR)/kernel.mk

PXA_PMU_TOP:=$(realpath $(CURDIR)/../../../..)
PXA_PMU_SOURCES:=COPYING Kbuild drivers include tools/pxa-stat tools/unwind

PKG_NAME:=pxa-pmu
PKG_VERSION:=$(shell sed -n '1s/.*(\(.*\)).*/\1/p' $(PXA_PMU_TOP)/debian/changelog)
PKG_RELEASE:=1
PKG_LICENSE:=GPL-2.0-only
PKG_LICENSE_FILES:=COPYING
PKG_FILE_DEPENDS:=$(addprefix $(PXA_PMU_TOP)/,$(PXA_PMU_SOURCES))
PKG_CONFIG_DEPENDS:=CONFIG_PACKAGE_pxa-stat
PKG_BUILD_PARALLEL:=1
# mold cannot read pxa-stat's linker script.
PKG_BUILD_FLAGS:=no-mold

include $(INCLUDE_DIR)/package.mk
# libelf may need libintl, which this lets the linker find.
include $(INCLUDE_DIR)/nls.mk

define KernelPackage/pxa-pmu
  SUBMENU:=Other modules
  TITLE:=perf driver for Marvell Kirkwood
  DEPENDS:=@TARGET_kirkwood @KERNEL_PERF_EVENTS
  FILES:=$(PKG_BUILD_DIR)/pxa_pmu.ko
endef

define KernelPackage/pxa-pmu/description
  Lets perf and pxa-stat count cycles, instructions, cache misses and other
  hardware events. Load the module with "modprobe pxa_pmu".
endef

define Package/pxa-stat
  SECTION:=devel
  CATEGORY:=Development
  TITLE:=Says why a program is slow on Marvell Kirkwood
  DEPENDS:=+kmod-pxa-pmu +libdw +libelf
endef

define Package/pxa-stat/description
  Runs a program, reads the performance counters, and names what takes the cycles.
endef

# The checkout may hold another kernel's objects.
define Build/Prepare
	$(TAR) -c -C $(PXA_PMU_TOP) --exclude='*.o' --exclude='.*' $(PXA_PMU_SOURCES) | \
		$(TAR) -x -C $(PKG_BUILD_DIR)
endef

MAKE_PATH:=tools/pxa-stat
# Named outright, so that a libdw that does not link fails the build.
MAKE_FLAGS+=LIBDW_CFLAGS= LIBDW_LIBS='-ldw -lelf'

define Build/Compile
	+$(KERNEL_MAKE) $(PKG_JOBS) M=$(PKG_BUILD_DIR) modules
	$(if $(CONFIG_PACKAGE_pxa-stat),$(call Build/Compile/Default))
endef

define Package/pxa-stat/install
	$(INSTALL_DIR) $(1)/usr/bin
	$(INSTALL_BIN) $(PKG_BUILD_DIR)/$(MAKE_PATH)/pxa-stat $(1)/usr/bin
endef

$(eval $(call KernelPackage,pxa-pmu))
$(eval $(call BuildPackage,pxa-stat))
