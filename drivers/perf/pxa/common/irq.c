// SPDX-License-Identifier: GPL-2.0
/*
 * Overflow interrupts. No source confirms the interrupt number of either PMU, so both must work
 * without their interrupt.
 */
#include <linux/platform_device.h>

#include "common.h"

/*
 * Disable the line long before the kernel's own detector of spurious interrupts would, because
 * that waits for 100,000 of them and prints a backtrace.
 */
#define MAX_SPURIOUS	100

/**
 * pxa_irq_request() - request and enable a PMU's interrupt, if it has one
 * @pdev: the PMU's device
 * @line: initialised here. Its @usable says whether the request succeeded.
 * @handler: the interrupt handler, which gets @line as its argument
 *
 * Return: 0, even without an interrupt, or -EPROBE_DEFER.
 */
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

	/* A sample needs the interrupted registers, which a threaded handler would not have. */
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

/**
 * pxa_irq_set_unusable() - disable an interrupt for good
 * @line: the interrupt
 * @why: the reason, for the log
 */
void pxa_irq_set_unusable(struct pxa_irq_line *line, const char *why)
{
	if (!line->usable)
		return;
	line->usable = false;
	disable_irq_nosync(line->irq);
	dev_notice(line->dev, "interrupt unusable: %s\n", why);
}

/**
 * pxa_irq_spurious() - count an interrupt for which the handler found no overflow
 * @line: the interrupt, which becomes unusable after MAX_SPURIOUS of them in a row
 *
 * Return: IRQ_NONE.
 */
irqreturn_t pxa_irq_spurious(struct pxa_irq_line *line)
{
	if (++line->nr_spurious == MAX_SPURIOUS)
		pxa_irq_set_unusable(line, "another source holds the line");
	return IRQ_NONE;
}
