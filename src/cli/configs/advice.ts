// When a run fails only because of samples, templates or encrypted configs: the settings that would let it pass.
import { dirname } from "node:path";
import { passes } from "../report/gate.js";
import { spellFrom } from "./globs.js";
import type { Outcome, Policy } from "./outcome.js";
import { locateAll } from "./validate.js";

// The path up to examples/, docs/, test/ or pkg/testdata/
const SAMPLE_DIRECTORY =
  /^(?:[^/]+\/)*?(?:\w+[-_])?(?:examples?|samples?|docs?|tests?|e2e|testdata|fixtures?)\//i;
// secret.example.yaml, sample-cloud.conf
const SAMPLE_FILE = /(?:example|sample)[^/]*$/i;

const escapeGlob = (path: string) => path.replace(/[\\*?[\]{}()!]/g, "\\$&");

/** The lines to add to the settings file, with a sentence above them. `undefined` if no settings are the cure. */
export function adviseSettings(
  { ok, verdicts, inputs, unread }: Outcome,
  { gate, settings }: Policy,
): string | undefined {
  if (ok || unread.length > 0) return undefined;
  const diagnostics = verdicts.flatMap(locateAll);
  const withPlaceholders = new Set(
    diagnostics.filter(({ code }) => code === "placeholder").map(({ location }) => location?.file),
  );
  const chosen = new Set(
    inputs
      .filter(({ request }) => request === "chosen" || request === "layer")
      .map(({ name }) => name),
  );
  const [ignore, exclude, templates] = [new Set<string>(), new Set<string>(), new Set<string>()];

  for (const { code, location } of diagnostics.filter((each) => !passes([each], gate))) {
    const file = location?.file ?? "";
    const path = spellFrom(dirname(settings.path), file);
    const directory = SAMPLE_DIRECTORY.exec(path)?.[0];
    const isInside = file !== "" && file !== "<stdin>" && !path.startsWith("../");
    const mayExclude = isInside && !chosen.has(file);
    if (code === "config-encrypted" || code === "config-is-template") ignore.add(code);
    else if (mayExclude && directory) exclude.add(`${escapeGlob(directory)}**`);
    else if (mayExclude && SAMPLE_FILE.test(path)) exclude.add(escapeGlob(path));
    else if (isInside && withPlaceholders.has(file)) templates.add(escapeGlob(path));
    else return undefined;
  }

  const writeList = (items: ReadonlySet<string>) =>
    `[${Array.from(items, (item) => JSON.stringify(item)).join(", ")}]`;
  return [
    `If these are only samples, templates or encrypted configs, add this to ${settings.path}:`,
    ...(exclude.size > 0 ? [`  exclude: ${writeList(exclude)}`] : []),
    ...(ignore.size > 0 ? [`  ignore: [${[...ignore].join(", ")}]`] : []),
    ...(templates.size > 0
      ? ["  overrides:", `    - files: ${writeList(templates)}`, "      template: true"]
      : []),
  ].join("\n");
}
