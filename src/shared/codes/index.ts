import type { AddressCode } from "./addresses.js";
import type { ClientCode } from "./client.js";
import type { ConfigCode } from "./config.js";
import type { ObserveCode } from "./observe.js";
import type { ProviderIdCode } from "./providerid.js";
import type { ReconcileCode } from "./reconcile.js";

/**
 * Every code that the library gives in this release. A later release may add more. Use it to have
 * the compiler catch a slip: `diagnostic.code === ("unknown-key" satisfies DiagnosticCode)`.
 *
 * @useDeclaredType
 */
export type DiagnosticCode =
  ConfigCode | AddressCode | ProviderIdCode | ObserveCode | ReconcileCode | ClientCode;
