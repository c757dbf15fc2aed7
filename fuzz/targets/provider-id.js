import assert from "node:assert/strict";
import { formatProviderId, isSameMachine, parseProviderId } from "../../dist/providerid/index.js";
import { readCases } from "../../test/support/cases.js";

export const seeds = [
  ...readCases("provider-ids").map(({ text }) => text),
  ...readCases("provider-id-pairs").map(({ a }) => a),
  ...readCases("provider-ids-openstack").map(({ providerId }) => providerId),
];

export const tokens = ["://", "/", ".", "i-", "bm-", "0", "9", "fargate-", "ocid1.", "aws:", "+"];

const LENIENT = ["openstack", "oci", "aws", "vsphere", "alicloud", "cloudstack", "nutanix"];

// Writing an ID can add its scheme, so one near the length limit may no longer fit.
const MAX_REWRITTEN_LENGTH = 1000;

function checkReading(text, provider) {
  const { ok, value, diagnostics } = parseProviderId(text, { provider });
  assert.equal(ok, !diagnostics.some(({ severity }) => severity === "error"));
  for (const { message, hint } of diagnostics) assert.doesNotMatch(message + hint, /\p{Cc}/u);
  if (ok && text.length <= MAX_REWRITTEN_LENGTH) {
    const written = formatProviderId(value);
    assert.equal(parseProviderId(written, { provider }).value.instanceId, value.instanceId);
    if (provider === undefined) {
      assert.deepEqual(parseProviderId(written).value, value);
      assert.ok(isSameMachine(text, written) && isSameMachine(written, text));
    }
  }
  return `${Object.keys(value ?? {}).length}${diagnostics.map(({ code }) => code)}`;
}

export function check(text) {
  assert.equal(isSameMachine(text, text), parseProviderId(text).ok);
  return [undefined, ...LENIENT].map((provider) => checkReading(text, provider)).join();
}
