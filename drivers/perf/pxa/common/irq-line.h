/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_COMMON_IRQ_LINE_H
#define PXA_COMMON_IRQ_LINE_H

#include <linux/interrupt.h>
#include <linux/platform_device.h>

/* An interrupt line that may be missing, dead or someone else's. */
struct pxa_irq_line {
	struct device *dev;
	int irq;
	unsigned int strays;	/* in a row */
	bool usable;
};

int pxa_irq_request(struct platform_device *pdev, struct pxa_irq_line *line,
		    irq_handler_t handler);
void pxa_irq_abandon(struct pxa_irq_line *line, const char *why);
irqreturn_t pxa_irq_stray(struct pxa_irq_line *line);

/* What was pending during a sleep is replayed as a stray, and that is no fault of the line. */
static inline void pxa_irq_resume(struct pxa_irq_line *line)
{
	line->strays = 0;
}

static inline irqreturn_t pxa_irq_handled(struct pxa_irq_line *line)
{
	line->strays = 0;
	return IRQ_HANDLED;
}

#endif
