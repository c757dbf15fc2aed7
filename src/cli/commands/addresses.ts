import { parseArgs } from "node:util";
import { openStackAddresses, selectNodeAddresses } from "../../addresses/index.js";
import type { AddressPolicy, AddressSelection, OpenStackReplies } from "../../addresses/index.js";
import { type CloudConfFile, formatDiagnostics, parseCloudConf } from "../../config/index.js";
import { hasError } from "../../result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { displayName, readText } from "../input.js";
import { readJson } from "../json-input.js";
import { print, printJson, table } from "../output.js";

export const usage = `Usage: cloud-provider-core addresses SERVER.json [options]

Shows which of an OpenStack server's addresses its Node gets, and why.
SERVER.json is Nova's reply to GET /servers/ID. One file may be - for standard input.

  --ports FILE              Neutron's ports of the server, or Nova's os-interface list
  --subports FILE           the Neutron ports that are subports of its trunks
  --networks FILE           Neutron's networks
  --config FILE             a cloud.conf, for its [Networking] section
  --order ORDER             port (the default), interface or network
  --ip-family FAMILY        ipv4 or ipv6; repeat it to order them
  --include-cidr CIDR       keep only IPs in this range; may be repeated
  --exclude-cidr CIDR       drop the IPs in this range; may be repeated
  --primary-interface-only  drop the IPs of every NIC but the first
  --node-ip IP[,IP]         as given to kubelet
  --json                    print JSON

Exit status: 1 if there is an error or the Node gets no InternalIP.`;

const MAX_CELL_LENGTH = 64;

const OPTIONS = {
  ports: { type: "string" },
  subports: { type: "string" },
  networks: { type: "string" },
  config: { type: "string" },
  order: { type: "string" },
  "ip-family": { type: "string", multiple: true },
  "include-cidr": { type: "string", multiple: true },
  "exclude-cidr": { type: "string", multiple: true },
  "primary-interface-only": { type: "boolean" },
  "node-ip": { type: "string" },
  json: { type: "boolean" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

function policyFrom(flags: Flags): AddressPolicy {
  // The selector checks the order and the families, as it does everything else.
  const policy = {
    order: flags.order,
    ipFamilies: flags["ip-family"],
    includeCidrs: flags["include-cidr"],
    excludeCidrs: flags["exclude-cidr"],
    primaryInterfaceOnly: flags["primary-interface-only"],
    providedNodeIp: flags["node-ip"],
  } as AddressPolicy;
  const misuse = selectNodeAddresses([], policy).diagnostics.find(
    ({ code }) => code === "invalid-policy" || code === "invalid-node-ip",
  );
  if (misuse) throw new CommandError(misuse.message);
  return policy;
}

async function readReplies(serverFile: string, flags: Flags): Promise<OpenStackReplies> {
  const readIfGiven = (file?: string) => (file === undefined ? undefined : readJson(file));
  const server = await readJson(serverFile);
  const ports = await readIfGiven(flags.ports);
  const first: unknown = Array.isArray(ports) ? ports[0] : ports;
  const isFromNova = ["interfaceAttachments", "port_state"].some((key) => key in Object(first));
  return {
    server,
    [isFromNova ? "interfaceAttachments" : "ports"]: ports,
    subports: await readIfGiven(flags.subports),
    networks: await readIfGiven(flags.networks),
  };
}

function select(
  replies: OpenStackReplies,
  configFiles: readonly CloudConfFile[],
  policy: AddressPolicy,
): AddressSelection {
  const config =
    configFiles.length > 0
      ? parseCloudConf(configFiles, { consumer: "cloud-controller-manager" })
      : undefined;
  const candidates = openStackAddresses(replies);
  const diagnostics = [...(config?.diagnostics ?? []), ...candidates.diagnostics];
  if (config?.ok === false || !candidates.ok) return { addresses: [], decisions: [], diagnostics };
  const selection = selectNodeAddresses(candidates.value, {
    ...config?.value.networking,
    ...policy,
  });
  return { ...selection, diagnostics: [...diagnostics, ...selection.diagnostics] };
}

// One long cell would widen every row.
function clipped(text: string): string {
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH)}…` : text;
}

/** What is kept, in the Node's order, then what is dropped. */
function decisionTable({ addresses, decisions }: AddressSelection): string {
  const places = new Map(addresses.map(({ type, address }, index) => [type + address, index]));
  const placed = decisions.map((decision) => ({
    ...decision,
    place:
      (decision.kept ? places.get(decision.type + decision.address) : undefined) ?? places.size,
  }));
  const rows = placed
    .sort((a, b) => a.place - b.place)
    .map(({ kept, type, address, network = "-", reason }) => [
      kept ? "kept" : "dropped",
      type,
      clipped(address),
      clipped(network),
      reason,
    ]);
  return table([["RESULT", "TYPE", "ADDRESS", "NETWORK", "REASON"], ...rows]);
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [serverFile] = positionals;
  if (serverFile === undefined || positionals.length > 1) {
    throw new CommandError("give one server file, and the others with --ports and --config");
  }
  const { ports, subports, networks, config } = values;
  if ([serverFile, ports, subports, networks, config].filter((file) => file === "-").length > 1) {
    throw new CommandError("only one file can come from standard input");
  }
  const policy = policyFrom(values);
  const replies = await readReplies(serverFile, values);
  const configFiles =
    config === undefined ? [] : [{ name: displayName(config), text: await readText(config) }];

  const selection = select(replies, configFiles, policy);
  const { addresses, decisions, diagnostics } = selection;
  if (values.json) {
    printJson(selection);
  } else {
    const chosen = decisions.length > 0 ? decisionTable(selection) : "";
    print([chosen, formatDiagnostics(diagnostics, configFiles)].filter(Boolean).join("\n\n"));
  }
  const isFine = !hasError(diagnostics) && addresses.some(({ type }) => type === "InternalIP");
  return isFine ? EXIT.fine : EXIT.problems;
}
