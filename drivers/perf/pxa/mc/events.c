// SPDX-License-Identifier: GPL-2.0
/* The memory controller's events, with the codes from Marvell's profiler; see core/events.c. */
#include "mc.h"

#define MC(_name, _code, ...) \
	{ .name = #_name, .code = _code, __VA_ARGS__ }

const struct pxa_mc_event_type pxa168_mc_events[] = {
	/* Memory-controller clocks */
	MC(mc_clock, 0x00),
	/* Clocks with the controller's pipeline empty */
	MC(mc_idle, 0x01),
	/* Busy clocks waiting for a refresh (tRFC) */
	MC(mc_trfc_wait, 0x02),
	/* Busy clocks waiting to turn from write to read (tWTR); Marvell marks it reserved */
	MC(mc_twtr_wait, 0x03),
	/* Busy clocks with nothing on the data bus */
	MC(mc_busy_no_data, 0x04),
	/* PRECHARGE commands */
	MC(mc_precharge, 0x0c),
	/* PRECHARGE commands caused by a data request */
	MC(mc_precharge_data, 0x0d),
	/* PRECHARGE commands not caused by a data request */
	MC(mc_precharge_nondata, 0x0e),
	/* ACTIVE commands, each opening a row */
	MC(mc_activate_cmd, 0x10),
	/* READ and WRITE commands */
	MC(mc_data_cmd, 0x14),
	/* READ commands, one burst each */
	MC(mc_read_cmd, 0x15, .as_bytes = "mc_read_bytes"),
	/* WRITE commands, one burst each */
	MC(mc_write_cmd, 0x16, .as_bytes = "mc_write_bytes"),
	/* Read and write requests */
	MC(mc_data_req, 0x18),
	/* Read requests */
	MC(mc_read_req, 0x19),
	/* Write requests */
	MC(mc_write_req, 0x1a),
	/* Auto-refreshes */
	MC(mc_refresh, 0x1c),
	/* Auto-refreshes issued while the controller is not idle */
	MC(mc_refresh_busy, 0x1d),
	{}
};
