// Reads a YAML or JSON text one document at a time, and keeps only the strings worth a closer look.
import { yamlAt } from "../../../shared/yaml/read.js";
import { yamlDocuments } from "../../../shared/yaml/stream.js";
import type { Diagnostic } from "../../../shared/result.js";
import { isKnownSection } from "../clouds.js";
import { firstLineOf, nameSign } from "../signs.js";
import { type Field, fieldsOf } from "./fields.js";

export interface BrokenDocument {
  readonly diagnostic: Diagnostic;
  /** It is no YAML until Helm or Jinja has rendered it. */
  readonly isTemplate: boolean;
  /** The offset at which it seems to hold a config, if it does. */
  readonly configOffset: number | undefined;
}

export interface ManifestContents {
  readonly fields: readonly Field[];
  /** Those of `fields` that are in a document that SOPS has signed. */
  readonly signed: ReadonlySet<Field>;
  readonly broken: readonly BrokenDocument[];
}

const YAML_START = /^(?:\{|\[\s*(?:\{|$)|-(?: |$)|---|%YAML|["']?[\w./-]+["']?[ \t]*:(?:\s|$))/;
// {{- if .Values.create }}, name: {{ .Release.Name }}, {% if create %}
const TEMPLATE_SYNTAX = /(?:^[ \t]*|[:-] +)\{[{%]/m;
// cloud.conf: |, or [Global]
const KEY_OR_HEADER = /^[ \t]*(?:["']?([\w.-]+)["']?:[ \t]*(\S*)|\[(\w+)[\] ])/gm;
/** No config is shorter, so a shorter string matters only if its name or its place says so. */
const MIN_CONFIG_LENGTH = 20;

// `helm install --dry-run` and `helm get all` print a header, the manifests, and the chart's notes.
const HELM_HEADER = /^NAME: .*\r?\nLAST DEPLOYED: /;
const HELM_NOTES = /^NOTES:\r?$/m;

function withoutHelmNotes(text: string): string {
  return HELM_HEADER.test(text) ? text.slice(0, HELM_NOTES.exec(text)?.index) : text;
}

/** Whether a text starts as a YAML or JSON map or list does. */
export const startsLikeYaml = (text: string) => YAML_START.test(firstLineOf(text));

function configOffsetIn(text: string): number | undefined {
  for (const { 1: key = "", 2: value = "", 3: section, index } of text.matchAll(KEY_OR_HEADER)) {
    const sign = nameSign(key);
    const holdsFile =
      sign === "certain" || (sign === "likely" && /^(?:[|>]|\{\{|.{40})/.test(value));
    if (holdsFile || (section !== undefined && isKnownSection(section))) return index;
  }
  return undefined;
}

/** Names, labels, paths and images, which are most of a manifest, cannot be a config. */
function mayMatter(text: string, name: string): boolean {
  // Several lines, JSON, a data URL or base64
  if (text.length >= MIN_CONFIG_LENGTH && /[\n{]|^data:|^[\w+/]+=*$/.test(text)) return true;
  return /conf|cloud/i.test(name) || nameSign(name) !== undefined;
}

export function contentsOf(text: string, key: string | undefined): ManifestContents {
  const fields: Field[] = [];
  const signed = new Set<Field>();
  const broken: BrokenDocument[] = [];
  const isWanted = (value: string, name: string) => mayMatter(value, name) || name === key;
  for (const { start, end, result } of yamlDocuments(withoutHelmNotes(text))) {
    if (result.ok) {
      const isSigned = yamlAt(result.value, "sops") !== undefined;
      for (const field of fieldsOf(result.value, isWanted)) {
        fields.push(field);
        if (isSigned) signed.add(field);
      }
      continue;
    }
    const written = text.slice(start, end);
    const offset = configOffsetIn(written);
    const configOffset = offset === undefined ? undefined : start + offset;
    const isTemplate = TEMPLATE_SYNTAX.test(written);
    for (const diagnostic of result.diagnostics)
      broken.push({ diagnostic, isTemplate, configOffset });
  }
  return { fields, signed, broken };
}
