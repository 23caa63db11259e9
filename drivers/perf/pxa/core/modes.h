/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_MODES_H
#define PXA_CORE_MODES_H

#define PXA_HAS_MODE_HOOKS	(IS_ENABLED(CONFIG_CONTEXT_TRACKING_USER_FORCE) && \
				 IS_ENABLED(CONFIG_VIRT_CPU_ACCOUNTING_GEN) && \
				 IS_ENABLED(CONFIG_TRACEPOINTS))

int pxa_mode_hooks_get(void);
void pxa_mode_hooks_put(void);

#endif
