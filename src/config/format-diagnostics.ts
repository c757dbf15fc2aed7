import type { Diagnostic } from "../shared/result.js";
import { identifyFile } from "./detect.js";
import type { Disclosure } from "./engine/report/disclosure.js";
import { layOut } from "./engine/report/format.js";
import { Vocabulary } from "./engine/report/vocabulary.js";
import { discloseGcfg } from "./formats/gcfg/disclosure.js";
import { discloseYaml } from "./formats/yaml/disclosure.js";
import { readYaml } from "../shared/yaml/read.js";
import type { CloudConfSource } from "./providers/openstack/options.js";
import { listAllTables } from "./providers/files.js";

/** One for each kind of file and syntax, built on first use. */
const vocabularies = /* @__PURE__ */ new Map<string, Vocabulary>();

function getVocabulary(kind: string | undefined, isYaml: boolean): Vocabulary {
  const id = JSON.stringify([kind, isYaml]);
  const known = vocabularies.get(id);
  if (known) return known;

  const tables = listAllTables();
  const inSyntax = tables.filter((table) => table.isYaml === isYaml);
  const ofKind = inSyntax.filter((table) => table.kind === kind);
  const ofFile = ofKind.length > 0 ? ofKind : inSyntax.filter(({ isFallback }) => isFallback);
  const vocabulary = new Vocabulary(
    tables.map(({ root }) => root),
    ofFile.map(({ root }) => root),
  );
  vocabularies.set(id, vocabulary);
  return vocabulary;
}

function chooseDisclosure(text: string): Disclosure {
  const { kind, syntax } = identifyFile(text);
  const yaml = syntax === "gcfg" && /^\s*\[/.test(text) ? undefined : readYaml(text);
  const documents =
    yaml?.ok && yaml.value.some((root) => root.kind === "map") ? yaml.value : undefined;

  const vocabulary = getVocabulary(kind?.name, documents !== undefined);
  return documents ? discloseYaml(text, documents, vocabulary) : discloseGcfg(text, vocabulary);
}

/**
 * Lays diagnostics out as a compiler does: message, place, excerpt, caret and help. `input` is the
 * text that they are about: a config in any format, a clouds.yaml, or a list of files, where each
 * diagnostic's `source` picks one by name. Without it there are no excerpts.
 *
 * An excerpt shows only what is known not to be secret; the rest of the line, whatever its length,
 * is `[redacted]`. Control characters are written as escapes. No line break ends the result.
 *
 * @group Reading and checking
 * @example
 * ```ts
 * import { formatDiagnostics, parseCloudConf } from "cloud-provider-core/config";
 *
 * const files = [{ name: "cloud.conf", text: "[Global]\npassword=fern\\Gully9\n" }];
 * console.log(formatDiagnostics(parseCloudConf(files).diagnostics, files));
 * ```
 * ```text
 * error[unquoted-backslash]: The value holds a backslash outside double quotes.
 *  --> cloud.conf:2:10
 *   |
 * 2 | password=[redacted]
 *   |          ^^^^^^^^^^
 *   = help: Put the whole value in double quotes, and write \" for " and \\ for \.
 * ```
 */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  input?: CloudConfSource,
): string {
  return layOut(diagnostics, input, chooseDisclosure);
}
