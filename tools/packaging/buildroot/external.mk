# SPDX-License-Identifier: GPL-2.0
include $(BR2_EXTERNAL_PXA_PMU_PATH)/package/pxa-pmu/pxa-pmu.mk
