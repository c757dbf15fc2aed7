// The configs that the clouds' official Helm charts build from separate values. Each line of such a
// config points at the value that it comes from.
import {
  findYamlNode,
  readYamlBoolean,
  type YamlMap,
  type YamlNode,
  readYamlText,
} from "../shared/yaml/read.js";
import type { Piece } from "./passage.js";

const writeLine = (line: string, { start }: YamlNode): Piece => ({
  text: `${line}\n`,
  start,
  isGenerated: true,
});

/** A value as Go's templates print it. */
function printValue(node: YamlNode): string {
  if (node.kind === "scalar") return String(readYamlBoolean(node) ?? node.text);
  if (node.kind === "list") return `[${node.items.map(printValue).join(" ")}]`;
  return `map[${Array.from(node.entries, ([key, { value }]) => `${key}:${printValue(value)}`).join(" ")}]`;
}

const OPENSTACK_SECTIONS = [
  "Global",
  "Networking",
  "LoadBalancer",
  "BlockStorage",
  "Metadata",
  "Route",
];

/** openstack-cloud-controller-manager: `cloudConfig.loadBalancer` becomes [LoadBalancer], with each value in quotes. */
function renderOpenStack(values: YamlMap, cloudConfig: YamlNode): Piece[] {
  const makesNoSecret = ["enabled", "create"].some(
    (key) => readYamlBoolean(findYamlNode(values, "secret", key)) === false,
  );
  if (makesNoSecret || readYamlText(values, "cloudConfigContents")) return [];
  return OPENSTACK_SECTIONS.flatMap((name) => {
    const section = findYamlNode(cloudConfig, name.charAt(0).toLowerCase() + name.slice(1));
    if (section?.kind !== "map" || section.entries.size === 0) return [];
    // To Helm, null removes a value.
    const lines = [...section.entries.values()]
      .filter(({ value }) => value.kind !== "scalar" || !value.isNull)
      .map(({ key, value }) =>
        writeLine(`${key.text} = ${JSON.stringify(printValue(value))}`, key),
      );
    return [writeLine(`[${name}]`, section), ...lines];
  });
}

/** vsphere-cpi: `config` becomes a YAML file with one vCenter, with no value in quotes. */
function renderVSphere(_values: YamlMap, config: YamlNode): Piece[] {
  const [server, datacenter] = [
    findYamlNode(config, "vcenter"),
    findYamlNode(config, "datacenter"),
  ];
  if (server?.kind !== "scalar" || !readYamlBoolean(findYamlNode(config, "enabled"))) return [];
  const writeSetting = (prefix: string, node: YamlNode | undefined) =>
    node && printValue(node) ? [writeLine(`${prefix} ${printValue(node)}`, node)] : [];
  const nodes = findYamlNode(config, "nodes");
  const networks = [...(nodes?.kind === "map" ? nodes.entries : [])].flatMap(([name, { value }]) =>
    writeSetting(`  ${name}:`, value),
  );
  return [
    writeLine(
      "global:\n  secretName: vsphere-cloud-secret\n  secretNamespace: kube-system",
      config,
    ),
    ...writeSetting("  thumbprint:", findYamlNode(config, "thumbprint")),
    writeLine("vcenter:\n  chart:", server),
    ...writeSetting("    server:", server),
    ...(datacenter
      ? writeSetting("    datacenters:\n      -", datacenter)
      : [writeLine("    datacenters: [dc]", config)]),
    ...(networks.length > 0 ? [writeLine("nodes:", config), ...networks] : []),
  ];
}

const CHARTS = [
  { key: "cloudConfig", render: renderOpenStack },
  { key: "config", render: renderVSphere },
];

/** If a map is the values of an official chart: the key that holds its settings, and the config that they make. */
export function renderChart(values: YamlMap): { key: string; pieces: Piece[] } | undefined {
  for (const { key, render } of CHARTS) {
    const settings = findYamlNode(values, key);
    const pieces = settings ? render(values, settings) : [];
    if (pieces.length > 0) return { key, pieces };
  }
  return undefined;
}
