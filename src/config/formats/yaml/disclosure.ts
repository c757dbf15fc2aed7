import type { YamlEntry, YamlNode } from "../../../shared/yaml/read.js";
import {
  type Disclosure,
  findNameEnd,
  findPublicEnd,
  pickLongSecrets,
} from "../../engine/report/disclosure.js";
import type { Vocabulary } from "../../engine/report/vocabulary.js";

/** Every entry, but for those inside a secret that YAML took for a map. */
function listEntries(node: YamlNode, vocabulary: Vocabulary): YamlEntry[] {
  if (node.kind === "scalar") return [];
  if (node.kind === "list") return node.items.flatMap((each) => listEntries(each, vocabulary));
  return [...node.replaced, ...node.entries.values()].flatMap((entry) =>
    vocabulary.isSecret(entry.key.text) ? entry : [entry, ...listEntries(entry.value, vocabulary)],
  );
}

/** What may be shown of a YAML or JSON text. */
export function discloseYaml(
  text: string,
  documents: readonly YamlNode[],
  vocabulary: Vocabulary,
): Disclosure {
  const entries = documents.flatMap((each) => listEntries(each, vocabulary));
  const byStart = new Map(entries.map((entry) => [entry.key.start, entry]));
  const secrets = pickLongSecrets(
    entries.flatMap(({ key, value }) =>
      vocabulary.isSecret(key.text) && value.kind === "scalar" ? value.text : [],
    ),
  );

  return (line, diagnostic) => {
    const indent = text.slice(line.start, line.end).search(/[^\s-]/);
    const entry = indent < 0 ? undefined : byStart.get(line.start + indent);
    if (!entry) return line.start;
    const { key, value } = entry;
    const shown = findNameEnd(text, line, vocabulary, diagnostic);
    // An alias, an anchor or a tag puts the value somewhere else.
    const isInPlace = value.kind === "scalar" && value.start === shown && value.end <= line.end;
    if (!isInPlace || !vocabulary.isPublic(key.text)) return shown;
    const end = findPublicEnd(text, value, line.end, secrets);
    // In JSON a comma follows.
    return end === value.end && /^,\s*$/.test(text.slice(end, line.end)) ? line.end : end;
  };
}
