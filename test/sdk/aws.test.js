import { expect, test } from "vitest";
import { endsDeleted, testCloud } from "./contract.js";
import { awsLookups } from "./lookups/aws.ts";
import { loopback } from "./loopback.js";

const XML = { "content-type": "text/xml;charset=UTF-8" };
const ids = {
  running: "i-0aaaaaaaaaaaaaaa1",
  stopped: "i-0aaaaaaaaaaaaaaa2",
  terminated: "i-0aaaaaaaaaaaaaaa3",
  missing: "i-0aaaaaaaaaaaaaaa4",
};
const stateOf = (id) => ["running", "stopped", "terminated"].find((state) => ids[state] === id);

const nic = (index, ip) => `<item><status>in-use</status>
  <attachment><deviceIndex>${index}</deviceIndex></attachment><privateIpAddress>${ip}</privateIpAddress>
  <privateIpAddressesSet><item><privateIpAddress>${ip}</privateIpAddress></item></privateIpAddressesSet></item>`;

const reservation = (id) => `<item><instancesSet><item>
  <instanceId>${id}</instanceId><instanceType>m6i.large</instanceType>
  <instanceState><name>${stateOf(id)}</name></instanceState>
  <placement><availabilityZone>eu-west-1a</availabilityZone></placement>
  <privateDnsName>ip-10-0-0-5.eu-west-1.compute.internal</privateDnsName><dnsName/>
  <ipAddress>203.0.113.9</ipAddress>
  <networkInterfaceSet>${nic(1, "10.0.1.7")}${nic(0, "10.0.0.5")}</networkInterfaceSet>
  </item></instancesSet></item>`;

const page = (found, rest = "") => [
  200,
  `<DescribeInstancesResponse xmlns="http://ec2.amazonaws.com/doc/2016-11-15/"><requestId>1</requestId>
  <reservationSet>${found.map(reservation).join("")}</reservationSet>${rest}</DescribeInstancesResponse>`,
  XML,
];

const failure = (status, code, message) => [
  status,
  `<Response><Errors><Error><Code>${code}</Code><Message>${message}</Message></Error></Errors><RequestID>1</RequestID></Response>`,
  XML,
];

function healthy(_, body) {
  const form = new URLSearchParams(body);
  const filtered = form.get("Filter.1.Value.1");
  if (filtered) {
    // EC2 may send an empty page before the one with the match.
    if (!form.has("NextToken")) return page([], "<nextToken>2</nextToken>");
    return page([filtered].filter(stateOf));
  }
  const asked = [...form].filter(([key]) => key.startsWith("InstanceId.")).map(([, id]) => id);
  const unknown = asked.find((id) => !stateOf(id));
  if (!unknown) return page(asked);
  return failure(400, "InvalidInstanceID.NotFound", `The instance ID '${unknown}' does not exist`);
}

const server = await loopback();
const lookups = awsLookups(server.url);

testCloud({
  server,
  lookups,
  healthy,
  ids,
  provesAbsence: ["get", "list"],
  running: {
    providerId: `aws:///eu-west-1a/${ids.running}`,
    instanceType: "m6i.large",
    zone: "eu-west-1a",
    region: "eu-west-1",
    addresses: [
      { type: "InternalIP", address: "10.0.0.5" },
      { type: "InternalIP", address: "10.0.1.7" },
      { type: "ExternalIP", address: "203.0.113.9" },
      { type: "InternalDNS", address: "ip-10-0-0-5.eu-west-1.compute.internal" },
      { type: "Hostname", address: "ip-10-0-0-5.eu-west-1.compute.internal" },
    ],
  },
  refusals: [
    [
      "a wrong key",
      "auth",
      failure(401, "AuthFailure", "AWS was not able to validate the provided access credentials"),
    ],
    [
      "a denied call",
      "auth",
      failure(403, "UnauthorizedOperation", "You are not authorized to perform this operation."),
    ],
    [
      "a throttled call",
      "retryable",
      failure(503, "RequestLimitExceeded", "Request limit exceeded."),
    ],
    [
      "a server's fault",
      "retryable",
      failure(500, "InternalError", "An internal error has occurred"),
    ],
  ],
});

test("a terminated instance is a final absence", async () => {
  const seen = await lookups.get(ids.terminated);
  expect([seen, endsDeleted(seen)]).toMatchObject([{ state: "absent", final: true }, true]);
});

test("one unknown ID fails a batch, and makes no other absent", async () => {
  const seen = await lookups.batch([ids.running, ids.missing]);
  expect(seen.get(ids.running)).toMatchObject({
    state: "unknown",
    cause: { reason: "batch-not-found" },
  });
});
