import { expect, test } from "vitest";
import { classifyError } from "../../../src/errors/index.js";
import { examples, SERVER_GONE_TEXT } from "../support.js";

const NODE_IP =
  `error syncing 'a': provided node ip for node "a" is not valid: ` +
  `failed to get node address from cloud provider that matches ip: 10.0.0.9, requeuing`;
const NO_SERVER =
  "error syncing 'a': failed to get instance metadata for node a: failed to find object, requeuing";
const BAD_KEY = `could not init cloud provider: can't store data at section "Global", variable "a"`;

examples({
  "node-ip-not-listed": [NODE_IP, "failed to find kubelet node IP from cloud provider"],
  "node-name-unmatched": [
    NO_SERVER,
    "failed to get instance ID from cloud provider: instance not found",
  ],
  "node-deleted": [
    "deleting node since it is no longer present in cloud provider: a",
    "Deleting node a because it does not exist in the cloud provider",
  ],
  "config-not-parsed": [
    BAD_KEY,
    "1:1: illegal character U+FEFF",
    "could not init cloud provider: 3:9: expected '='",
    "failed to parse cloud config: yaml: line 3: could not find expected ':'",
    "failed to read OpenStack cloud provider config file: odd",
  ],
  "bad-configuration": [
    "providerID cannot be empty",
    'unknown cloud provider "a"',
    "failed to read cloud config: open /a: no such file or directory",
  ],
  "multi-attach": [
    'Multi-Attach error for volume "a" Volume is already exclusively attached to one node and can\'t be attached to another',
  ],
  busy: ["CSINode a does not contain driver b"],
  "not-found": [`failed to get instance metadata for node a: ${SERVER_GONE_TEXT}`],
});

test.each([
  [NODE_IP, /--node-ip.*cloud-provider-core addresses/],
  [NO_SERVER, /Node's name/],
  [BAD_KEY, /cloud-provider-core check/],
  ["invalid providerID", /cloud-provider-core provider-id/],
])("the hint for %j names the cure", (text, hint) => {
  expect(classifyError(text).hint).toMatch(hint);
});
