import { describe, expect, test } from "vitest";
import { classifyError, classifyResponse } from "../../src/errors/index.js";
import {
  examples,
  gophercloud,
  ID,
  neutronBody,
  NODE_GONE_TEXT,
  novaBody,
  OTHER_ID,
  reasonOf,
  reply,
  SERVER_GONE_TEXT,
  serverGone,
  statusBody,
  wrapped,
} from "./support.js";

/** A real absence inside each remark, as a cause and as text. */
const inside = (...remarks) =>
  remarks.flatMap((remark) => [wrapped(remark, serverGone()), `${remark}: ${SERVER_GONE_TEXT}`]);
const portGone = () => reply(404, neutronBody("PortNotFound", `Port ${ID} could not be found.`));

describe("what the caller was doing", () => {
  examples({
    "login-failed": [
      ...inside(
        "auth",
        "authentication err",
        "while authenticating",
        "cannot reauthenticate",
        "cannot re-authenticate",
        "login",
        "cannot log in",
        "while logging in",
        "cannot sign in",
        "reading credentials",
        "reading a credential",
        "cannot get token",
        "sts.GetSessionToken",
        "AssumeRoleWithWebIdentity",
      ),
      Object.assign(wrapped("failed", serverGone()), { name: "AuthenticationError" }),
      { ...serverGone(), url: "/v3/auth/tokens" },
      { ...serverGone(), url: "/oauth2/token/?a=b" },
      { ...serverGone(), url: "/login" },
      "token not found",
      gophercloud(404, "", "POST https://keystone.test/v3/auth/tokens"),
    ],
    "dependency-not-found": [
      ...inside(
        "failed to create port",
        "error creating it",
        "creation failed",
        "cannot recreate it",
        "CreateVolume failed",
        "hcloud/servers.Create",
        "Client#CreateOrUpdate",
        "failed to provision volume",
        "LaunchInstance",
        "RunInstances",
        "instances.insert",
        "CopySnapshot",
        "cannot clone it",
        "restoring it",
        "failed to allocate an address",
        "failed to boot it",
      ),
      `level=error err=${JSON.stringify(NODE_GONE_TEXT)} msg="cannot create it"`,
      `E0102 03:04:05.000006 1 a.go:1] "Cannot create it" err=${JSON.stringify(NODE_GONE_TEXT)}`,
      JSON.stringify({ error: NODE_GONE_TEXT, msg: "cannot create it" }),
      `cannot create it {"error": ${JSON.stringify(NODE_GONE_TEXT)}}`,
      wrapped("cannot create it", new AggregateError([serverGone()])),
      "cannot create it: image not found",
    ],
    "not-found": [
      ...inside(
        "could not check",
        "cannot delete the load balancer",
        "Elastic Load Balancing v2",
        "error tagging it",
        "re-authenticated",
        "it was created long ago",
        'server "create"',
        "server 'login'",
        "server create-1",
        "server my-token",
        "token.go:12]",
        "GET https://a.test/create",
        "name=config",
      ),
      { ...serverGone(), url: `/tokens/${ID}` },
      { ...serverGone(), url: `/${ID}/mytokens` },
      { ...serverGone(), url: `/${ID}/tokens-old` },
    ],
  });
});

describe("work that only casts doubt", () => {
  test.each([
    "cannot add it",
    "adding a member",
    "failed to ensure load balancer",
    "ensuring it",
    "EnsureLoadBalancer",
    "reading config",
    "loading the configuration",
    "configuring it",
    "cannot configure it",
    "bad cloud-config",
    "bad kubeconfig",
    "reading cloud.conf",
    "could not init it",
    "not initialized",
    "initialising",
    "MountVolume.SetUp failed",
    "cannot set up the client",
    "SetSubnets",
    "ModifyInstanceAttribute",
    "failed calling webhook",
  ])("%j needed a missing port, but may be about a missing server", (remark) => {
    expect(reasonOf(wrapped(remark, portGone()))).toBe("dependency-not-found");
    expect(reasonOf(wrapped(remark, portGone()), ID)).toBe("unproven-not-found");
    for (const error of inside(remark)) expect(reasonOf(error)).toBe("unproven-not-found");
  });

  test.each([
    "failed to load node",
    "error loading disk",
    "error associating the address",
    "cannot associate it",
    "cannot register it",
    "error assigning it",
  ])("%j casts none on the very thing that was asked for", (remark) => {
    for (const error of inside(remark)) {
      expect(reasonOf(error, ID)).toBe("not-found");
      expect(reasonOf(error)).toBe("unproven-not-found");
    }
  });
});

describe("what the request addressed", () => {
  const asked = (method, url) => ({ ...serverGone(), method, url });
  examples({
    "not-found": [
      asked("GET", `/servers/${ID}`),
      asked("DELETE", `https://nova.test/servers/${ID}?force=1`),
      asked("GET", `/servers/${ID}#top`),
      asked("GET", `/servers/${ID}/os-interface`),
      asked("POST", `/servers/${ID}/action`),
      asked("GET", undefined),
      asked("GET", `/${"1".repeat(60_000)}/${ID}`),
    ],
    "dependency-not-found": [
      asked("POST", "/servers"),
      asked("post", undefined),
      asked("POST", `/servers/${ID}/os-interface`),
      asked("POST", `/servers/${OTHER_ID}/action`),
      asked("GET", `/servers/${OTHER_ID}`),
      asked("GET", `/servers/x${ID}`),
      asked("GET", `/ports?device=/${ID}`),
      asked("GET", `https://${ID}/servers`),
      asked("GET", new URL("https://nova.test/servers")),
      ...["config", "options", "request"].flatMap((key) => [
        { ...serverGone(), [key]: { method: "POST" } },
        { ...serverGone(), [key]: { url: "/servers" } },
      ]),
      { ...serverGone(), request: { path: "/servers" } },
      gophercloud(404, novaBody(), "POST https://nova.test/v2.1/servers"),
      gophercloud(404, novaBody(), `GET https://nova.test/v2.1/servers/${OTHER_ID}`),
    ],
  });

  test("an answer that names nothing is about what the URL names", () => {
    const error = (url) =>
      reply(404, { error: { code: "not_found", message: "server not found" } }, { url });
    expect(reasonOf(error("/v1/servers/42"), "42")).toBe("not-found");
    expect(reasonOf(error("/v1/servers/421"), "42")).toBe("other-resource");
    expect(reasonOf(error("/v1/servers/42/actions/7"), "42")).toBe("other-resource");
    expect(reasonOf(error("/v1/servers/42/via/http://host7"), "42")).toBe("other-resource");
    expect(reasonOf(error("/v1/servers/web"), "web")).toBe("name-used-as-id");
    expect(reasonOf(error("/v1/servers/db"), "web")).toBe("dependency-not-found");
    expect(reasonOf(error("/v1/servers/7"))).toBe("not-found");
    expect(reasonOf(error("https://api2.test/v1/servers"))).toBe("dependency-not-found");
  });
});

describe("a lookup of a machine", () => {
  const LOOKUPS = [
    "error checking if node web exists",
    "error checking if instance exists",
    "error checking if node web is shutdown",
    "hcloud/instancesv2.InstanceExists",
    "InstanceShutdownByProviderID",
    "InstanceMetadata",
    "NodeAddresses",
    "reading node addresses",
    "failed to get server",
    "getting the instance",
    "GetInstance",
    "cannot fetch droplet",
    "finding vm",
    "lookup of server",
    "looking up server",
  ];

  test.each(LOOKUPS)("%s proves nothing by a missing port, unless that was asked for", (remark) => {
    expect(reasonOf(wrapped(remark, portGone()))).toBe("unproven-not-found");
    expect(reasonOf(wrapped(remark, portGone()), ID)).toBe("not-found");
    expect(reasonOf(wrapped(remark, serverGone()))).toBe("not-found");
  });

  const lookup = (text) => `error checking if node web exists: ${text}`;
  examples({
    "not-found": [
      wrapped("failed to get port", portGone()),
      ...[
        "server not found (not_found)",
        "InvalidInstanceID.NotFound: The instance ID 'i-1' does not exist",
        "rpc error: code = NotFound desc = [Publish] Instance i-1 not found",
        "googleapi: Error 404: The resource 'projects/p/zones/z/instances/web' was not found, notFound",
        `Code="ResourceNotFound" Message="The Resource 'Microsoft.Compute/virtualMachines/web' was not found."`,
        'Code="NotFound" Message="The entity was not found."',
        "GET https://do.test/v2/droplets/1: 404 The resource you were accessing could not be found.",
        "ServerFaultCode: The object 'vim.VirtualMachine:vm-1' has already been deleted",
      ].map(lookup),
    ],
    "dependency-not-found": [lookup('secrets "instance" not found')],
    "unproven-not-found": [
      NODE_GONE_TEXT,
      "ServerFaultCode: The object has already been deleted",
      "volume not found (not_found)",
      "InvalidVolume.NotFound: The volume of the instance does not exist",
      "GET https://do.test/v2/vpcs/1: 404 The resource you were accessing could not be found.",
      `Code="ResourceNotFound" Message="The Resource 'Microsoft.Compute/virtualMachines/web/extensions/x' was not found."`,
      "googleapi: Error 404: The resource 'projects/p/zones/z/disks/web' was not found, notFound",
    ].map(lookup),
  });
});

describe("what is fetched for the sake of other work", () => {
  const SUPPLIES = ["secrets", "configmaps", "serviceaccounts"].map(
    (kind) => `${kind} "ca" not found`,
  );

  test.each([
    "failed to build the client",
    "unable to start",
    "could not connect",
    "cannot connect",
    "error reading the bundle",
    "NewProviderClient failed",
  ])("is not what %j is about, unless it was asked for", (remark) => {
    for (const answer of SUPPLIES) {
      expect(reasonOf(`${remark}: ${answer}`)).toBe("dependency-not-found");
      expect(reasonOf(`${remark}: ${answer}`, "ca")).toBe("not-found");
    }
    expect(reasonOf(`${remark}: ${NODE_GONE_TEXT}`)).toBe("not-found");
  });

  test("is only of those very kinds", () => {
    const answer = statusBody(404, "NotFound", 'sealedsecrets "ca" not found');
    expect(reasonOf(wrapped("failed to get it", answer))).toBe("not-found");
  });

  test.each(SUPPLIES)("is absent when it stands alone: %s", (answer) => {
    const message = "Request failed with status code 404";
    expect(reasonOf(answer)).toBe("not-found");
    expect(reasonOf(reply(404, statusBody(404, "NotFound", answer), { message }))).toBe(
      "not-found",
    );
  });
});

describe("what only some clouds need", () => {
  const ec2 = (message) => ({ name: "InvalidVolume.NotFound", $fault: "client", message });
  const volumeGone = ec2("The volume 'vol-0a' does not exist.");

  test("EC2 may not know a new object yet, and posts every request", () => {
    expect(reasonOf(wrapped("error tagging it", volumeGone))).toBe("not-yet-visible");
    expect(reasonOf({ ...volumeGone, method: "POST", url: "/" })).toBe("not-found");
  });

  test("EC2 lists every missing ID", () => {
    const batch = ec2("The volumes 'vol-0a, vol-0b' do not exist.");
    expect(["vol-0a", "vol-0b", "vol-0"].map((id) => reasonOf(batch, id))).toEqual([
      "not-found",
      "not-found",
      "other-resource",
    ]);
  });

  test("Auto Scaling names the group last", () => {
    const message = "AutoScalingGroup name not found - no such group: web";
    expect(reasonOf({ ...ec2(message), name: "ValidationError" }, "web")).toBe("not-found");
  });

  test("vCenter's unnamed object proves nothing of a machine", () => {
    const sentence = "The object has already been deleted";
    const soap = reply(
      500,
      `<a><faultcode>ServerFaultCode</faultcode><faultstring>${sentence}</faultstring></a>`,
    );
    expect(reasonOf(soap)).toBe("not-found");
    expect(reasonOf(soap, "vm-1")).toBe("not-found");
    expect(reasonOf(wrapped("GetInstance", soap))).toBe("unproven-not-found");
    expect(reasonOf(`ServerFaultCode: ${sentence}`)).toBe("unproven-not-found");
  });

  test("Nova's answer about a name proves nothing, and one after a loose status needs the resource", () => {
    const byName = reply(404, novaBody("Instance web could not be found."));
    const loose = `Error: 404: ${JSON.stringify(novaBody())}`;
    expect([reasonOf(byName), reasonOf(byName, "web")]).toEqual([
      "name-used-as-id",
      "name-used-as-id",
    ]);
    expect([reasonOf(loose), reasonOf(loose, ID)]).toEqual(["unproven-not-found", "not-found"]);
  });

  test("a CSI driver passes on its cloud's answer", () => {
    expect(reasonOf(`rpc error: code = Internal desc = ${SERVER_GONE_TEXT}`)).toBe("not-found");
  });
});

describe("whose word it is", () => {
  const status = statusBody(404, "NotFound", 'services "nova" not found');
  examples({
    "wrong-endpoint": [
      gophercloud(404, status, "GET https://kube.test/services/nova/proxy"),
      gophercloud(404, status.message),
      wrapped(gophercloud(404, ""), status),
      wrapped("status 404: <html>No.</html>", serverGone()),
      reply(404, `<html>${JSON.stringify(novaBody())}</html>`),
      reply(404, { wrapped: novaBody(), message: "No." }),
    ],
    "server-error": [
      { status: 500, cause: serverGone() },
      reply(500, novaBody()),
      gophercloud(500, { message: SERVER_GONE_TEXT }),
    ],
    "connection-refused": [
      ...inside("connection refused"),
      `${SERVER_GONE_TEXT}: connection refused`,
      `${SERVER_GONE_TEXT} and connection refused`,
    ],
    "unproven-not-found": [
      reply(200, novaBody()),
      wrapped(NODE_GONE_TEXT, new Error("boom")),
      wrapped(NODE_GONE_TEXT, {}),
      wrapped("boom; and", wrapped("failed", NODE_GONE_TEXT)),
      wrapped(NODE_GONE_TEXT, 42),
      wrapped(NODE_GONE_TEXT, ""),
      { ...serverGone(), cause: new Error("boom") },
      { ...serverGone(), cause: "boom" },
      { ...serverGone(), cause: { detail: "boom" } },
      { ...serverGone(), cause: 42 },
      `${NODE_GONE_TEXT}: boom`,
      `${SERVER_GONE_TEXT} caused by: boom`,
      `msg=${JSON.stringify(NODE_GONE_TEXT)} pod="a" err="boom"`,
      `msg=${JSON.stringify(NODE_GONE_TEXT)} "error"="boom"`,
      `${SERVER_GONE_TEXT} : boom`,
      `boom\n${NODE_GONE_TEXT}`,
      `boom \r\n  ${SERVER_GONE_TEXT}`,
      `${NODE_GONE_TEXT}\nboom`,
      `${NODE_GONE_TEXT}; boom`,
      `msg=${JSON.stringify(NODE_GONE_TEXT)} message="a" err="boom"`,
      "error tagging it: not found",
      `${SERVER_GONE_TEXT}, and the second lookup broke`,
      `2 errors occurred:\n\t* boom\n\t* lookup: ${NODE_GONE_TEXT}`,
    ],
    "not-found": [
      { ...serverGone(), cause: {} },
      { ...serverGone(), cause: null },
      { ...serverGone(), cause: { message: novaBody().itemNotFound.message, code: 404 } },
      { ...serverGone(), message: "Request failed with status code 404", errors: ["a detail"] },
      wrapped(`lookup failed: ${SERVER_GONE_TEXT}`, serverGone()),
      wrapped("instance not found", serverGone()),
      `${NODE_GONE_TEXT}\n`,
      // The answer's own words are no wrapper's.
      "LoadBalancerNotFound: Cannot load it",
      { name: "LoadBalancerNotFound", $fault: "client", message: "Cannot load it" },
      `lookup failed:\n${NODE_GONE_TEXT}`,
      `"Failed" err=<\n\t${NODE_GONE_TEXT}\n >`,
      `Error: ${NODE_GONE_TEXT}\n    at lookUp (file:///a.js:1:1)`,
      `${NODE_GONE_TEXT} {"component": "a"}`,
      `unexpected status 404: ${JSON.stringify(novaBody())}`,
    ],
  });

  test.each([undefined, 0, NaN, 4040, "0404", "gone"])(
    "a response with the status %s is not absent",
    (status) => {
      expect(classifyResponse({ status, body: novaBody() }).reason).toBe("unrecognized");
    },
  );
});

describe("the resource that was asked for", () => {
  const neutron = (message) => reply(404, neutronBody("TrunkNotFound", message));
  const GCP = "googleapi: Error 404: The resource 'projects/p/zones/z/instances/web' was not found";
  const AZURE = `Code="ResourceNotFound" Message="The Resource 'Microsoft.Compute/disks/web' under resource group 'rg' was not found."`;

  test.each([
    [
      serverGone(),
      [ID, ID.toUpperCase(), `openstack:///${ID}`],
      [OTHER_ID, "Instance", "found", "", "/", {}],
    ],
    [NODE_GONE_TEXT, ["worker-1", "default/worker-1"], ["worker", "worker-10", "1", "nodes"]],
    ['roles.rbac.io "system:node" not found', ["system:node"], ["node"]],
    [GCP, ["web", "zones/z/instances/web"], ["z", "p", "instances", "zones/y/instances/web"]],
    [AZURE, ["web", "WEB"], ["rg"]],
    ["server with ID '42' not found (not_found)", ["42", 42], ["4", "421"]],
    ["volume with ID 42 not found (not_found)", ["42"], ["4"]],
    ["LoadBalancerNotFound: There is no ACTIVE Load Balancer named 'web'", ["web"], ["db"]],
    ["InvalidVolume.NotFound: No volume vol-1a here", ["vol-1a"], ["vol-1"]],
    [
      "rpc error: code = NotFound desc = [Expand] Volume data-1 does not exist",
      ["data-1"],
      ["logs"],
    ],
    [neutron(`Port ${ID} could not be found on network ${OTHER_ID}.`), [ID], [OTHER_ID]],
    [neutron(`Security group rule ${ID} does not exist`), [ID], [OTHER_ID]],
    [neutron(`Port web could not be found on network '${OTHER_ID}'.`), ["web"], [OTHER_ID]],
    [neutron(`There is no IPv4 port ${ID}`), [ID], ["IPv4"]],
    [neutron("Floating IP web doesn't exist"), ["web"], ["db"]],
    [neutron("The specified health monitor web was not found"), ["web"], ["db"]],
    [neutron("Load balancer web is not found"), ["web"], ["db"]],
    [neutron("Port web cannot be found"), ["web"], ["db"]],
    [neutron("Error: Port web not found"), ["web"], ["Port"]],
    [neutron(`Port ${ID}b not found`), [`${ID}b`], [ID]],
    [neutron(`Port web1${" and so on".repeat(200)} 'db' not found`), [], ["db"]],
    ['roles.rbac.io "a.vim.b:node" not found', ["a.vim.b:node"], ["node"]],
    [neutron(`Port x${ID} not found`), [`x${ID}`], [ID]],
    [neutron(`Port ${ID}-b not found`), [`${ID}-b`], [ID]],
  ])("example %# is absent for what it names, and for nothing else", (error, named, others) => {
    for (const resource of named)
      expect(reasonOf(error, resource), String(resource)).toBe("not-found");
    for (const resource of others)
      expect(reasonOf(error, resource), String(resource)).toBe("other-resource");
  });

  test.each([
    "server not found (not_found)",
    "load balancer not found (not_found)",
    "rpc error: code = NotFound desc = Volume not found",
    reply(404, { id: "not_found", message: "The resource you were accessing could not be found." }),
  ])("an answer that names nothing may be absent: %j", (error) => {
    expect(reasonOf(error, "web")).toBe("not-found");
    expect(reasonOf(error, null)).toBe("not-found");
    expect(reasonOf(error, "")).toBe("other-resource");
    expect(reasonOf(error, {})).toBe("other-resource");
  });

  test.each([
    ['namespaces "shop" not found', "shop"],
    [reply(404, novaBody("Flavor small could not be found.")), "small"],
    [reply(404, novaBody("Image os could not be found.")), "os"],
    ["InvalidAMIID.NotFound: The image id 'ami-1' does not exist", "ami-1"],
    ["googleapi: Error 404: The resource 'projects/p/global/images/os' was not found", "os"],
  ])("what others refer to is absent only when asked for: %j", (error, resource) => {
    expect(classifyError(error).kind).toBe("permanent");
    expect(classifyError(error, { resource: "web" }).kind).toBe("permanent");
    expect(classifyError(error, { resource }).kind).toBe("absent");
    expect(classifyError(wrapped("cannot create it", error), { resource }).kind).toBe("permanent");
  });

  test.each([
    ["googleapi: Error 404: The resource 'projects/web' was not found"],
    [reply(404, { code: "NotAuthorizedOrNotFound", message: "instance web not found" })],
    [reply(404, novaBody("Service web could not be found."))],
    [reply(404, novaBody("Aggregate for flavor web could not be found."))],
    [reply(500, novaBody("Flavor web could not be found."))],
    [reply(404, { badRequest: { message: "Flavor web could not be found." } })],
    [reply(404, { badRequest: { message: "Instance web could not be found." } })],
    [reply(404, statusBody(404, "NotFound", 'proxy: namespaces "web" not found'))],
    [reply(404, statusBody(404, "NotFound", 'namespaces "web" not found here'))],
    [{ __type: `Invalid${"a".repeat(200)}.NotFound`, message: "Thing 'web' does not exist" }],
    ["instance web not found"],
  ])("asking for it does not make this absent: %j", (error) => {
    expect(classifyError(error, { resource: "web" }).kind).not.toBe("absent");
  });
});
