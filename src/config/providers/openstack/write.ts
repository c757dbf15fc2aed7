import { resultOf, type Result } from "../../../shared/result.js";
import { isBlank } from "../../engine/changes.js";
import type { WritingDialect } from "../../engine/dialect.js";
import { editFile } from "../../engine/edit.js";
import { readOneFile } from "../../engine/source.js";
import { isRead } from "../../engine/table.js";
import { isPlainObject } from "../../engine/value-types.js";
import { GCFG_EDITOR } from "../../formats/gcfg/edit.js";
import type { CloudConfInput } from "./input.js";
import { CLOUD_CONF, LOAD_BALANCER } from "./keys.js";

const dropFiles = (global: unknown) =>
  isPlainObject(global) ? { ...global, cloudsFiles: undefined } : global;

/** Takes out of a parsed config what no key has set. */
export function fromConfig(config: Readonly<Record<string, unknown>>): Result<unknown> {
  const values: Record<string, unknown> = { ...config, global: dropFiles(config.global) };
  if (isPlainObject(config.namedGlobals)) {
    const named = Object.entries(config.namedGlobals);
    values.namedGlobals = Object.fromEntries(named.map(([name, each]) => [name, dropFiles(each)]));
  }
  // Only parsing as Cinder CSI leaves [LoadBalancer] without its defaults. The zeros in the sections
  // that it does not read are no settings, and written down they would turn load balancers off.
  if (isBlank(LOAD_BALANCER, config.loadBalancer)) {
    for (const section of CLOUD_CONF.sections ?? []) {
      const { field } = section;
      if (field && !isRead(section, "", "cinder-csi") && isBlank(section, config[field]))
        values[field] = undefined;
    }
  }
  return resultOf(values);
}

const WRITING: WritingDialect = { root: CLOUD_CONF, format: GCFG_EDITOR, fromConfig };

/**
 * Changes some settings of a cloud.conf and leaves every other byte alone: comments, spacing,
 * letter case, line endings and unknown keys. `null` removes a key or a section, and a list
 * replaces the whole list. A file that breaks gcfg's syntax is refused, as is a value that gcfg
 * cannot hold. The places in diagnostics are those of the given text.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { editCloudConf } from "cloud-provider-core/config";
 *
 * const before = "[Global]\npassword = old  ; rotated monthly\ntenant-name = demo\n";
 * const after = editCloudConf(before, { global: { password: "n3w#1", tenantName: null } });
 * if (after.ok) console.log(after.value.trimEnd());
 * ```
 * ```text
 * [Global]
 * password = "n3w#1"  ; rotated monthly
 * ```
 */
export function editCloudConf(text: string, changes: CloudConfInput): Result<string> {
  const file = readOneFile(text);
  return file.ok ? editFile(WRITING, file.value, changes, {}) : file;
}

/**
 * Writes a cloud.conf that the Go programs read as exactly `values`, or refuses a value that gcfg
 * cannot hold. Every setting given is written, defaults too, in a fixed order. Of a config that was
 * parsed as Cinder CSI's, the sections that it does not read are left out. Whether the settings
 * make sense together is a question for {@link validateCloudConf}.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { formatCloudConf } from "cloud-provider-core/config";
 *
 * const file = formatCloudConf({
 *   global: { username: "k8s", password: 'a;b"c' },
 *   loadBalancer: { monitorDelayMs: 10_000 },
 * });
 * if (file.ok) console.log(file.value.trimEnd());
 * ```
 * ```text
 * [Global]
 * username=k8s
 * password="a;b\"c"
 *
 * [LoadBalancer]
 * monitor-delay=10s
 * ```
 */
export function formatCloudConf(values: CloudConfInput): Result<string> {
  return editCloudConf("", values);
}
