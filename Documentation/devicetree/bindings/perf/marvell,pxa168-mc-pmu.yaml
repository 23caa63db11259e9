# SPDX-License-Identifier: (GPL-2.0-only OR BSD-2-Clause)
%YAML 1.2
---
$id: http://devicetree.org/schemas/perf/marvell,pxa168-mc-pmu.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: Marvell PXA168 memory-controller performance counters

maintainers:
  - maintainer@example.invalid

description:
  The PXA168's DRAM controller has four 32-bit event counters, which see the
  traffic of every bus master.

properties:
  compatible:
    const: marvell,pxa168-mc-pmu

  reg:
    description:
      The whole controller, since the size of a burst follows from its SDRAM
      settings.
    maxItems: 1

  interrupts:
    description: Counter overflow. Counting does not need it.
    maxItems: 1

required:
  - compatible
  - reg

additionalProperties: false

examples:
  - |
    pmu@b0000000 {
        compatible = "marvell,pxa168-mc-pmu";
        reg = <0xb0000000 0x1000>;
        interrupts = <26>;
    };
