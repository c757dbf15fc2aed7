/** What the Go programs do once they have decoded cloud.conf: defaults, and `use-clouds`. */
import { makeResult, type Diagnostic, type Result } from "../../../shared/result.js";
import { defineProvider, type Provider, type ReadingDialect } from "../../engine/dialect.js";
import { readConfig } from "../../engine/read.js";
import { joinPath, formatSectionPath, type Section, type Values } from "../../engine/table.js";
import { copyValue, isZero, toText } from "../../engine/value-types.js";
import { LENIENT_GCFG_READER } from "../../formats/gcfg/read.js";
import type { Secret } from "../../secret.js";
import { createCloudsLookup } from "./clouds-yaml.js";
import {
  BLOCK_STORAGE,
  CLOUD_CONF,
  GLOBAL,
  LOAD_BALANCER,
  METADATA,
  NETWORKING,
  ROUTE,
} from "./keys.js";
import {
  OPENSTACK_FACTS,
  type CloudConfOptions,
  type CloudConfSource,
  type OpenStackOptions,
} from "./options.js";
import type { CloudConf } from "./types.js";
import { packCloudsFiles, useClouds } from "./use-clouds.js";

/** `set`, with a default or a zero for each key that it lacks. Text that is not set stays absent. */
function fillDefaults({ keys }: Section, set: unknown, hasDefaults: boolean): Values {
  const values = (set ?? {}) as Values;
  for (const key of keys) {
    const start = hasDefaults && key.default !== undefined ? key.default : key.type.zero;
    if (start !== undefined) values[key.field] ??= copyValue(start);
  }
  return values;
}

function applyClouds(
  globals: readonly (readonly [string, Values])[],
  options: OpenStackOptions,
): Diagnostic[] {
  const lookup = createCloudsLookup(options);
  let files: Secret | undefined;
  // A set, since a fault inside clouds.yaml is the same object for every section that reads it.
  const diagnostics = new Set<Diagnostic>();
  for (const [name, values] of globals) {
    const key = values.cloud === undefined ? "use-clouds" : "cloud";
    for (const each of useClouds(values, lookup)) {
      diagnostics.add(
        each.source === undefined
          ? { ...each, path: joinPath(formatSectionPath("", GLOBAL, name), key) }
          : each,
      );
    }
    if (options.cloudsYaml != null && toText(values.cloud) !== "")
      values.cloudsFiles = files ??= packCloudsFiles(options);
  }
  return [...diagnostics];
}

/** @internal */
export function finish(set: Values, options: OpenStackOptions): Result<CloudConf> {
  // Cinder CSI applies no defaults while it parses.
  const hasDefaults = options.consumer !== "cinder-csi";
  const section = (table: Section) => fillDefaults(table, set[table.field ?? ""], hasDefaults);
  const byName = (field: string) => (set[field] ?? Object.create(null)) as Record<string, Values>;

  // search-order is the only key whose default comes back when it is emptied.
  const metadata = set.metadata as Values | undefined;
  if (metadata && isZero(metadata.searchOrder)) delete metadata.searchOrder;

  const config = {
    global: section(GLOBAL),
    networking: section(NETWORKING),
    loadBalancer: section(LOAD_BALANCER),
    route: section(ROUTE),
    metadata: section(METADATA),
    blockStorage: section(BLOCK_STORAGE),
    namedGlobals: byName("namedGlobals"),
    loadBalancerClass: byName("loadBalancerClass"),
  };
  const named = Object.entries(config.namedGlobals);
  for (const [, values] of named) fillDefaults(GLOBAL, values, hasDefaults);
  const diagnostics = applyClouds([["", config.global], ...named], options);
  // The table is checked against the settings' types, so these are the fields of a CloudConf.
  return makeResult(config as unknown as CloudConf, diagnostics);
}

const READING: ReadingDialect<CloudConf> = {
  root: CLOUD_CONF,
  format: LENIENT_GCFG_READER,
  finish,
};
const READER: Provider<typeof READING> = /* @__PURE__ */ defineProvider(OPENSTACK_FACTS, READING);

/**
 * Reads cloud.conf as OpenStack's cloud controller manager or Cinder CSI does: it accepts what they
 * accept, gives their values and defaults, and its first error is theirs. Like them, it skips
 * unknown keys in silence; {@link validateCloudConf} does not.
 *
 * Unlike them, it reads past a byte-order mark with a warning, and refuses an integer beyond 2^53
 * and a file over 1 MiB.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { parseCloudConf } from "cloud-provider-core/config";
 *
 * const result = parseCloudConf(`
 * [Global]
 * password = "pa#ss"
 * [LoadBalancer]
 * monitor-delay = 1m30s
 * `);
 * if (result.ok) {
 *   const { global, loadBalancer } = result.value;
 *   console.log(global.password?.reveal(), loadBalancer.monitorDelayMs, loadBalancer.lbMethod);
 * }
 * ```
 * ```text
 * pa#ss 90000 ROUND_ROBIN
 * ```
 */
export function parseCloudConf(
  input: CloudConfSource,
  options?: CloudConfOptions,
): Result<CloudConf> {
  return readConfig(READER, input, options);
}
