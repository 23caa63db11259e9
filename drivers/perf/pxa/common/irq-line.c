// SPDX-License-Identifier: GPL-2.0
/* Neither block's interrupt number is certain, so both work without their line. */
#include <linux/platform_device.h>

#include "common.h"

/* Long before the kernel's own detector, which takes 100,000 and prints a trace. */
#define MAX_STRAYS	100

/* Only a deferral is an error. Otherwise line->usable tells. */
int pxa_irq_request(struct platform_device *pdev, struct pxa_irq_line *line,
		    irq_handler_t handler)
{
	struct device *dev = &pdev->dev;
	int err;

	*line = (struct pxa_irq_line){ .dev = dev, .irq = platform_get_irq_optional(pdev, 0) };
	if (line->irq == -EPROBE_DEFER)
		return line->irq;
	if (line->irq < 0) {
		dev_info(dev, "no interrupt given\n");
		return 0;
	}

	/* A sample needs the interrupted registers, which a thread would not have. */
	err = devm_request_irq(dev, line->irq, handler, IRQF_NO_THREAD | IRQF_NO_AUTOEN,
			       pdev->dev.driver->name, line);
	if (err) {
		dev_notice(dev, "interrupt unusable: cannot request it: %pe\n", ERR_PTR(err));
		return 0;
	}
	line->usable = true;
	enable_irq(line->irq);
	return 0;
}

void pxa_irq_abandon(struct pxa_irq_line *line, const char *why)
{
	if (!line->usable)
		return;
	line->usable = false;
	disable_irq_nosync(line->irq);
	dev_notice(line->dev, "interrupt unusable: %s\n", why);
}

/* For a handler that finds no overflow. */
irqreturn_t pxa_irq_stray(struct pxa_irq_line *line)
{
	if (++line->strays == MAX_STRAYS)
		pxa_irq_abandon(line, "another source holds the line");
	return IRQ_NONE;
}
