import { parseArgs } from "node:util";
import {
  type AddressPolicy,
  type AddressSelection,
  selectNodeAddresses,
} from "../../addresses/index.js";
import { formatDiagnostics } from "../../config/index.js";
import { overrideOptions } from "../../shared/options.js";
import { hasError } from "../../shared/result.js";
import { type MachineReader, CLOUD_FLAGS, type CloudFlags } from "../addresses/cloud.js";
import { findCloud, detectCloud } from "../addresses/clouds.js";
import { formatDecisions } from "../addresses/table.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { CONFIG_FLAGS, CONFIG_FLAGS_USAGE, DIAGNOSTIC_STYLE, loadConfig } from "../configs/load.js";
import { readJson } from "../json-input.js";
import { printJson, printReport } from "../output.js";

export const usage = `Usage: cloud-provider-core addresses FILE... [options]

Shows which of a machine's addresses its Node gets, and why. FILE is the JSON of the cloud's API,
or of one of these commands. One file may be - for standard input.

  openstack  openstack server show -f json
  aws        aws ec2 describe-instances
  gce        gcloud compute instances describe --format json
  azure      az vm show, az network nic show and az network public-ip show, a file for each
  vsphere    govc vm.info -json
  hcloud     hcloud server describe -o json
  oci        oci compute instance list-vnics

  --provider NAME         one of those clouds (default: found by content)
  --instance NAME         the machine, if FILE lists several; on AWS, its ID
  --config FILE           the controller's config or its Secret (openstack, aws, gce, vsphere)
${CONFIG_FLAGS_USAGE}
  --json                  print JSON

Choosing addresses:
  --ip-family FAMILY      ipv4 or ipv6; repeat it to order them
  --include-cidr CIDR     keep only IPs in this range; may be repeated
  --exclude-cidr CIDR     drop the IPs in this range; may be repeated
  --primary-interface-only
                          drop the IPs of every NIC but the first
  --include-secondary     keep the addresses that the Go controller never reports
  --drop-link-local       drop link-local and loopback IPs
  --one-per-family        keep one InternalIP and one ExternalIP of each family
  --order ORDER           port (the default), interface or network
  --node-ip IP[,IP]       as given to kubelet

For one cloud:
  --ports FILE            openstack: from openstack port list --server NAME -f json, or an API
  --subports FILE         openstack: the Neutron ports that are subports of its trunks
  --networks FILE         openstack: Neutron's networks
  --node-name NAME        azure: the Node's name, which is its Hostname
  --network-id ID         hcloud: the private network that gives the InternalIP
  --address-family NAME   hcloud: ipv4 (the default), ipv6 or dualstack

Exit status: 1 if there is an error or the Node gets no InternalIP. On hcloud without
--network-id, an ExternalIP is enough.`;

const OPTIONS = {
  ...CLOUD_FLAGS,
  ...CONFIG_FLAGS,
  provider: { type: "string" },
  order: { type: "string" },
  "ip-family": { type: "string", multiple: true },
  "include-cidr": { type: "string", multiple: true },
  "exclude-cidr": { type: "string", multiple: true },
  "primary-interface-only": { type: "boolean" },
  "include-secondary": { type: "boolean" },
  "drop-link-local": { type: "boolean" },
  "one-per-family": { type: "boolean" },
  "node-ip": { type: "string" },
  json: { type: "boolean" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

function buildPolicy(flags: Flags): AddressPolicy {
  // The selector checks the order and the families, as it does everything else.
  const policy = {
    order: flags.order,
    ipFamilies: flags["ip-family"],
    includeCidrs: flags["include-cidr"],
    excludeCidrs: flags["exclude-cidr"],
    primaryInterfaceOnly: flags["primary-interface-only"],
    includeSecondary: flags["include-secondary"],
    dropLinkLocal: flags["drop-link-local"],
    onePerFamily: flags["one-per-family"],
    providedNodeIp: flags["node-ip"],
  } as AddressPolicy;
  const misuse = selectNodeAddresses([], policy).diagnostics.find(
    ({ code }) => code === "invalid-policy" || code === "invalid-node-ip",
  );
  if (misuse) throw new CommandError(misuse.message);
  return policy;
}

function refuseUnfitArguments(
  [name, cloud]: [string, MachineReader],
  files: readonly string[],
  flags: Flags,
): void {
  if (files.length > 1 && !cloud.takesSeveralFiles) {
    const others = cloud.flags.map((flag) => `--${flag}`).join(", ");
    throw new CommandError(`give one file for ${name}; its own options are ${others}`);
  }
  const cloudFlags = Object.keys(CLOUD_FLAGS) as (keyof CloudFlags)[];
  const foreign = cloudFlags.find(
    (flag) => flags[flag] !== undefined && !cloud.flags.includes(flag),
  );
  if (foreign) throw new CommandError(`--${foreign} does not apply to ${name}`);
}

function isFine({ addresses, diagnostics }: AddressSelection, needsNoInternalIp = false): boolean {
  const isEnough = (type: string) =>
    type === "InternalIP" || (needsNoInternalIp && type === "ExternalIP");
  return !hasError(diagnostics) && addresses.some(({ type }) => isEnough(type));
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values: flags, positionals: files } = parseArgs({
    args,
    options: OPTIONS,
    allowPositionals: true,
  });
  if ([...files, ...Object.values(flags)].filter((file) => file === "-").length > 1) {
    throw new CommandError("only one file can come from standard input");
  }
  const ownPolicy = buildPolicy(flags);
  const named = flags.provider === undefined ? undefined : findCloud(flags.provider);
  const documents = await Promise.all(files.map((file) => readJson(file)));
  if (!documents[0]) throw new CommandError("give a file with the machine's JSON");
  const [provider, cloud] = named ?? detectCloud(documents[0]);
  refuseUnfitArguments([provider, cloud], files, flags);
  const asController = { ...flags, ...(cloud.consumer && { consumer: cloud.consumer }) };
  const config =
    flags.config === undefined
      ? undefined
      : await loadConfig([flags.config], asController, provider);

  const read = await cloud.read({
    provider,
    documents,
    flags,
    ipFamilies: ownPolicy.ipFamilies,
    config,
  });
  const chosen = read.ok
    ? selectNodeAddresses(
        read.value.candidates,
        overrideOptions(read.value.policy ?? {}, ownPolicy),
      )
    : { addresses: [], decisions: [], diagnostics: [] };
  const selection = { ...chosen, diagnostics: [...read.diagnostics, ...chosen.diagnostics] };

  if (flags.json) {
    printJson(selection);
  } else {
    const { decisions, diagnostics } = selection;
    const problems = formatDiagnostics(diagnostics, config?.files ?? []);
    if (decisions.length > 0) {
      const tones = { strong: /^RESULT.*/, good: /^kept/, faint: /^dropped.*/s };
      printReport(formatDecisions(selection) + (problems && "\n"), { tones });
    }
    if (problems) printReport(problems, DIAGNOSTIC_STYLE);
  }
  return isFine(selection, cloud.needsNoInternalIp?.(flags)) ? EXIT.fine : EXIT.problems;
}
