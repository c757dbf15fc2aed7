import * as z from "zod/mini";
import { failure, type Result, makeResult } from "../../../shared/result.js";
import { warnOfUnknownOptions } from "../../../shared/unknown-options.js";
import { error } from "../../../shared/diagnostics.js";
import { FAMILIES, type Family } from "../../ip-facts.js";
import { maybeCidrs } from "../../policy.js";
import { maybeList, maybeText } from "../../../shared/replies.js";
import type { AddressPolicy } from "../../types.js";
import type { VSphereNodeOptions } from "./types.js";

const NODE_KEYS = [
  "internalNetworkSubnetCidr",
  "externalNetworkSubnetCidr",
  "internalVmNetworkName",
  "externalVmNetworkName",
  "excludeInternalNetworkSubnetCidr",
  "excludeExternalNetworkSubnetCidr",
] as const satisfies readonly (keyof VSphereNodeOptions)[];

export function buildVSphereOptionsSchema() {
  const cidrs = maybeCidrs();
  const ipFamilies = maybeList(z.enum(FAMILIES));
  const nodes = z.looseObject({
    internalNetworkSubnetCidr: cidrs,
    externalNetworkSubnetCidr: cidrs,
    internalVmNetworkName: maybeText,
    externalVmNetworkName: maybeText,
    excludeInternalNetworkSubnetCidr: cidrs,
    excludeExternalNetworkSubnetCidr: cidrs,
  } satisfies Record<(typeof NODE_KEYS)[number], unknown>);
  return z.object({
    nodes: z.nullish(nodes),
    ipFamilies,
    vcenters: maybeList(z.object({ ipFamilies })),
  });
}

export type VSphereOptions = z.output<ReturnType<typeof buildVSphereOptionsSchema>>;

function defaultToIpv4(families: Family[] | null | undefined): Family[] {
  return families?.length ? families : ["ipv4"];
}

/** The families, unless the vCenters disagree: a VM's record does not say which vCenter has it. */
function chooseFamilies({ ipFamilies, vcenters }: VSphereOptions): Family[] | undefined {
  if (ipFamilies?.length || !vcenters) return defaultToIpv4(ipFamilies);
  const first = defaultToIpv4(vcenters[0]?.ipFamilies);
  return vcenters.every((each) => defaultToIpv4(each.ipFamilies).join() === first.join())
    ? first
    : undefined;
}

export function buildPolicy(options: VSphereOptions): Result<AddressPolicy> {
  const ipFamilies = chooseFamilies(options);
  if (!ipFamilies) {
    const hint = "Set ipFamilies to those of the vCenter that has this VM.";
    const message = "vcenters do not all have the same ipFamilies.";
    return failure([error("invalid-option", message, { hint, path: "vcenters" })]);
  }
  const nodes = options.nodes ?? {};
  const policy: AddressPolicy = {
    ipFamilies,
    requireFamilies: true,
    onePerFamily: true,
    dropLinkLocal: true,
    internalIp: {
      preferCidrs: nodes.internalNetworkSubnetCidr ?? undefined,
      preferNetwork: nodes.internalVmNetworkName ?? undefined,
      excludeCidrs: nodes.excludeInternalNetworkSubnetCidr ?? undefined,
    },
    externalIp: {
      preferCidrs: nodes.externalNetworkSubnetCidr ?? undefined,
      preferNetwork: nodes.externalVmNetworkName ?? undefined,
      excludeCidrs: nodes.excludeExternalNetworkSubnetCidr ?? undefined,
    },
  };
  return makeResult(policy, warnOfUnknownOptions(Object.keys(nodes), NODE_KEYS));
}
