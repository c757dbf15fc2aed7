/** The functions that check, fix and write OpenStack's cloud.conf and no other. They bundle no other cloud's rules. */
import type { Diagnostic } from "../shared/result.js";
import { identifyFile } from "./detect.js";
import { writeConfig } from "./engine/edit.js";
import { fixText, type CloudConfFix } from "./engine/fix.js";
import { inspect } from "./engine/validate.js";
import { OPENSTACK } from "./providers/openstack/index.js";
import type { CloudConfSource, ValidateCloudConfOptions } from "./providers/openstack/options.js";
import type { CloudConfInput } from "./providers/openstack/types.js";
import type { FixOptions, WrittenConfig } from "./types.js";

/**
 * Will the program start, and do what was meant? Gives what {@link parseCloudConf} refuses, and
 * what Go passes in silence or finds only at login, in file order.
 *
 * An error means that the program cannot start, log in or initialise a Node, or that a credential
 * is not read as written. A warning means that a setting is ignored or is probably a mistake. No
 * message repeats a value.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { validateCloudConf } from "cloud-provider-core/config";
 *
 * const text = `[Global]
 * auth-url = https://keystone.example.com/v3
 * username = kube
 * password = wq;Zr5k
 * project-name = demo
 * domain-name = Default
 * region = RegionOne
 * `;
 * for (const { line, code, hint } of validateCloudConf(text)) console.log(line, code, hint);
 * ```
 * ```text
 * 4 value-cut-by-comment Put the whole value in double quotes, and any comment after them.
 * 5 unknown-key Did you mean tenant-name?
 * ```
 */
export function validateCloudConf(
  input: CloudConfSource,
  options?: ValidateCloudConfOptions,
): Diagnostic[] {
  return inspect(OPENSTACK, identifyFile, input, options).diagnostics;
}

/**
 * Repairs the mistakes that have one clear meaning, and leaves every other byte alone, comments and
 * line endings included. It never guesses at a secret that could be meant two ways, and never gives
 * an error to a file that had none. Fixing its result again changes nothing.
 *
 * If the file had no error, the result has the same values in effect, unless `unsafe` is true. It
 * renames or moves a key only in a file that shows a sign of being OpenStack's.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { fixCloudConf } from "cloud-provider-core/config";
 *
 * const { text, fixed } = fixCloudConf("[Global]\nproject_name = demo # ours\npassword = wq;Zr5k");
 * console.log(text);
 * console.log(fixed.map(({ code }) => code));
 * ```
 * ```text
 * [Global]
 * tenant-name = demo # ours
 * password = "wq;Zr5k"
 * [ 'invalid-key', 'value-cut-by-comment' ]
 * ```
 */
export function fixCloudConf(
  text: string,
  options?: ValidateCloudConfOptions & FixOptions,
): CloudConfFix {
  return fixText(OPENSTACK, identifyFile, text, options);
}

/**
 * Changes some settings of a cloud.conf and leaves every other byte alone: comments, spacing,
 * letter case, line endings and unknown keys. `null` removes a key or a section, and a list
 * replaces the whole list. A file that breaks gcfg's syntax is refused, as is a value that gcfg
 * cannot hold. The result has what {@link validateCloudConf} says of the new text.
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
export function editCloudConf(
  text: string,
  changes: CloudConfInput,
  options?: ValidateCloudConfOptions,
): WrittenConfig {
  return writeConfig(OPENSTACK, identifyFile, [{ text }], changes, options);
}

/**
 * Writes a cloud.conf that the Go programs read as exactly `values`, or refuses a value that gcfg
 * cannot hold. Every setting given is written, defaults too, in a fixed order. Of a config that was
 * parsed as Cinder CSI's, the sections that it does not read are left out. The result has
 * what {@link validateCloudConf} says of the new text.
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
export function formatCloudConf(
  values: CloudConfInput,
  options?: ValidateCloudConfOptions,
): WrittenConfig {
  return writeConfig(OPENSTACK, identifyFile, [], values, options);
}
