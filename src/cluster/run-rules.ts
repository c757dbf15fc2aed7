/** Runs the rules stage by stage, and makes one diagnostic of the findings that say the same. */
import { groupBy } from "../shared/group-by.js";
import type { Cluster } from "./model/cluster.js";
import type { Component } from "./model/component.js";
import { formatKey } from "./model/inventory.js";
import { hasInput, type Skipped } from "./not-checked.js";
import { listStages } from "./rules/index.js";
import type { ClusterRule, Explained, Finding } from "./rules/rule.js";
import type { ClusterDiagnostic, ObjectName } from "./types.js";

type Found = Finding & Pick<ClusterDiagnostic, "code" | "severity" | "rule">;

function completeFinding(rule: ClusterRule<Explained>, finding: Finding): Found {
  const isRefuted = finding.stops?.workload.state === "running";
  const severity = isRefuted ? "warning" : (finding.severity ?? rule.severity);
  return { code: rule.code, ...finding, severity, rule: rule.name };
}

/** The fields of a finding that its diagnostic leaves out. A component holds Secrets. */
const FOR_THE_RULES = ["stops", "explainsRelated", "isOpen"];

function mergeFindings(group: readonly [Found, ...Found[]]): ClusterDiagnostic {
  const first = group.find(({ severity }) => severity === "error") ?? group[0];
  const lists = new Set([
    group.map(({ object }) => object),
    ...group.map(({ related = [] }) => related),
  ]);
  const related = new Map([...lists].flat().map((ref) => [formatKey(ref), ref]));
  related.delete(formatKey(first.object));
  const fields = Object.entries(first).filter(([name]) => !FOR_THE_RULES.includes(name));
  return { ...(Object.fromEntries(fields) as Found), related: [...related.values()] };
}

/** Two configs with the same mistake are two diagnostics, since each has its own line. */
function identifyFinding({ rule, message, hint, object, column }: Found): string {
  return `${rule} ${message} ${hint} ${column === undefined ? "" : formatKey(object)}`;
}

function putErrorsFirst(diagnostics: readonly ClusterDiagnostic[]): ClusterDiagnostic[] {
  const bySeverity = groupBy(diagnostics, ({ severity }) => severity);
  return [...(bySeverity.get("error") ?? []), ...(bySeverity.get("warning") ?? [])];
}

export function runRules(cluster: Cluster): {
  diagnostics: ClusterDiagnostic[];
  skipped: Skipped[];
} {
  const byStage: ClusterDiagnostic[][] = [];
  const skipped: Skipped[] = [];
  const explained = new Set<string>();
  const stopped = new Set<Component>();
  const isExplained = (object: ObjectName) => explained.has(formatKey(object));

  for (const stage of listStages(cluster.clouds)) {
    const hasError = byStage.flat().some(({ severity }) => severity === "error");
    const subject = { ...cluster, isExplained, stopped, hasError };
    const found: Found[] = [];
    for (const rule of stage) {
      const lacks = rule.needs.find((needed) => !hasInput(cluster, needed));
      for (const each of lacks === undefined ? rule.check(subject) : [{ lacks }]) {
        if ("lacks" in each) skipped.push({ rule: rule.name, lacks: each.lacks });
        else found.push(completeFinding(rule, each));
      }
    }
    // A warning explains nothing: what it might cause must still be reported as an error.
    for (const { object, related = [], explainsRelated, stops } of found.filter(
      ({ severity, isOpen }) => severity === "error" && !isOpen,
    )) {
      for (const each of [object, ...(explainsRelated ? related : [])])
        explained.add(formatKey(each));
      if (stops) explained.add(formatKey(stops.ref));
      if (stops) stopped.add(stops);
    }
    byStage.push(Array.from(groupBy(found, identifyFinding).values(), mergeFindings));
  }
  // The cause that a log names must not stand below a mere warning about an object.
  const effects = byStage.pop() ?? [];
  return { diagnostics: [byStage.flat(), effects].flatMap(putErrorsFirst), skipped };
}
