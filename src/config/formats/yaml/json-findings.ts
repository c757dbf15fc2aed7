// What is not JSON in a JSON file that Go reads all the same, because it reads it as YAML.
import { error, finding, type Finding, type Problem, warning } from "../../engine/finding.js";
import type { SourceFile } from "../../engine/source.js";
import { type JsonSlip, listJsonSlips } from "../../../shared/yaml/json.js";
import type { YamlNode, YamlScalar } from "../../../shared/yaml/tree.js";

const OTHER_TOOLS = "The controller takes it, but other programs that read the file may not.";

const HARMLESS = new Map<JsonSlip["kind"], readonly [message: string, hint: string]>([
  ["trailing-comma", ["JSON has no comma after the last item.", `${OTHER_TOOLS} Remove it.`]],
  ["hash-comment", ["JSON has no comments.", `${OTHER_TOOLS} Remove it.`]],
  [
    "comment",
    ["JSON has no comments.", "The controller takes this one for an unknown key. Remove it."],
  ],
  ["yaml-text", ["JSON has all text in double quotes.", `${OTHER_TOOLS} Use double quotes.`]],
]);

const SWALLOWS: Problem = {
  code: "not-json",
  message:
    "JSON has no comments. The controller takes this one for a part of the key or value beside it, and so loses that setting.",
  hint: "Remove the comment.",
};

function listScalars(node: YamlNode): YamlScalar[] {
  if (node.kind === "scalar") return [node];
  if (node.kind === "list") return node.items.flatMap(listScalars);
  return node.pairs.flatMap(({ key, value }) => [key, ...listScalars(value)]);
}

/** Text without quotes is reported once, as a file that has some is likely to have much. */
export function* checkJson(file: SourceFile, top: YamlNode): Generator<Finding> {
  // With no key in double quotes it is YAML between braces, and never was JSON.
  if (!/"\s*:/.test(file.text)) return;
  const plain = listScalars(top).filter(({ style }) => style === "plain");
  const slips = listJsonSlips(file.text).filter(({ start }) => start < top.end);
  const firstUnquoted = slips.find(({ kind }) => kind === "yaml-text");
  for (const slip of slips) {
    const [message, hint] = HARMLESS.get(slip.kind) ?? [];
    if (!message || !hint || (slip.kind === "yaml-text" && slip !== firstUnquoted)) continue;
    const place = file.place({ start: slip.start, end: slip.start + 1 });
    const isSwallowing =
      slip.kind === "comment" &&
      plain.some(
        ({ start, end }) =>
          start < slip.end && end > slip.start && (start < slip.start || end > slip.end),
      );
    const diagnostic = isSwallowing
      ? error(SWALLOWS, place)
      : warning({ code: "not-json", message, hint }, place);
    yield finding(diagnostic, slip.repair);
  }
}
