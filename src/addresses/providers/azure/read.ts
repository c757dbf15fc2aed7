import * as z from "zod/mini";
import type { Result } from "../../../shared/result.js";
import { listOf, shortText } from "../../../shared/schema.js";
import { compiled } from "../../compiled.js";
import {
  converted,
  inside,
  maybeFlag,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  readReplies,
  recognisedBy,
} from "../../replies.js";

/** A resource. The REST API nests some fields under `properties`, and the SDK and `az` do not. */
function resource<Own extends z.core.$ZodLooseShape, Nested extends z.core.$ZodLooseShape>(
  own: Own,
  nested: Nested,
) {
  return z.object({ ...own, ...nested, properties: maybeObject(nested) });
}

/** A list of resources, the REST API's `{ value: […] }`, or the one that `az … show` prints. */
function resources<T>(item: z.ZodMiniType<T>) {
  const one = converted(recognisedBy(["id"], "a list", item), (only) => [only]);
  return z.nullish(z.union([listOf(item), inside("value", listOf(item)), one], "a list"));
}

function vmSchema() {
  const own = {
    id: maybeText,
    name: maybeText,
    location: maybeText,
    zones: maybeList(shortText),
    instanceId: maybeText,
    sku: maybeObject({ name: maybeText }),
    powerState: maybeText,
  };
  const nicReference = resource({ id: maybeText }, { primary: maybeFlag });
  const vm = resource(own, {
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

const repliesSchema = compiled(() => {
  const publicIp = resource({ id: maybeText }, { ipAddress: maybeText });
  const ipConfiguration = resource(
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
  const nic = resource({ id: shortText }, { ipConfigurations: maybeList(ipConfiguration) });
  return z.object({
    vm: vmSchema(),
    networkInterfaces: resources(nic),
    publicIpAddresses: resources(publicIp),
  });
});

/** Azure's replies, checked. */
export type AzureRecords = z.output<ReturnType<typeof repliesSchema>>;

export function readAzureRecords(replies: unknown): Result<AzureRecords> {
  return readReplies(repliesSchema(), replies);
}
