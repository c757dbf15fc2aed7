import * as z from "zod/mini";
import { listOf, shortText } from "../../../shared/schema.js";
import {
  inside,
  looseText,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  onlyItem,
  recognisedBy,
} from "../../../shared/replies.js";
import type { VSphereVm } from "./types.js";

const NAME = "one vSphere VM";

export function buildVSphereMachineSchema(): z.ZodMiniType<VSphereVm> {
  const runtime = maybeObject({ powerState: maybeText });
  const identity = { uuid: maybeText, guestId: maybeText };
  const nic = z.object({
    network: maybeText,
    ipAddress: maybeList(shortText),
    deviceConfigId: maybeNumber,
  });
  const fields = z.object({
    name: looseText,
    guest: maybeObject({ hostName: maybeText, net: maybeList(nic) }),
    config: maybeObject({
      ...identity,
      hardware: maybeObject({ numCPU: maybeNumber, memoryMB: maybeNumber }),
      extraConfig: maybeList(z.object({ key: maybeText, value: z.optional(z.unknown()) })),
    }),
    runtime,
    summary: maybeObject({
      config: maybeObject({ ...identity, numCpu: maybeNumber, memorySizeMB: maybeNumber }),
      runtime,
    }),
  });
  const vm = recognisedBy(["guest", "config", "summary"], NAME, fields);
  const fromGovc = inside("virtualMachines", onlyItem(listOf(vm), "VM"));
  return z.union([vm, fromGovc], NAME);
}
