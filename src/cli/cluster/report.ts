// A diagnosis as text for a person.
import type {
  ClusterComponent,
  ClusterDiagnosis,
  ClusterDiagnostic,
  ObjectName,
} from "../../cluster/index.js";
import { groupBy } from "../../shared/group-by.js";
import { escapeControls } from "../../shared/result.js";
import { printReport, formatTable } from "../output.js";
import { formatCount, DIAGNOSTIC_STYLE, tally } from "../report/text.js";
import type { Gathered } from "./gathered.js";

const MAX_RELATED = 4;

export function describeObject({ kind, namespace, name }: ObjectName): string {
  if (kind === "File") return name;
  return `${kind} ${namespace ? `${namespace}/` : ""}${name}`.trimEnd();
}

function formatDiagnostic({
  severity,
  code,
  message,
  hint,
  object,
  related,
  source,
  line,
}: ClusterDiagnostic): string {
  const others = related.slice(0, MAX_RELATED).map(describeObject);
  if (related.length > MAX_RELATED) others.push(`and ${related.length - MAX_RELATED} more`);
  const place = [
    source === object.name && object.kind === "File" ? undefined : source,
    line === undefined ? undefined : `line ${line}`,
  ]
    .filter(Boolean)
    .join(", ");
  return [
    `${severity}[${code}]: ${message}`,
    object.kind === "Cluster" ? "" : ` --> ${describeObject(object)}${place ? ` (${place})` : ""}`,
    others.length > 0 ? ` ::: also ${others.join(", ")}` : "",
    hint ? `  = help: ${hint}` : "",
  ]
    .filter(Boolean)
    .map(escapeControls)
    .join("\n");
}

function listComponents(components: readonly ClusterComponent[]): string[] {
  if (components.length === 0) return [];
  const rows = components.map(({ name, release = "", cloud = "", object }) => [
    "",
    `${name} ${release}`,
    cloud,
    describeObject(object),
  ]);
  return ["Recognised:", formatTable(rows)];
}

const COUNTED_KINDS = ["Node", "Service", "Secret", "StorageClass", "Event"];

/** Such as "41 objects (3 Nodes, 1 Secret) and 1 log". */
function describeInput({ objects, logs }: Gathered): string {
  const byKind = groupBy(objects, (object) => (object as { kind?: unknown }).kind);
  const counts = COUNTED_KINDS.flatMap((kind) => {
    const count = byKind.get(kind)?.length;
    return count ? [formatCount(count, kind).replace("Classs", "Classes")] : [];
  });
  const kinds = counts.length > 0 ? ` (${counts.join(", ")})` : "";
  return `${formatCount(objects.length, "object")}${kinds}${logs.length > 0 ? ` and ${formatCount(logs.length, "log")}` : ""}`;
}

export const summarise = ({ diagnostics }: ClusterDiagnosis, gathered: Gathered) =>
  `Checked ${describeInput(gathered)}: ${tally(diagnostics)}`;

export function printDiagnosis(
  diagnosis: ClusterDiagnosis,
  gathered: Gathered,
  isQuiet: boolean,
): void {
  const { diagnostics, components, notChecked } = diagnosis;
  const gaps = notChecked.map(({ message, hint }) => `  ${escapeControls(`${message} ${hint}`)}`);
  const summary = [
    ...listComponents(components),
    ...(gaps.length > 0 ? ["Not checked:", ...gaps] : []),
    summarise(diagnosis, gathered),
  ];
  const blocks = [...diagnostics.map(formatDiagnostic), ...(isQuiet ? [] : [summary.join("\n")])];
  if (blocks.length > 0) printReport(blocks.join("\n\n"), DIAGNOSTIC_STYLE);
}
