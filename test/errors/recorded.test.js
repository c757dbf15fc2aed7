import { expect, test } from "vitest";
import { classifyError, classifyResponse } from "../../src/errors/index.js";
import { readCases, recorded } from "../support/cases.js";
import { gophercloud } from "./support.js";

const LIVE_SERVER = "09ec49da-343d-41ed-ad3f-d2dad9bc8e1a";
const SERVICES = ["keystone", "nova", "neutron", "cinder", "glance", "placement"];
const ids = (service, names) => names.split(" ").map((name) => `${service}.${name}`);

// Model-labelled. Another project's server gets the very answer that a deleted one does.
const LABELS = {
  "not-found": [
    ...ids(
      "nova",
      "deleted deleted-os-interface deleted-as-admin never-existed never-existed-os-interface",
    ),
    ...ids(
      "nova",
      "never-existed-actions never-existed-as-admin other-project other-project-os-interface other-project-actions",
    ),
    ...ids(
      "neutron",
      "other-project-port port-not-found network-not-found create-port-network-not-found",
    ),
    "cinder.volume-not-found",
  ],
  "name-used-as-id": ["nova.name-as-id"],
  "dependency-not-found": ["nova.flavor-not-found"],
  "wrong-endpoint": [
    ...ids("keystone", "versions missing-v3 doubled-v3 v2 server-path server-path-endpoint"),
    ...ids(
      "nova",
      "wrong-path wrong-version no-version doubled-version wrong-prefix wrong-project-prefix",
    ),
    ...ids("nova", "project-name-prefix region-in-id empty-id removed-by-microversion"),
    ...ids("neutron", "server-path server-path-endpoint server-path-versioned missing-extension"),
    ...ids("cinder", "versions server-path server-path-endpoint"),
    "glance.versions",
  ],
  unauthenticated: [
    ...ids(
      "keystone",
      "wrong-password unknown-user wrong-domain no-role unknown-project disabled-user",
    ),
    ...ids("keystone", "appcred-wrong-secret appcred-with-scope trust-unknown"),
    ...ids("nova", "access-rule-denied disabled-user"),
    ...SERVICES.flatMap((service) =>
      ids(service, "token-expired token-revoked token-garbage token-missing"),
    ),
  ],
  "login-failed": ids("keystone", "appcred-unknown validate-expired"),
  forbidden: [
    ...ids("nova", "deleted-list-status other-project-list-all"),
    ...["keystone", "nova", "neutron", "cinder", "placement"].map((service) => `${service}.policy`),
  ],
  "invalid-request": [
    "keystone.missing-domain",
    "neutron.unknown-filter",
    ...ids("nova", "servers-name-bad-regex bad-marker microversion-malformed"),
  ],
  unsupported: ["nova.microversion-too-new", "cinder.microversion-too-new"],
  busy: ["nova.state-conflict"],
  conflict: ["neutron.revision-conflict"],
  "in-use": ids("neutron", "ip-in-use network-in-use subport-in-use"),
  "addresses-exhausted": ["neutron.addresses-exhausted"],
  "quota-exceeded": [
    "neutron.over-quota",
    "nova.over-quota",
    ...ids("cinder", "over-quota-gigabytes over-quota-volumes"),
  ],
  unavailable: ["nova.keystone-down", "neutron.keystone-down", "cinder.keystone-down"],
  "server-error": [
    ...ids("nova", "unscoped-token neutron-down neutron-down-os-interface neutron-down-list"),
    ...ids("nova", "cell-down cell-down-os-interface cell-down-list-all-2.69"),
  ],
};
const rows = Object.entries(LABELS).flatMap(([reason, list]) => list.map((id) => [id, reason]));

function responseOf(id) {
  const { status, headers, body } = recorded(id);
  return { status, headers, body };
}

test("every recorded failure has a label", () => {
  const failures = readCases("openstack-responses").filter(({ status }) => status >= 300);
  expect(rows.map(([id]) => id).sort()).toEqual(failures.map(({ id }) => id).sort());
});

test.each(rows)("%s is %s, parsed or as text", (id, reason) => {
  const response = responseOf(id);
  const { status, body } = response;
  const text = typeof body === "string" ? body : JSON.stringify(body);
  expect(classifyResponse(response)).toMatchObject({ reason, status });
  expect(classifyResponse({ ...response, body: text }).reason).toBe(reason);
});

test.each(rows)("%s does not make a live server absent", (id, reason) => {
  expect(classifyResponse(responseOf(id), { resource: LIVE_SERVER }).reason).toBe(
    reason.match(/^(not-found|name-used-as-id)$/) ? "other-resource" : reason,
  );
});

test.each(rows)(
  "%s keeps its label once the request is known, unless that was a create",
  (id, label) => {
    const { request, status, body } = recorded(id);
    const reason = id === "neutron.create-port-network-not-found" ? "dependency-not-found" : label;
    const printed = gophercloud(
      status,
      body,
      `${request.method} https://cloud.test${request.path}`,
    );
    expect(
      classifyResponse({ status, body, method: request.method, url: request.path }).reason,
    ).toBe(reason);
    expect(classifyError(printed).reason).toBe(reason);
  },
);

test.each([...LABELS["not-found"], "nova.flavor-not-found"])(
  "%s is absent for exactly what it names",
  (id) => {
    const response = responseOf(id);
    const [, resource] = /"message":"\w+ (\S+)/.exec(JSON.stringify(response.body));
    expect(classifyResponse(response, { resource }).kind).toBe("absent");
    for (const part of [
      resource.slice(1),
      resource.slice(0, -1),
      resource.split("-")[0],
      `${resource}0`,
    ]) {
      expect(classifyResponse(response, { resource: part }).kind).not.toBe("absent");
    }
  },
);
