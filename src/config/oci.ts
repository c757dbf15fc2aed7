/** The function that reads OCI's config and no other. It bundles no other cloud's rules. */
import type { Result } from "../shared/result.js";
import { identifyFile } from "./detect.js";
import { OCI } from "./providers/oci/index.js";
import type { OciConfig } from "./providers/oci/types.js";

/**
 * Reads OCI's cloud-provider.yaml as its controller manager does, and checks it: an error is
 * something that stops the controller or its login, and a warning something that it lets pass.
 * The private key and the passphrases come back as {@link Secret}s.
 *
 * @group OCI
 * @example
 * ```ts
 * import { parseOciConfig } from "cloud-provider-core/config";
 *
 * const { ok, diagnostics } = parseOciConfig(`useInstancePrincipals: true
 * compartment: ocid1.compartment.oc1..aaaa
 * loadbalancer:
 *   disabled: true
 * `);
 * for (const { line, code, hint } of diagnostics) console.log(ok, line, code, hint);
 * ```
 * ```text
 * true 3 oci-unknown-key Did you mean loadBalancer?
 * ```
 */
export function parseOciConfig(text: string): Result<OciConfig> {
  return OCI.parse([{ text }], undefined, identifyFile);
}
