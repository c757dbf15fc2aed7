// True absences in the layouts of tools and services that have few rows of their own, and their lookalikes.
import { describe, expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import {
  gophercloud,
  ID,
  neutronBody,
  novaBody,
  OTHER_ID,
  reasonOf,
  reply,
  SERVER_GONE_TEXT,
} from "./support.js";

const ec2 = (code, message) => `${code}: ${message}\n\tstatus code: 400, request id: ${OTHER_ID}`;
const boto = (operation, code, message) =>
  `An error occurred (${code}) when calling the ${operation} operation: ${message}`;
const trail = (eventName) => ({
  eventName,
  errorCode: "Client.InvalidVolume.NotFound",
  errorMessage: "The volume 'vol-0a' does not exist.",
});
const ibmSdk = (message, target) =>
  `Error getting instance: ${message}\n${JSON.stringify({ StatusCode: 404, Result: { errors: [{ code: "not_found", message, target }] } }, null, 4)}`;
const POWER =
  "[GET /pcloud/v1/cloud-instances/{cloud_instance_id}/volumes/{volume_id}][404] pcloudCloudinstancesVolumesGetNotFound";
const NOVA_URL = `https://nova.test/v2.1/servers/${ID}`;
const NETWORK = `/subscriptions/${OTHER_ID}/resourceGroups/rg/providers/Microsoft`;
const azure = (code, message) => `Status=404 Code="${code}" Message="${message}"`;
const GOOGLE_SENTENCE = "The resource 'projects/p/zones/z/instances/web' was not found";
const GOOGLE = `googleapi: Error 404: ${GOOGLE_SENTENCE}, notFound`;

/** Each names what is missing. */
const NAMED = [
  [
    `NotFoundException: 404: Client Error for url: ${NOVA_URL}, Instance ${ID} could not be found.`,
    ID,
  ],
  [
    `No Server found for ${ID}: Client Error for url: ${NOVA_URL}, Instance ${ID} could not be found.`,
    ID,
  ],
  [
    `ResourceNotFound: 404: Client Error for url: https://neutron.test/v2.0/ports/${ID}, Port ${ID} could not be found.`,
    ID,
  ],
  [`(404) Client Error for url: ${NOVA_URL} ${JSON.stringify(novaBody())}`, ID],
  [reply(404, neutronBody("QosPolicyNotFound", `QoS policy ${ID} could not be found.`)), ID],
  [trail("DeleteVolume"), "vol-0a"],
  [JSON.stringify(trail("DeleteVolume")), "vol-0a"],
  [
    {
      eventSource: "rds.amazonaws.com",
      errorCode: "DBInstanceNotFoundFault",
      errorMessage: "DBInstance web not found.",
    },
    "web",
  ],
  [JSON.stringify(trail("DeleteVolume"), null, 2).slice(1, -1), "vol-0a"],
  ["The instance ID 'i-0a' does not exist (InvalidInstanceID.NotFound)", "i-0a"],
  ["The volume 'vol-0a' does not exist. (Service: Ec2, Status Code: 400, Request ID: a)", "vol-0a"],
  [
    ec2("InvalidInstanceID.NotFound", "The Instance ID does not exist: i-0a, for account: 1"),
    "i-0a",
  ],
  [ec2("LoadBalancerNotFound", "Load balancers '[web, db]' not found"), "db"],
  [
    ec2(
      "ValidationError",
      "Instance Id not found - No managed instance found for instance ID i-0a",
    ),
    "i-0a",
  ],
  [`GCEInstances.Get(ctx, Key{"web", zone: "z"}) = <nil>, ${GOOGLE}`, "web"],
  [`Could not find it Key{"web"}: ${GOOGLE}`, "gce://p/z/web"],
  ["googleapi: Error 404: Not found: projects/p/locations/l/clusters/web., notFound", "web"],
  [azure("NotFound", `Resource ${NETWORK}.Network/loadBalancers/web not found.`), "web"],
  [azure("DeploymentNotFound", "Deployment 'web' could not be found."), "web"],
  [
    `${POWER}  &{Code:0 Description:volume does not exist, id: ${ID} Error:volume not found Message:}`,
    ID,
  ],
  [`${POWER} {"description":"volume does not exist. ID: ${ID}","error":"not found"}`, ID],
  [
    "{Trace Code:0a, Code:volume_not_found, Description:Volume not found, RC:404 Not Found.The ID 'r006-1' is unknown.}",
    "r006-1",
  ],
  [ibmSdk("Instance not found", { name: "id", value: ID }), ID],
  [
    `(vmodl.fault.ManagedObjectNotFound) {\n  dynamicType = <unset>,\n` +
      `  msg = "The object 'vim.VirtualMachine:vm-42' has already been deleted",\n  obj = 'vim.VirtualMachine:vm-42'\n}`,
    "VirtualMachine:vm-42",
  ],
  [
    `ServerFaultCode: CNS: No. (vim.fault.NotFound) {\n  msg = "The vStorageObject (vim.vslm.ID) {\n  id = ${ID}\n} was not found"\n}`,
    ID,
  ],
  ["The object 'vim.VirtualMachine:vm-42' has already been deleted", "vm-42"],
  [ec2("ValidationError", "Stack with id web does not exist"), "web"],
  [ec2("ResourceNotFoundException", "No cluster found for name: web."), "web"],
  [azure("ResourceGroupNotFound", "Resource group 'web' could not be found."), "web"],
  [
    "Azure Error: ResourceNotFound\nMessage: The Resource 'Microsoft.Compute/disks/web' was not found.",
    "web",
  ],
  [`ensuring instance termination: ${GOOGLE}`, "web"],
  ['failed to get it, deployments "web" not found', "web"],
  [
    "(404)\nReason: Not Found\nHTTP response headers: HTTPHeaderDict({'Date': 'a'})\n" +
      'HTTP response body: {"kind":"Status","message":"pods \\"web\\" not found","code":404}',
    "web",
  ],
  ['rpc error: code = NotFound desc = disk "web" could not be found', "web"],
  ["ObjectNotFound: Unable to find object with id of '42'. (HTTP 404)", "42"],
  ["[ API Error 404 ] - Resource '/v4/vms/42' not found during get", "42"],
  ["The server 42 does not exist. (type=SERVER_NOT_FOUND, status=404)", "42"],
  ["NotFound: Topic web-1 does not exist\n\tstatus code: 404, request id: 0a", "web-1"],
  ["API error 404: No server with ID 42 was found", "42"],
  [
    `404: Client Error for url: https://glance.test/v2/images/${ID}, 404 Not Found: No image found with ID ${ID}`,
    ID,
  ],
  [
    "ResourceNotFoundException: Domain not found: web-1\n\tstatus code: 409, request id: 0a",
    "web-1",
  ],
  [
    "(vmodl.fault.ManagedObjectNotFound) {\n  msg = 'The object has already been deleted',\n  obj = 'vim.VirtualMachine:vm-42'\n}",
    "vm-42",
  ],
  ["Error deleting it: NatGatewayNotFound: The Nat Gateway nat-0a was not found", "nat-0a"],
  ["StateMachineDoesNotExist: State Machine Does Not Exist: 'arn:aws:a:web'", "arn:aws:a:web"],
  ["DBSubnetGroupNotFoundFault: DB Subnet group 'web' not found.", "web"],
  [
    `exceptions.PortNotFoundClient: Port ${ID} could not be found.\nNeutron server returns request_ids: ['req-0a']`,
    ID,
  ],
  [
    "Failed to terminate i-0a\ncom.amazonaws.AmazonServiceException: Status Code: 400, AWS Service: AmazonEC2, " +
      "AWS Error Code: InvalidInstanceID.NotFound, AWS Error Message: The instance ID 'i-0a' does not exist",
    "i-0a",
  ],
  ["Status Code: 400, EC2 said: The instance ID 'i-0a' does not exist", "i-0a"],
  ["Code=InvalidInstanceId.NotFound, Message=The instance `ins-0a` does not exist.", "ins-0a"],
  ["status code: 404, error code: ERROR, message: there is no user with ID 42", "42"],
  ["Instance 'web' not found (status code 404)", "web"],
  ["[API Error 404] Not found: machine 42 does not exist", "42"],
  [`returned 404: {"err":"Resource '/v4/vms/42' not found"}`, "42"],
  [
    `attempt 0/3, error ${ec2("InvalidVolume.NotFound", "The volume 'vol-0a' does not exist.")}`,
    "vol-0a",
  ],
  [JSON.stringify(novaBody(), null, 2).replaceAll("\n", "\n2030-01-02T03:04:05.6Z "), ID],
  [`{u'domain': u'global', u'message': u"${GOOGLE_SENTENCE}", u'reason': u'notFound'}`, "web"],
  [
    `<HttpError 404 when requesting https://a.test/web returned "${GOOGLE_SENTENCE}". Details: "[{'message': "${GOOGLE_SENTENCE}"}]">`,
    "web",
  ],
  ["status 404 Not Found: virtual machine web does not exist", "web"],
  [reply(404, { errors: [{ detail: "Could not find site id: 42 for account: 7" }] }), "42"],
];

describe.each(NAMED)("%j", (error, resource) => {
  test("is absent for what it names, and for nothing else", () => {
    expect(reasonOf(error, resource)).toBe("not-found");
    for (const other of ["7", OTHER_ID])
      expect(classifyError(error, { resource: other }).kind).not.toBe("absent");
  });

  test.each(["failed to create it", "waiting for it to become ready", "cannot log in"])(
    "is not absent inside %j",
    (wrapper) => {
      expect(classifyError(new Error(wrapper, { cause: error }), { resource }).kind).not.toBe(
        "absent",
      );
    },
  );
});

test.each([
  ec2("ListenerNotFound", "One or more listeners not found"),
  ec2("TargetGroupNotFound", "One or more target groups not found"),
  ec2("InvalidRouteTableID.NotFound", "One or more route tables not found"),
  `TargetGroupNotFound: One or more target groups not found status code: 400 request id: ${OTHER_ID}`,
  ec2("InvalidVolume.NotFound", "The specified volume does not exist in region us-east-1"),
  azure("NotFound", "The requested resource was not found."),
  azure("ResourceNotFound", "The specified resource does not exist. See 'the manual'."),
])("a resource loses no absence that names nothing: %j", (error) => {
  expect([reasonOf(error), reasonOf(error, "web")]).toEqual(["not-found", "not-found"]);
});

test("an answer about `the resource` is about the one that was asked for", () => {
  const gone = ec2("ResourceNotFoundException", "The resource you requested does not exist.");
  expect(reasonOf(gone, "web")).toBe("not-found");
  expect(reasonOf(gone)).toBe("dependency-not-found");
  expect(reasonOf(`error updating it: ${gone}`, "web")).toBe("dependency-not-found");
  expect(reasonOf(ec2("ResourceNotFoundException", "We can't find the key."), "web")).toBe(
    "dependency-not-found",
  );
  expect(reasonOf(ec2("NoSuchEntity", "The resource does not exist."), "web")).toBe(
    "dependency-not-found",
  );
});

test.each([
  [
    'error getting firewall rule 12: {"error":"Firewall rule not found.","status":404}',
    "not-found",
  ],
  [
    'error getting firewall rule 13: {"error":"Firewall rule not found.","status":404}',
    "unproven-not-found",
  ],
  [
    "error reading bucket: NoSuchBucket: The specified bucket does not exist\n\tstatus code: 404, request id: 0a, host id: b",
    "not-found",
  ],
  [
    "error reading queue: AWS.SimpleQueueService.NonExistentQueue: The specified queue does not exist.\n\tstatus code: 400, request id: 0a",
    "not-found",
  ],
  [
    'GET https://do.test/v2/kubernetes/clusters/12: 404 (request "0a") cluster not found',
    "not-found",
  ],
  ["error getting instance template 12: status 404: instance template not found", "not-found"],
])("a kind alone counts if the wrapper or the request fits it: %j", (error, reason) => {
  expect(reasonOf(error, "12")).toBe(reason);
});

test("Scaleway looks machines up by ID alone", () => {
  expect(
    reasonOf("scaleway-sdk-go: resource instance_server with ID web is not found", "web"),
  ).toBe("name-used-as-id");
});

describe("an answer that names only a kind", () => {
  const LONE = '{"error":"instance not found","status":404}';
  const ALIBABA =
    "SDK.ServerError\nErrorCode: InvalidDiskId.NotFound\nMessage: The specified disk does not exist.";
  const BUCKET = ec2("NoSuchBucket", "The specified bucket does not exist");

  test.each([
    `error getting instance (${ID}): ${LONE}`,
    reply(404, { message: "Volume not found" }),
    `GET https://api.test/v2/volumes/${ID}: 404 volume not found`,
    {
      ...reply(404, { message: "Volume not found" }),
      message: "failed to update it",
      url: `/volumes/${ID}`,
    },
    ibmSdk("Instance not found"),
    'ibm_is_volume.a: {"errors":[{"code":"volume_not_found","message":"A volume with the specified ID is not found."}],"trace":"0a"}',
    `error deleting the VM: ${LONE}`,
    reply(404, { message: "Volume not found" }, { method: "PUT", url: `/volumes/${ID}.json` }),
    `failed to delete disk: ${ALIBABA}`,
    `error reading S3 Bucket: ${BUCKET}`,
    `aws_efs_mount_target.a: ${ec2("MountTargetNotFound", "Mount target does not exist.")}`,
    boto("DescribeTargetGroups", "TargetGroupNotFound", "One or more target groups not found"),
  ])("is absent in reply to a request for such a thing: %j", (error) => {
    expect(reasonOf(error, ID)).toBe("not-found");
    expect(classifyError(error).kind).not.toBe("absent");
  });

  test.each([
    `failed to attach the volume to its instance: ${LONE}`,
    `failed to read the volume: ${LONE}`,
    `error getting instance: {"level":"info","error":"instance not found","status":404}`,
    `error getting instance: {"error":"Not found.","status":404}`,
    `error getting instance: {"error":"instance not found","status":400}`,
    `failed to delete the server: ${ALIBABA}`,
    `error reading the object: ${BUCKET}`,
    BUCKET,
    boto("ModifyListener", "TargetGroupNotFound", "One or more target groups not found"),
    reply(404, { message: "Widget not found" }, { url: `/widgets/${ID}` }),
    `GET https://api.test/v2/servers/${ID}: 404 volume not found`,
    reply(
      404,
      { error: { code: "not_found", message: "network not found" } },
      { url: `/servers/${ID}` },
    ),
    gophercloud(404, novaBody("Image not found."), `POST ${NOVA_URL}/action`),
  ])("is not absent otherwise: %j", (error) => {
    expect(classifyError(error, { resource: ID }).kind).not.toBe("absent");
  });
});

test.each([
  "The requested URL /v2/servers/web was not found on this server.",
  "Path '/v2/servers/web' not found",
  "Route GET:/v2/servers/web not found",
  "Cannot GET /v2/servers/web",
  "service web not found",
  "<p>server web not found</p>",
  "Client Error: Not Found for url: https://a.test/servers/web",
  "Resource not found",
  "Metadata for server 'web' not found",
  "Could not find a backup of server 'web'",
  "Port not found on server 'web'",
  "server web does not exist, or you are not authorized to see it",
])("a 404 that says %j proves nothing of web", (message) => {
  for (const error of [
    reply(404, { message }, { url: "/v2/servers/web" }),
    `status 404: ${message}`,
  ])
    expect(classifyError(error, { resource: "web" }).kind).not.toBe("absent");
});

test.each([
  [
    reply(404, { message: "instance ocid1.instance.a not found" }),
    "ocid1.instance.a",
    "wrong-endpoint",
  ],
  [
    azure("NotFound", `Resource ${NETWORK}.Compute/virtualMachineScaleSets/web not found.`),
    "web",
    "unproven-not-found",
  ],
  [
    "ServerFaultCode: The object 'vim.VirtualMachine:' has already been deleted",
    undefined,
    "invalid-request",
  ],
  [
    "DELETE https://do.test/v2/volumes/pvc-1: 404 The resource you were accessing could not be found.",
    "pvc-1",
    "name-used-as-id",
  ],
  [
    `NotFoundException: 404: Client Error for url: ${NOVA_URL}/action, The resource could not be found.`,
    ID,
    "wrong-endpoint",
  ],
  [trail("CreateSnapshot"), "vol-0a", "dependency-not-found"],
  [
    reply(500, { data: null, message: "Configuration file 'nodes/a/100.conf' does not exist\n" }),
    "100",
    "unproven-not-found",
  ],
  [
    "[SDKError] API: CreateListener, StatusCode: 400, ErrorCode: Conflict.Lock, RequestId:  0A, Message: No.",
    undefined,
    "busy",
  ],
  [
    "[SDKError] API: DescribeInstances, ErrorCode: Throttling, RequestId: 0A, Message: No.",
    undefined,
    "throttled",
  ],
  [
    "Aliyun API Error: RequestId: 0A Status Code: 403 Code: DiskOdd Message: The specified disk is odd.",
    undefined,
    "blocked",
  ],
  [
    "{Code:FailedToPlaceOrder, Description:No..Quota exceeded, RC:500}",
    undefined,
    "quota-exceeded",
  ],
])("%j, asked for %s, is %s", (error, resource, reason) => {
  expect(reasonOf(error, resource)).toBe(reason);
});

test("a provider ID on GCE names its project and zone too", () => {
  for (const resource of ["gce://other/z/web", "gce://p/other/web"])
    expect(reasonOf(GOOGLE, resource)).toBe("other-resource");
});

test("a name that ends in s is no collection", () => {
  const error = reply(
    404,
    { error: { code: "NotFound", message: "The entity was not found." } },
    { url: "/virtualMachines/ops" },
  );
  expect(classifyError(error, { resource: "ops" }).missing).toBe("machine");
});

test("an answer that is not about the resource keeps its rule's hint", () => {
  const error = `failed to get the VM: ${azure("ResourceGroupNotFound", "No.")}`;
  expect(classifyError(error, { resource: "web" }).hint).toMatch(/resource group does not exist/);
});

describe("a machine that is awaited may not be listed yet", () => {
  test.each([
    "Error waiting for instance to become ready",
    "waiting for the server to be active",
    "error waiting for server creation",
    "failed to wait for it to boot",
    "Waiter InstanceRunning failed",
    "reading it after creation",
    "waiting for state to become 'active'",
    "failed waiting for SSH",
    "Error waiting for it to get an IP",
    "while awaiting it",
    "WaitForServer",
    "polling the new server",
    "it did not become ready",
    "it is not ready yet",
  ])("%s", (wrapper) => {
    expect(reasonOf(`${wrapper}: ${SERVER_GONE_TEXT}`, ID)).toBe("not-yet-visible");
  });

  test("but other things only if the wait is for their readiness", () => {
    const gone = 'leases "web" not found';
    expect(reasonOf(`Error waiting for it: ${gone}`, "web")).toBe("not-found");
    expect(reasonOf(`Error waiting for its status: ${gone}`, "web")).toBe("not-yet-visible");
  });

  test("which is not so of one that is awaited to go, or of what a create needed", () => {
    expect(reasonOf(`Error waiting for instance to become ready: ${SERVER_GONE_TEXT}`)).toBe(
      "not-yet-visible",
    );
    expect(reasonOf(`Error waiting for instance to be deleted: ${SERVER_GONE_TEXT}`, ID)).toBe(
      "not-found",
    );
    expect(reasonOf(`Error waiting to create disk: ${GOOGLE}`, "data")).toBe(
      "dependency-not-found",
    );
  });
});
