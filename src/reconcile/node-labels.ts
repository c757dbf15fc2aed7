import type { Instance } from "../observe/index.js";
import { isLabelValue, toLabelValue } from "../observe/label-value.js";
import { type Diagnostic, quoteText } from "../shared/result.js";
import { INSTANCE_LABELS, isUninitialized, type KubeNode } from "./node.js";

type Label = readonly [key: string, value: string];

/** Matches "kubernetes.io/arch" and "node.k8s.io/role", but not "topology.k8s.aws/zone-id". */
const RESERVED_KEY = /(?:^|\.)(?:kubernetes|k8s)\.io\//;
/** One part of a DNS name. Matches "hetzner" and "us-east". */
const DNS_LABEL = /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/;
const MAX_PREFIX_LENGTH = 253;

/**
 * The labels that `node` lacks, if any. As in Kubernetes' own controller, the cloud is read only at
 * initialisation, because volumes are bound to these labels.
 */
export function planLabels(
  node: KubeNode,
  instance: Instance,
): { labels: Record<string, string> | undefined; diagnostics: Diagnostic[] } {
  const current = node.metadata?.labels ?? {};
  const fromCloud = isUninitialized(node) ? instance : undefined;
  const changes = buildStandardLabels(current, fromCloud);
  const diagnostics: Diagnostic[] = [];

  for (const [key, value] of Object.entries(fromCloud?.additionalLabels ?? {})) {
    if (Object.hasOwn(current, key)) continue;
    const problem = findLabelProblem([key, value]);
    if (problem === undefined) changes.push([key, value]);
    else diagnostics.push(warnOfDiscarded(key, problem));
  }
  return { labels: changes.length > 0 ? Object.fromEntries(changes) : undefined, diagnostics };
}

/** The type, zone and region. Where the cloud has no say, the stable label copies the beta one. */
function buildStandardLabels(
  current: Readonly<Record<string, string>>,
  fromCloud: Instance | undefined,
): Label[] {
  return (["instanceType", "zone", "region"] as const).flatMap((fact) => {
    const { stable, beta } = INSTANCE_LABELS[fact];
    const value = toLabelValue(fromCloud?.[fact]) ?? current[beta];
    if (value === undefined) return [];
    return [stable, beta].filter((key) => current[key] !== value).map((key): Label => [key, value]);
  });
}

/** One invalid label would make the API server refuse the whole patch, in every round. */
function findLabelProblem([key, value]: Label): string | undefined {
  if (RESERVED_KEY.test(key)) return "Kubernetes reserves its prefix";
  if (!isLabelKey(key)) return "its key is not valid";
  return value === "" || isLabelValue(value) ? undefined : "its value is not valid";
}

/** A key is spelt like a value, after an optional DNS name and a slash. */
function isLabelKey(key: string): boolean {
  const slash = key.indexOf("/");
  if (slash < 0) return isLabelValue(key);
  const prefix = key.slice(0, slash);
  const isDnsName =
    slash <= MAX_PREFIX_LENGTH && prefix.split(".").every((part) => DNS_LABEL.test(part));
  return isDnsName && isLabelValue(key.slice(slash + 1));
}

function warnOfDiscarded(key: string, problem: string): Diagnostic {
  return {
    code: "label-discarded",
    severity: "warning",
    message: `The Node does not get the label ${quoteText(key)}, because ${problem}.`,
    hint: "Change or remove it in the instance's additionalLabels.",
    path: "metadata.labels",
  };
}
