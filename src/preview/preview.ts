import { type ConnectionOptions, readCloudAsGo } from "../client/index.js";
import type { CloudConf } from "../config/index.js";
import { type Diagnostic, hasError, type Result } from "../shared/result.js";
import { type Forecast, forecastNode } from "./forecast.js";
import { chooseTarget, failLookUp, lookUpTarget } from "./look-up.js";
import type { PreviewedNode } from "./nodes.js";

interface PreviewOptions {
  readonly connection: ConnectionOptions;
  /** What the validator says of the config's text. */
  readonly configDiagnostics: readonly Diagnostic[];
  /** Ask about every server that Nova does not list, however many there are. */
  readonly askAll: boolean;
  /** Called before each request, with what it is about, such as `servers`. */
  readonly onRequest: (about: string) => void;
}

/** What `preview --json` prints. */
interface Preview {
  readonly ok: boolean;
  readonly nodes: readonly Forecast[];
  /** What concerns the controller as a whole. After an error, nothing is known of any Node. */
  readonly diagnostics: readonly Diagnostic[];
}

const CONFIG_HAS_ERRORS: Diagnostic = {
  code: "config-has-errors",
  severity: "warning",
  message: "The config has errors, which may stop the controller before it reaches any Node.",
  hint: "The check command shows each in its line.",
};

async function forecastNodes(
  config: Result<CloudConf>,
  nodes: readonly PreviewedNode[],
  { connection, askAll, onRequest }: PreviewOptions,
): Promise<Omit<Preview, "ok">> {
  if (!config.ok)
    return {
      nodes: nodes.map((node) => forecastNode(node, failLookUp())),
      diagnostics: config.diagnostics,
    };
  const region = config.value.global.region ?? "";
  const targets = nodes.map((node) => ({ node, target: chooseTarget(node, region) }));
  const cloud = await readCloudAsGo(config.value, connection, {
    ids: targets.flatMap(({ target }) => target.id ?? []),
    names: targets.flatMap(({ target }) => target.name ?? []),
    askAll,
    onRequest,
  });
  const forecasts = targets.map(({ node, target }) =>
    forecastNode(
      node,
      cloud.ok ? lookUpTarget(target, cloud.value, config.value) : failLookUp(cloud.cause),
    ),
  );
  return { nodes: forecasts, diagnostics: cloud.diagnostics };
}

/** Asks OpenStack about each Node with this config, and says what the Go controller would do to it. */
export async function previewNodes(
  config: Result<CloudConf>,
  nodes: readonly PreviewedNode[],
  options: PreviewOptions,
): Promise<Preview> {
  const found = await forecastNodes(config, nodes, options);
  const hasUnseenErrors = hasError(options.configDiagnostics) && !hasError(found.diagnostics);
  return {
    ok: ![found, ...found.nodes].some((each) => hasError(each.diagnostics)),
    nodes: found.nodes,
    diagnostics: hasUnseenErrors ? [...found.diagnostics, CONFIG_HAS_ERRORS] : found.diagnostics,
  };
}
