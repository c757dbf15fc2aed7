import { expect, test } from "vitest";
import { endsDeleted, testCloud } from "./contract.js";
import { ociLookups } from "./lookups/oci.ts";
import { loopback } from "./loopback.js";

const ids = {
  running: "ocid1.instance.oc1.iad.aaa1",
  stopped: "ocid1.instance.oc1.iad.aaa2",
  terminated: "ocid1.instance.oc1.iad.aaa3",
  missing: "ocid1.instance.oc1.iad.aaa4",
};

const instances = ["stopped", "terminated", "running"].map((state) => ({
  id: ids[state],
  lifecycleState: state.toUpperCase(),
  shape: "VM.Standard.E4.Flex",
  availabilityDomain: "Uocm:US-ASHBURN-AD-1",
  region: "iad",
}));
const vnic = {
  id: "ocid1.vnic.oc1.iad.bbb",
  isPrimary: true,
  privateIp: "10.0.0.5",
  publicIp: "203.0.113.9",
};

const failure = (status, code, message) => [status, { code, message }, { "opc-request-id": "1" }];

function healthy({ pathname, searchParams }) {
  const last = pathname.split("/").at(-1);
  if (last === "vnicAttachments") return [200, [{ vnicId: vnic.id }]];
  if (last === "instances") {
    if (searchParams.has("page")) return [200, instances.slice(1)];
    return [200, instances.slice(0, 1), { "opc-next-page": "2" }];
  }
  const found = [...instances, vnic].find(({ id }) => id === last);
  if (found) return [200, found];
  return failure(
    404,
    "NotAuthorizedOrNotFound",
    "Authorization failed or requested resource not found.",
  );
}

const server = await loopback();
const lookups = ociLookups(server.url);

testCloud({
  server,
  lookups,
  healthy,
  ids,
  provesAbsence: ["list"],
  running: {
    providerId: `oci://${ids.running}`,
    instanceType: "VM.Standard.E4.Flex",
    zone: "US-ASHBURN-AD-1",
    addresses: [
      { type: "InternalIP", address: "10.0.0.5" },
      { type: "ExternalIP", address: "203.0.113.9" },
    ],
  },
  refusals: [
    [
      "a wrong key",
      "auth",
      failure(401, "NotAuthenticated", "The required information was not provided."),
    ],
    [
      "a throttled call",
      "retryable",
      failure(429, "TooManyRequests", "Too many requests for the user"),
    ],
    [
      "a server's fault",
      "retryable",
      failure(500, "InternalServerError", "An internal server error occurred."),
    ],
  ],
});

test.each(["get", "list"])(
  "a denied %s, which OCI answers with 404, deletes no Node",
  async (way) => {
    server.answer = () => healthy(new URL("/instances/hidden", server.url));
    const seen = await lookups[way](ids.running);
    expect([seen.state, endsDeleted(seen)]).toEqual(["unknown", false]);
  },
);

test("a terminated instance is a final absence", async () => {
  const seen = await lookups.get(ids.terminated);
  expect([seen, endsDeleted(seen)]).toMatchObject([{ state: "absent", final: true }, true]);
});
