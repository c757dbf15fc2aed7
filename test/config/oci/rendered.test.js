import { expect, test } from "vitest";
import { renderAll } from "../openstack/render.js";
import { CLEAN, KEY_BODY, PEM, PRINCIPALS, withAuth, withKey } from "./samples.js";

const NO_BALANCERS = "loadBalancer: { disabled: true }\n";

// prettier-ignore
const INPUTS = [
  "", "apiVersion: v1\nkind: Secret", "[DEFAULT]\ntenancy=a", "auth: none", PRINCIPALS, NO_BALANCERS, `${NO_BALANCERS}useWorkloadIdentity: true`,
  `${PRINCIPALS}loadBalancer:\n  disabled: false`,
  CLEAN.replace(/ {2}user.*\n/, ""), CLEAN.replace(/(user:).*/, '$1 ""'), CLEAN.replace(/ {2}region.*\n/, ""), CLEAN.replace("fingerprint",
    "finger_print"),
  CLEAN.replace("ocid1.user", "ocid1.group"), CLEAN.replace(":ff", ""), CLEAN.replace(/ocid1.compartment.*/, "production"),
  ...[
    "  securityListManagementMode: all", "  securityListManagementMode: Backend", "  subnet2: ocid1.subnet.oc1.phx.eeee", '  disabled: "true"',
    "  disableSecurityListManagement: true", "vcn: ocid1.vcn.oc1.phx.ffff", "---\nvcn: a", "rateLimiter: { rateLimitQPSRead: -1 }",
    "metrics:\n  compartment: c\n  namespace: n", "useInstancePrincipals: true\nuseWorkloadIdentity: true",
  ].map((lines) => CLEAN + lines),
  ...["passphrase: a", "key_passphrase: a", "useInstancePrincipals: true", "compartment: ocid1.tenancy.oc1..a", "regionKey: phx",
    "key_file: a"].map((line) => withAuth(`  ${line}`)),
  ...[
    "~/.oci/key.pem", PEM.replaceAll("\n", " "), PEM.replaceAll("\n", "\\n"), PEM.replaceAll("PRIVATE", "PUBLIC"),
      PEM.replaceAll("PRIVATE", "OPENSSH PRIVATE"),
    PEM.slice(0, 50), btoa(PEM), KEY_BODY, PEM.replace(KEY_BODY, "<snip>"), PEM.replaceAll("PRIVATE", "ENCRYPTED PRIVATE"),
  ].map(withKey),
  withKey(PEM.replaceAll("PRIVATE", "ENCRYPTED PRIVATE")).replace("auth:", "auth:\n  passphrase: a"),
];

test("OCI's diagnostics read as they did", async () => {
  await expect(renderAll("oci", INPUTS)).toMatchFileSnapshot("__snapshots__/diagnostics.txt");
});
