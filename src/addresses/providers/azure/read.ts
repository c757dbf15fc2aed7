import * as z from "zod/mini";
import { type Maybe } from "../../../shared/maybe.js";
import { listOf, shortText } from "../../../shared/schema.js";
import {
  converted,
  inside,
  maybeFlag,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  recognisedBy,
} from "../../../shared/replies.js";

/** A resource. The REST API nests some fields under `properties`, and the SDK and `az` do not. */
function buildResourceSchema<
  Own extends z.core.$ZodLooseShape,
  Nested extends z.core.$ZodLooseShape,
>(own: Own, nested: Nested) {
  return z.object({ ...own, ...nested, properties: maybeObject(nested) });
}

/** A list of resources, the REST API's `{ value: […] }`, or the one that `az … show` prints. */
function buildResourcesSchema<T>(item: z.ZodMiniType<T>) {
  const one = converted(recognisedBy(["id"], "a list", item), (only) => [only]);
  return z.nullish(z.union([listOf(item), inside("value", listOf(item)), one], "a list"));
}

export function buildAzureMachineSchema() {
  const own = {
    id: maybeText,
    name: maybeText,
    location: maybeText,
    zones: maybeList(shortText),
    instanceId: maybeText,
    sku: maybeObject({ name: maybeText }),
    powerState: maybeText,
  };
  const nicReference = buildResourceSchema({ id: maybeText }, { primary: maybeFlag });
  const vm = buildResourceSchema(own, {
    provisioningState: maybeText,
    hardwareProfile: maybeObject({ vmSize: maybeText }),
    osProfile: maybeObject({ computerName: maybeText }),
    networkProfile: maybeObject({ networkInterfaces: maybeList(nicReference) }),
    instanceView: maybeObject({
      platformFaultDomain: maybeNumber,
      statuses: maybeList(z.object({ code: maybeText })),
    }),
    virtualMachineScaleSet: maybeObject({ id: maybeText }),
  });
  return recognisedBy(["id", "networkProfile"], "one Azure VM", vm);
}

/** Finds resources by their whole ID. Azure is not consistent about an ID's letter case. */
function buildFinder<T extends { id?: Maybe<string> }>(items: Maybe<readonly T[]>) {
  const byId = new Map<Maybe<string>, T>();
  for (const item of items ?? []) byId.set(item.id, item);
  let byLowerId: Map<Maybe<string>, T> | undefined;
  const findInAnyCase = (id: string) =>
    (byLowerId ??= new Map(items?.map((item) => [item.id?.toLowerCase(), item]))).get(
      id.toLowerCase(),
    );
  return (id: Maybe<string>) => (id ? (byId.get(id) ?? findInAnyCase(id)) : undefined);
}

export function buildAzureNetworkSchema() {
  const publicIp = buildResourceSchema({ id: maybeText }, { ipAddress: maybeText });
  const ipConfiguration = buildResourceSchema(
    {},
    {
      primary: maybeFlag,
      subnet: maybeObject({ id: maybeText }),
      privateIPAddress: maybeText,
      publicIPAddress: z.nullish(publicIp),
      // An older az spells these two so.
      privateIpAddress: maybeText,
      publicIpAddress: z.nullish(publicIp),
    },
  );
  const nic = buildResourceSchema(
    { id: shortText },
    { ipConfigurations: maybeList(ipConfiguration) },
  );
  const lists = z.object({
    networkInterfaces: buildResourcesSchema(nic),
    publicIpAddresses: buildResourcesSchema(publicIp),
  });
  return converted(lists, ({ networkInterfaces, publicIpAddresses }) => ({
    nics: networkInterfaces,
    findNic: buildFinder(networkInterfaces),
    findPublicIp: buildFinder(publicIpAddresses),
  }));
}

export type CheckedVm = z.output<ReturnType<typeof buildAzureMachineSchema>>;

/** The NICs and public IPs that were supplied. */
export type AzureNetwork = z.output<ReturnType<typeof buildAzureNetworkSchema>>;
