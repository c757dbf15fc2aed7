/** The one catalogue of diagnostic codes. */
import { ADDRESS_CODES } from "./addresses.js";
import { CLIENT_CODES } from "./client.js";
import { CLUSTER_CODES } from "./cluster.js";
import { COMMAND_CODES } from "./command.js";
import { COMMON_CODES } from "./common.js";
import { CONFIG_CODES } from "./config.js";
import { CONVERT_CODES } from "./convert.js";
import { OBSERVE_CODES } from "./observe.js";
import { PREVIEW_CODES } from "./preview.js";
import { PROVIDER_ID_CODES } from "./providerid.js";
import { RECONCILE_CODES } from "./reconcile.js";
import type { CodeRow, CodeTable } from "./row.js";

/** The tables, each under the heading that the reference gives it. */
export const CODE_TABLES = {
  "Any function": COMMON_CODES,
  Configs: CONFIG_CODES,
  "Files and manifests": COMMAND_CODES,
  Clusters: CLUSTER_CODES,
  Addresses: ADDRESS_CODES,
  Observations: OBSERVE_CODES,
  "Provider IDs": PROVIDER_ID_CODES,
  Planners: RECONCILE_CODES,
  "The OpenStack client": CLIENT_CODES,
  preview: PREVIEW_CODES,
  convert: CONVERT_CODES,
};

type CodeIn<Table> = Table extends unknown ? keyof Table : never;

/**
 * Every code that a diagnostic has in this release. A later release may add more.
 * [The list of codes](../../../docs/reference/codes.md) explains each.
 *
 * @useDeclaredType
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-template-expression -- with it, the API reference lists the members
export type DiagnosticCode = `${CodeIn<(typeof CODE_TABLES)[keyof typeof CODE_TABLES]>}`;

export const CODES: CodeTable = /* @__PURE__ */ (() =>
  Object.fromEntries(
    Object.values(CODE_TABLES).flatMap((table) => Object.entries<CodeRow>(table)),
  ))();

/**
 * What a diagnostic's code means.
 * @group Reading and checking
 */
export interface CodeDescription extends CodeRow {
  /** The code itself. */
  readonly code: DiagnosticCode;
}

/**
 * What a diagnostic's code means, or `undefined` if no diagnostic has that code.
 *
 * @group Reading and checking
 *
 * @example
 * ```ts
 * import { describeCode } from "cloud-provider-core/config";
 *
 * console.log(describeCode("unknown-option")?.summary);
 * ```
 * ```text
 * An option's name is not known.
 * ```
 */
export function describeCode(code: string): CodeDescription | undefined {
  const row = Object.hasOwn(CODES, code) ? CODES[code] : undefined;
  return row && { code: code as DiagnosticCode, ...row };
}
