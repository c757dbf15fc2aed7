import {
  examples,
  facts,
  gophercloud,
  ID,
  neutronBody,
  novaBody,
  reply,
  SERVER_GONE_TEXT,
} from "../support.js";

const nova = (message) => reply(404, novaBody(message));
const fault = (name, code, message) => reply(code, { [name]: { code, message } });
const neutron = (status, type, message = "No.") => reply(status, neutronBody(type, message));
const octavia = (status, faultstring) => reply(status, { faultcode: "Client", faultstring });
const keystone = (code, message) => reply(code, { error: { code, message, title: "Title" } });
const v1 = (words, body) =>
  `${words}: [GET https://nova.test/v2.1/servers/${ID}], error message: ${body}`;

examples({
  "not-found": [
    ...["Instance", "Volume", "Snapshot", "Backup", "Share"].map((kind) =>
      nova(`${kind} ${ID} could not be found.`),
    ),
    nova(`Instance ${ID.toUpperCase()} could not be found.`),
    ...[
      "Port",
      "Network",
      "Subnet",
      "Router",
      "FloatingIP",
      "SecurityGroup",
      "SecurityGroupRule",
      "Trunk",
    ].map((kind) => neutron(404, `${kind}NotFound`)),
    ...[
      "Load Balancer",
      "LoadBalancer",
      "Listener",
      "Pool",
      "Member",
      "Health Monitor",
      "HealthMonitor",
      "L7Policy",
    ].map((kind) => octavia(404, `${kind} ${ID} not found.`)),
    SERVER_GONE_TEXT,
    SERVER_GONE_TEXT.replace("instead: ", "instead\n"),
    SERVER_GONE_TEXT.replace("[200 203]", "[]"),
    `Successfully re-authenticated, but got error executing request: ${SERVER_GONE_TEXT}`,
    v1("Resource not found", JSON.stringify(novaBody())),
    novaBody(),
    JSON.stringify(novaBody(), undefined, 2),
    SERVER_GONE_TEXT.replace("instead: ", "instead:"),
  ],
  "unproven-not-found": [
    "Resource not found",
    "Unable to find server with name web",
    "failed to find object",
    gophercloud(404, ""),
    SERVER_GONE_TEXT.slice(0, -10),
  ],
  "name-used-as-id": [
    nova("Instance web-1 could not be found."),
    nova(`Instance x${ID} could not be found.`),
    nova(`Instance ${"a".repeat(37)} could not be found.`),
    nova("Instance abc could not be found."),
    neutron(404, "NetworkNotFound", "Network public could not be found."),
    neutron(404, "PortNotFound", "Port undefined could not be found."),
    octavia(404, "Load Balancer web not found."),
  ],
  "dependency-not-found": [
    nova(`Flavor ${ID} could not be found.`),
    nova(`Image ${ID} could not be found.`),
    nova(`Volume type ${ID} could not be found.`),
    nova(`Console of instance ${ID} could not be found.`),
    neutron(404, "ExternalGatewayForFloatingIPNotFound"),
    neutron(404, "RouterInterfaceNotFound"),
    neutron(400, "NetworkNotFound"),
    SERVER_GONE_TEXT.replace("instead: ", "instead:").replace("GET", "POST"),
  ],
  "wrong-endpoint": [
    nova("The resource could not be found."),
    neutron(404, "HTTPNotFound", "The resource could not be found."),
    neutron(404, "PortNotFoundOnNetwork"),
    octavia(404, "Not Found"),
    octavia(404, `Provider of pool ${ID} not found.`),
    keystone(404, `Instance ${ID} could not be found.`),
    keystone(404, "The driver could not find user: x."),
    fault("badRequest", 400, "Malformed request URL: URL's project_id 'a' doesn't match"),
    v1("Resource not found", "<html><body>Gone fishing</body></html>"),
    gophercloud(404, "404 page not found\n"),
    gophercloud(404, "default backend - 404"),
    gophercloud(404, { message: "no Route matched with those values" }),
    "No suitable endpoint could be found in the service catalog.",
  ],
  "login-failed": [
    ...["Application Credential", "project", "user", "domain", "trust", "token"].map((kind) =>
      keystone(404, `Could not find ${kind}: 0a1b.`),
    ),
    keystone(404, "Failed to validate token"),
    "Unable to re-authenticate: Resource not found",
  ],
  unauthenticated: [
    'failed to find subnet "a": Successfully re-authenticated, but got error executing request: Authentication failed',
    keystone(401, "Could not find user: x."),
  ],
  forbidden: [
    "Request forbidden",
    v1("Request forbidden", "no"),
    fault(
      "forbidden",
      403,
      "Policy doesn't allow os_compute_api:os-quota-sets:show to be performed.",
    ),
  ],
  "credentials-missing": ["You must provide a password to authenticate"],
  throttled: [
    fault("overLimit", 413, "This request was rate-limited."),
    "Too many requests have been sent in a given amount of time. Pause requests, wait up to one minute, and try again.",
  ],
  "quota-exceeded": [
    fault("forbidden", 403, "Maximum number of ports exceeded"),
    fault(
      "overLimit",
      413,
      "SnapshotLimitExceeded: Maximum number of snapshots allowed (10) exceeded",
    ),
    neutron(409, "OverQuota"),
    octavia(403, "Quota has been met for resources: Pool"),
  ],
  "addresses-exhausted": [
    neutron(409, "IpAddressGenerationFailure"),
    neutron(400, "ExternalIpAddressExhausted"),
  ],
  "already-exists": [
    neutron(409, "SecurityGroupRuleExists"),
    octavia(409, "Another Listener on this Load Balancer is already using protocol_port 80"),
    octavia(409, "Duplicate member with the same address"),
    octavia(409, "This pool already has a health monitor"),
  ],
  "in-use": [neutron(409, "SecurityGroupInUse"), neutron(409, "IpAddressAlreadyAllocated")],
  busy: [
    "load balancer is not ACTIVE, current provisioning status: PENDING_UPDATE",
    octavia(409, `Load Balancer ${ID} is immutable and cannot be updated.`),
    octavia(409, `Invalid state PENDING_UPDATE of loadbalancer resource ${ID}`),
    fault(
      "conflictingRequest",
      409,
      `Cannot 'attach_volume' instance ${ID} while it is in vm_state building`,
    ),
    fault("badRequest", 400, "Invalid volume: Volume status must be available or error"),
  ],
  conflict: [octavia(409, "Changed by another request")],
  "invalid-request": [
    v1("Bad request with", "no"),
    octavia(400, `Pool ${ID} not found.`),

    fault("badRequest", 400, `Instance ${ID} could not be found.`),
    fault("badRequest", 400, "Maximum number of characters is 255"),
    "Invalid request due to incorrect syntax or missing required parameters.",
    "Missing input for argument [Name]",
    "Invalid input provided for argument [Size]: [0]",
  ],
  "server-error": [
    fault("computeFault", 500, `Instance ${ID} could not be found.`),
    octavia(500, "Invalid state"),
    "Internal Server Error",
  ],
  unavailable: [
    gophercloud(502, novaBody()),
    "The service is currently unable to handle the request due to a temporary overloading or maintenance.",
  ],
  "no-capacity": ["server is in ERROR: No valid host was found."],
  timeout: ["A time out occurred", "The server timed out waiting for the request"],
  "invalid-response": ["flavor original_name/id not found"],
  "bad-configuration": [
    "Found 12 servers matching web",
    "multiple results where only one expected",
  ],
});

facts([
  [SERVER_GONE_TEXT, { provider: "openstack", status: 404, code: "itemNotFound" }],
  [v1("Request forbidden", "no"), { provider: "openstack", status: 403 }],
  [gophercloud(503, ""), { provider: "openstack", status: 503 }],
  [gophercloud(503, "<html>down</html>"), { provider: "openstack", status: 503 }],
  [neutron(409, "OverQuota"), { provider: "openstack", status: 409, code: "OverQuota" }],
  [keystone(401, "No.").body, { provider: "openstack", status: 401 }],
  ...["badRequest", "forbidden", "conflictingRequest", "overLimit", "computeFault"].map((code) => [
    fault(code, 400, "No.").body,
    { provider: "openstack", status: 400, code },
  ]),
  ["A time out occurred", { provider: "openstack" }],
]);

// Most of Nova's and Neutron's conflicts last.
examples({
  blocked: [
    fault("conflictingRequest", 409, "The address is not associated with it."),
    fault("conflictingRequest", 409, `Instance ${ID} is locked`),
    fault("conflictingRequest", 409, `Cannot 'start' instance ${ID} while it is in vm_state error`),
    neutron(409, "GatewayConflictWithAllocationPools"),
  ],
  "invalid-request": [fault("conflictingRequest", 409, "More than one possible network found.")],
  conflict: [neutron(409, "PlacementAllocationGenerationConflict")],
  busy: [neutron(409, "FirewallGroupInPendingState")],
});
