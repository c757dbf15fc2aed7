import { parseArgs } from "node:util";
import { hasError, printable } from "../../result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { type Config, configsIn } from "../configs/find.js";
import { FLAGS, FLAGS_USAGE, settingsOf } from "../configs/flags.js";
import { check, reports, tally, type Verdict } from "../configs/judge.js";
import { displayName, readText } from "../input.js";
import { complain, print, printJson } from "../output.js";

export const usage = `Usage: cloud-provider-core check [options] FILE...

Says what is wrong with a cloud.conf, OCI's cloud-provider.yaml, or the Secret or ConfigMap
manifest that holds one. Each config is checked on its own. Secrets are never printed.

  --layered               read all cloud.conf files as one, later ones winning, as Cinder CSI does
  --strict                fail on warnings too
${FLAGS_USAGE}
  --json                  print { ok, files, diagnostics }

Example: kubectl -n kube-system get secret cloud-config -o yaml | cloud-provider-core check -`;

const OPTIONS = { ...FLAGS, layered: { type: "boolean" }, strict: { type: "boolean" } } as const;

/** Reads every file that can be read, so that one missing file hides no other's problems. */
async function load(files: readonly string[], key: string | undefined) {
  const configs: Config[][] = [];
  const refused: Verdict[] = [];
  const unread: CommandError[] = [];
  for (const path of files) {
    try {
      const file = { name: displayName(path), text: await readText(path) };
      const found = configsIn(file, key);
      if (found.ok) configs.push(found.value);
      else refused.push({ subject: file.name, diagnostics: found.diagnostics, files: [file] });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      unread.push(error);
    }
  }
  return { configs: configs.flat(), refused, unread };
}

/** The sets of configs that are judged together. */
function grouped(configs: readonly Config[], isLayered: boolean): Config[][] {
  const isLayer = ({ kind }: Config) => isLayered && kind === "cloud.conf";
  const alone = configs.filter((config) => !isLayer(config)).map((config) => [config]);
  return configs.some(isLayer) ? [configs.filter(isLayer), ...alone] : alone;
}

const summary = ({ subject, diagnostics }: Verdict) =>
  `${printable(subject)}: ${tally(diagnostics)}`;

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0)
    throw new CommandError("check needs a FILE, or - for standard input");
  const settings = await settingsOf(values, positionals);
  const { configs, refused, unread } = await load(positionals, values.key);
  // What remains of a set of layers would be judged wrongly.
  if (values.layered && unread[0]) throw unread[0];

  const judged = grouped(configs, values.layered ?? false).map((layers) => check(layers, settings));
  const verdicts = [...refused, ...judged];
  const diagnostics = verdicts.flatMap((verdict) => verdict.diagnostics);
  const fails = values.strict ? diagnostics.length > 0 : hasError(diagnostics);

  if (values.json) {
    const files = configs.map(({ name }) => name);
    printJson({ ok: !fails && unread.length === 0, files, diagnostics });
  } else if (verdicts.length > 0) {
    print([...reports(verdicts), ...verdicts.map(summary)].join("\n"));
  }
  for (const { message } of unread) complain(message);
  if (unread.some(({ status }) => status === EXIT.usage)) return EXIT.usage;
  return fails || unread.length > 0 ? EXIT.problems : EXIT.fine;
}
