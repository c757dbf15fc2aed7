// Reads a YAML or JSON text one document at a time, and keeps only the strings worth a closer look.
import type { Diagnostic } from "../shared/result.js";
import { readYamlDocuments } from "../shared/yaml/stream.js";
import { type ChartValues, type Field, listFields } from "./fields.js";
import { rateName } from "./names.js";
import { mayDocumentsHoldConfig } from "./prefilter.js";

/** A document that is not valid YAML. */
export interface BrokenDocument {
  readonly diagnostic: Diagnostic;
  readonly start: number;
  readonly text: string;
}

export interface ManifestContents {
  readonly fields: Field[];
  readonly charts: ChartValues[];
  readonly broken: BrokenDocument[];
}

/** No config is shorter, so a shorter string matters only if its name or its place says so. */
const MIN_CONFIG_LENGTH = 20;

// `helm install --dry-run` and `helm get all` print a header, the manifests, and the chart's notes.
const HELM_HEADER = /^NAME: .*\r?\nLAST DEPLOYED: /;
const HELM_NOTES = /^NOTES:\r?$/m;
// What Helm prints above each document that it has rendered
const HELM_SOURCE = /^# Source: \S+\/templates\//m;

function dropHelmNotes(text: string): string {
  return HELM_HEADER.test(text) ? text.slice(0, HELM_NOTES.exec(text)?.index) : text;
}

/** Names, labels, paths and images, which are most of a manifest, cannot be a config. */
function mayMatter(text: string, name: string): boolean {
  // Several lines, JSON, a data URL or base64
  if (text.length >= MIN_CONFIG_LENGTH && /[\n{]|^data:|^[\w+/]+=*$/.test(text)) return true;
  return /conf|cloud/i.test(name) || rateName(name) !== undefined;
}

/** Unless `isThorough`, a document that cannot hold a config is not parsed, so its faults go unseen. */
export function readDocuments(
  text: string,
  key: string | undefined,
  isThorough: boolean,
): ManifestContents {
  const contents: ManifestContents = { fields: [], charts: [], broken: [] };
  const isWanted = (value: string, name: string) => mayMatter(value, name) || name === key;
  const isWorthParsing = isThorough || key !== undefined ? undefined : mayDocumentsHoldConfig;
  for (const { start, end, result } of readYamlDocuments(dropHelmNotes(text), isWorthParsing)) {
    const written = text.slice(start, end);
    if (!result.ok) {
      for (const diagnostic of result.diagnostics)
        contents.broken.push({ diagnostic, start, text: written });
      continue;
    }
    const { fields, charts } = listFields(result.value, isWanted, HELM_SOURCE.test(written));
    for (const field of fields) contents.fields.push(field);
    for (const chart of charts) contents.charts.push(chart);
  }
  return contents;
}
