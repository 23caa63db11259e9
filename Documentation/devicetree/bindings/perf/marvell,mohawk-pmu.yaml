# SPDX-License-Identifier: (GPL-2.0-only OR BSD-2-Clause)
%YAML 1.2
---
$id: http://devicetree.org/schemas/perf/marvell,mohawk-pmu.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: Marvell Mohawk and Feroceon core performance counters

maintainers:
  - maintainer@example.invalid

description:
  The Mohawk (PJ1) core of the PXA168 and PXA910, and the Feroceon 88FR131 core
  of Kirkwood, have four 64-bit event counters. They are reached through CP15,
  so the node has no reg.

properties:
  compatible:
    enum:
      - marvell,feroceon-pmu
      - marvell,mohawk-pmu

  interrupts:
    description: Counter overflow. Counting does not need it.
    maxItems: 1

required:
  - compatible

allOf:
  - if:
      properties:
        compatible:
          const: marvell,feroceon-pmu
    then:
      properties:
        interrupts: false

additionalProperties: false

examples:
  - |
    pmu {
        compatible = "marvell,mohawk-pmu";
        interrupts = <60>;
    };
