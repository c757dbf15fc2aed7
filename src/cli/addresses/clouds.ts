/** Each cloud that the `addresses` command reads. The adapters check the shape of what they are given. */
import {
  awsAddresses,
  type AwsReplies,
  gceAddresses,
  type GceReplies,
  hetznerAddresses,
  type HetznerAddressOptions,
  type HetznerReplies,
  ociAddresses,
  vsphereAddresses,
  vsphereAddressPolicy,
  type VSphereReplies,
} from "../../addresses/index.js";
import { isObject } from "../../shared/replies.js";
import { resolveCloudName } from "../../shared/cloud-names.js";
import { type ConfigTypes, parseConfig } from "../../config/index.js";
import { type Result, makeResult } from "../../shared/result.js";
import { CommandError } from "../command.js";
import { readAzure } from "./azure.js";
import { type MachineReader, type CloudInput, toSelectorInput } from "./cloud.js";
import { chooseMachine } from "./machines.js";
import { readOpenStack } from "./openstack.js";

/** The items of a list, or of the list under `key`. Anything else is taken for one item. */
function listItems(document: unknown, key: string): unknown[] {
  const list = isObject(document) ? document[key] : document;
  return Array.isArray(list) ? list : [document];
}

function readConfig({ config, provider }: CloudInput): Result<object> {
  if (!config) return makeResult({});
  // Only the clouds that have a config take --config.
  return parseConfig(config.files, {
    provider: provider as keyof ConfigTypes,
    consumer: "cloud-controller-manager",
  });
}

const aws: MachineReader = {
  flags: ["config", "instance"],
  recognises: (record) => "Reservations" in record || "InstanceId" in record,
  read(input) {
    const config = readConfig(input);
    if (!config.ok) return config;
    // With --query, the command prints instances in a list or in a list of lists.
    const instances = listItems(input.documents[0], "Reservations").flatMap((each) =>
      listItems(each, "Instances"),
    );
    const instance = chooseMachine(instances, "InstanceId", input.flags.instance);
    return toSelectorInput(
      awsAddresses({ instance } as AwsReplies, config.value),
      {},
      config.diagnostics,
    );
  },
};

const gce: MachineReader = {
  flags: ["config", "instance"],
  recognises: ({ kind }) => typeof kind === "string" && kind.startsWith("compute#"),
  read(input) {
    const config = readConfig(input);
    if (!config.ok) return config;
    const instance = chooseMachine(
      listItems(input.documents[0], "items"),
      "name",
      input.flags.instance,
    );
    return toSelectorInput(
      gceAddresses({ instance } as GceReplies, config.value),
      {},
      config.diagnostics,
    );
  },
};

const azure: MachineReader = {
  flags: ["instance", "node-name"],
  takesSeveralFiles: true,
  recognises: ({ id }) => typeof id === "string" && id.startsWith("/subscriptions/"),
  read: readAzure,
};

const vsphere: MachineReader = {
  flags: ["config", "instance"],
  consumer: "cloud-controller-manager",
  recognises: (record) => "guest" in record || "virtualMachines" in record,
  read(input) {
    const config = readConfig(input);
    if (!config.ok) return config;
    const vm = chooseMachine(
      listItems(input.documents[0], "virtualMachines"),
      "name",
      input.flags.instance,
    );
    const options = { ...config.value, ipFamilies: input.ipFamilies };
    const policy = vsphereAddressPolicy(options);
    if (!policy.ok) return policy;
    return toSelectorInput(
      vsphereAddresses({ vm } as VSphereReplies, options),
      policy.value,
      config.diagnostics,
    );
  },
};

const hcloud: MachineReader = {
  flags: ["instance", "network-id", "address-family"],
  needsNoInternalIp: (flags) => flags["network-id"] === undefined,
  recognises: (record) => "public_net" in record,
  read({ documents: [document], flags }) {
    const server = chooseMachine(listItems(document, "servers"), "name", flags.instance);
    const options = { addressFamily: flags["address-family"], networkId: flags["network-id"] };
    const candidates = hetznerAddresses(
      { server } as HetznerReplies,
      options as HetznerAddressOptions,
    );
    const misuse = candidates.diagnostics.find(({ code }) => code === "invalid-option");
    if (misuse) throw new CommandError(misuse.message);
    return toSelectorInput(candidates);
  },
};

const oci: MachineReader = {
  flags: [],
  takesSeveralFiles: true,
  recognises: ({ id }) => typeof id === "string" && id.startsWith("ocid1."),
  read({ documents }) {
    const vnics = documents.flatMap((document) =>
      isObject(document) ? (document.data ?? document) : document,
    );
    return toSelectorInput(ociAddresses(vnics));
  },
};

const openstack: MachineReader = {
  flags: ["config", "ports", "subports", "networks"],
  consumer: "cloud-controller-manager",
  read: readOpenStack,
};

const CLOUDS = new Map(Object.entries({ openstack, aws, gce, azure, vsphere, hcloud, oci }));

/** The cloud that `--provider` names, by either of its names. */
export function findCloud(provider: string): [string, MachineReader] {
  const name = resolveCloudName(provider);
  const cloud = CLOUDS.get(name);
  if (!cloud) throw new CommandError(`--provider must be one of ${[...CLOUDS.keys()].join(", ")}`);
  return [name, cloud];
}

/** The cloud whose output this is. Nova's has no sure sign, so it is OpenStack unless it is another's. */
export function detectCloud(document: object): [string, MachineReader] {
  const inner = isObject(document) ? (document.data ?? document.server ?? document.vm) : undefined;
  const record = [inner ?? document].flat(2)[0];
  const match = isObject(record) && [...CLOUDS].find(([, cloud]) => cloud.recognises?.(record));
  return match || ["openstack", openstack];
}
