import { expect, test } from "vitest";
import { observeError } from "../../src/observe/index.js";
import { recorded } from "../support/cases.js";
import { unreadable } from "../support/values.js";

const { status, headers, body, request } = recorded("nova.deleted");
const NOT_FOUND = { statusCode: status, headers, body };
const resource = request.path.split("/").at(-1);

test("Nova's own 404 for the server is an absence, but not a final one", () => {
  expect(observeError(NOT_FOUND, { resource })).toStrictEqual({ state: "absent", about: resource });
});

test.each([{ resource: "another-server" }, { resource: "" }, {}, undefined])(
  "it proves nothing with %j",
  (options) => {
    expect(observeError(NOT_FOUND, options).state).toBe("unknown");
  },
);

test.each([
  [{ statusCode: 404, serviceCode: "NotAuthorizedOrNotFound" }, "auth"],
  [{ code: "ECONNREFUSED" }, "retryable"],
  [undefined, "unknown"],
])("%j is unknown, with a cause of kind %s", (error, kind) => {
  expect(observeError(error, { resource })).toMatchObject({ state: "unknown", cause: { kind } });
});

test("says that the name was left out", () => {
  expect(observeError(NOT_FOUND, {}).cause.reason).toBe("resource-not-named");
});

test("an error that cannot be looked at is unknown", () => {
  expect(observeError(unreadable(), { resource }).state).toBe("unknown");
});

const hetzner = (message) => ({ status: 404, body: { error: { code: "not_found", message } } });
const onGce = (path) =>
  `googleapi: Error 404: The resource 'projects/p/zones/z/${path}' was not found, notFound`;
const onAzure = (path) => ({
  name: "RestError",
  statusCode: 404,
  code: "ResourceNotFound",
  message: `The Resource '${path}' under resource group 'rg' was not found.`,
});
const onEc2 = (name, message) => ({
  name,
  message,
  $fault: "client",
  $metadata: { httpStatusCode: 400 },
});
const onNeutron = (type, message) => ({ status: 404, body: { NeutronError: { type, message } } });

test.each([
  ["web", onGce("instances/web"), onGce("disks/web"), onGce("instanceGroups/web")],
  [
    "web",
    onAzure("Microsoft.Compute/virtualMachines/web"),
    onAzure("Microsoft.Compute/disks/web"),
    onAzure("Microsoft.Network/networkInterfaces/web"),
  ],
  [
    "42",
    hetzner("server not found"),
    hetzner("network not found"),
    hetzner("volume with ID '42' not found"),
  ],
  [
    "i-0a",
    onEc2("InvalidInstanceID.NotFound", "The instance ID 'i-0a' does not exist"),
    onEc2("InvalidVolume.NotFound", "The volume 'i-0a' does not exist."),
  ],
  [resource, NOT_FOUND, onNeutron("PortNotFound", `Port ${resource} could not be found.`)],
])("of the things called %s, only a missing machine is absent (%#)", (name, machine, ...others) => {
  expect(observeError(machine, { resource: name }).state).toBe("absent");
  for (const error of others) {
    const seen = observeError(error, { resource: name });
    expect(seen).toMatchObject({ state: "unknown", about: name, cause: { reason: "other-kind" } });
  }
});

test("a missing Kubernetes object is absent, so that an operator can create it", () => {
  const message = 'storageclasses.storage.k8s.io "fast" not found';
  const body = { kind: "Status", status: "Failure", reason: "NotFound", code: 404, message };
  expect(observeError({ code: 404, body }, { resource: "fast" }).state).toBe("absent");
});

test.each(["hrobot://2", "hcloud://bm-2", "bm-2"])(
  "Hetzner Cloud's 404 proves nothing of the Robot server %s",
  (id) => {
    for (const message of [
      "server not found",
      "server with ID '2' not found",
      "server with ID 'bm-2' not found",
    ]) {
      expect(observeError(hetzner(message), { resource: id }).state).toBe("unknown");
    }
  },
);

test("Hetzner Cloud's 404 for a bare number is about the Cloud server, not the Robot server, of that number", () => {
  expect(observeError(hetzner("server not found"), { resource: "2" })).toEqual({
    state: "absent",
    about: "hcloud://2",
  });
});
