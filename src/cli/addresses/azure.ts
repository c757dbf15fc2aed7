import * as z from "zod/mini";
import { azureAddresses, type AzureReplies } from "../../addresses/index.js";
import { isObject, readReplies } from "../../shared/replies.js";
import type { Result } from "../../shared/result.js";
import { type CloudInput, type SelectorInput, toSelectorInput } from "./cloud.js";
import { chooseMachine } from "./machines.js";

/** The resources in a file: one, a list, the REST API's `{ value }`, or an adapter's whole argument. */
function listResources(document: object): unknown[] {
  if (!isObject(document)) return [document].flat();
  if ("vm" in document) return Object.values(document).flat();
  return Array.isArray(document.value) ? document.value : [document];
}

/** `networkinterfaces` for `/subscriptions/…/networkInterfaces/nic-0`. */
function readResourceType(resource: unknown): string | undefined {
  const id = isObject(resource) ? resource.id : undefined;
  return typeof id === "string" ? id.split("/").at(-2)?.toLowerCase() : undefined;
}

/**
 * `az vm show -d` adds the VM's IPs, joined by commas. It does not say which is primary, so they
 * stand in for the NIC only if there is a single private IP.
 */
function makeNicFromDetails(vm: unknown): unknown[] {
  const oneIp = z.string().check(z.regex(/^[^,]*$/));
  const schema = z.object({
    privateIps: oneIp,
    publicIps: z.nullish(oneIp),
    networkProfile: z.object({ networkInterfaces: z.tuple([z.object({ id: z.string() })]) }),
  });
  const details = readReplies(schema, vm);
  if (!details.ok) return [];
  const { privateIps, publicIps, networkProfile } = details.value;
  const configuration = { privateIPAddress: privateIps, publicIPAddress: { ipAddress: publicIps } };
  return [{ id: networkProfile.networkInterfaces[0].id, ipConfigurations: [configuration] }];
}

/** The files may come in any order, because a resource's ID says what it is. */
export function readAzure({ documents, flags }: CloudInput): Result<SelectorInput> {
  const resources = documents.flatMap(listResources);
  const ofType = (type: string) =>
    resources.filter((resource) => readResourceType(resource) === type);
  const vm = chooseMachine(ofType("virtualmachines"), "name", flags.instance);
  const nics = ofType("networkinterfaces");
  // The adapter checks the shape of each.
  const replies = {
    vm,
    networkInterfaces: nics.length > 0 ? nics : makeNicFromDetails(vm),
    publicIpAddresses: ofType("publicipaddresses"),
  } as AzureReplies;
  return toSelectorInput(azureAddresses(replies, { nodeName: flags["node-name"] }));
}
