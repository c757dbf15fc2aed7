// SARIF 2.1.0, the format that code scanning services take, with each field that GitHub requires.
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { CodeRow, CodeTable } from "../../shared/codes/row.js";
import { printJson } from "../output.js";
import { annotate, type Annotation, type LocatedDiagnostic, type Location } from "./annotations.js";

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` is a link. */
function writePlainText(text: string) {
  const withoutLinks = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: withoutLinks.replace(/[{}]/g, "$&$&") };
}

function writeLocation({ file, line = 1, column = 1, endColumn = column + 1 }: Location) {
  const uri = isAbsolute(file)
    ? pathToFileURL(file).href
    : file.split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: column, endLine: line, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

function writeResult({ code, severity, text, location }: Annotation) {
  return {
    ruleId: code,
    level: severity,
    message: writePlainText(text),
    // GitHub takes no result without a location.
    locations: [writeLocation(location ?? { file: "." })],
  };
}

function writeRule(id: string, row: CodeRow | undefined) {
  const { severity = "warning", summary = id, explanation = summary } = row ?? {};
  return {
    id,
    shortDescription: writePlainText(summary),
    fullDescription: writePlainText(explanation),
    help: writePlainText(explanation),
    defaultConfiguration: { level: severity },
  };
}

interface Run {
  /** Every input could be read. */
  readonly isComplete: boolean;
  readonly properties?: object;
}

export async function printSarif(
  diagnostics: readonly LocatedDiagnostic[],
  { isComplete, properties }: Run,
): Promise<void> {
  const catalogue: CodeTable = (await import("../../shared/codes/index.js")).CODES;
  const codes = [...new Set(diagnostics.map(({ code }) => code))].sort();
  const rules = codes.map((code) => writeRule(code, catalogue[code]));
  const run = {
    tool: { driver: { name: "cloud-provider-core", rules } },
    invocations: [{ executionSuccessful: isComplete }],
    columnKind: "utf16CodeUnits",
    results: diagnostics.map(annotate).map(writeResult),
    properties,
  };
  printJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [run],
  });
}
