import * as z from "zod/mini";
import { type Result, resultOf } from "../../../shared/result.js";
import { listOf, shortText } from "../../../shared/schema.js";
import { compiled } from "../../compiled.js";
import {
  inside,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  onlyItem,
  readReplies,
  recognisedBy,
} from "../../replies.js";
import type { VSphereVm } from "./types.js";

const NAME = "one vSphere VM";

const repliesSchema = compiled(() => {
  const runtime = maybeObject({ powerState: maybeText });
  const identity = { uuid: maybeText, guestId: maybeText };
  const nic = z.object({
    network: maybeText,
    ipAddress: maybeList(shortText),
    deviceConfigId: maybeNumber,
  });
  const fields = z.object({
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
  return z.object({ vm: z.union([vm, fromGovc], NAME) });
});

export function readVSphereVm(replies: unknown): Result<VSphereVm> {
  const read = readReplies(repliesSchema(), replies);
  return read.ok ? resultOf(read.value.vm) : read;
}
