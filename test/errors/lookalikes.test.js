// Not-found answers that look like the absence of what was asked for, and are none.
import { describe, expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { examples, ID, reasonOf } from "./support.js";

const INSTANCE = "i-0123456789abcdef0";
const googleSentence = (path) => `The resource 'projects/p/${path}' was not found`;
const google = (path) => `googleapi: Error 404: ${googleSentence(path)}`;
const azureSentence = (path) => `The Resource '${path}' under resource group 'rg' was not found.`;
const ec2 = (code, message) => `StatusCode: 400, RequestID: a, api error ${code}: ${message}`;

const GOOGLE_SENTENCE = googleSentence("zones/z/instances/web");
const AZURE_SENTENCE = azureSentence("Microsoft.Compute/virtualMachines/web");
const EC2_SENTENCE = `The instance ID '${INSTANCE}' does not exist`;
const EC2_GONE = ec2("InvalidInstanceID.NotFound", EC2_SENTENCE);

/** Layouts that say nothing of the call, each with the name that it is about. */
const NEED_RESOURCE = [
  [GOOGLE_SENTENCE, "web"],
  [`<HttpError 404 when requesting https://a.test/web returned "${GOOGLE_SENTENCE}">`, "web"],
  [
    `<HttpError 404 when requesting https://a.test/web returned "${GOOGLE_SENTENCE}". Details: "[{'reason': 'notFound'}]">`,
    "web",
  ],
  [AZURE_SENTENCE, "web"],
  [`unexpected status 404 (404 Not Found) with error: ResourceNotFound: ${AZURE_SENTENCE}`, "web"],
  ["The provided instanceId 7 is not an active Virtual Machine Scale Set VM instanceId.", "7"],
  [
    `${EC2_SENTENCE} (Service: AmazonEC2; Status Code: 400; Error Code: InvalidInstanceID.NotFound; Request ID: a)`,
    INSTANCE,
  ],
];

test.each(NEED_RESOURCE)("is absent only for the name that it gives: %s", (text, resource) => {
  expect(reasonOf(text, resource)).toBe("not-found");
  expect(reasonOf(text, "other")).toBe("other-resource");
  expect(reasonOf(text)).toBe("unproven-not-found");
});

describe.each([
  ...NEED_RESOURCE,
  [EC2_GONE, INSTANCE],
  [`InvalidInstanceID.NotFound: ${EC2_SENTENCE}`, INSTANCE],
  [google("zones/z/instances/web"), "web"],
  ["ServerFaultCode: The object 'vim.VirtualMachine:vm-42' has already been deleted", "vm-42"],
  ["GET https://a.test/v2/droplets/42: 404 The resource you requested could not be found.", "42"],
  [`Instance ${ID} could not be found. (HTTP 404) (Request-ID: req-1)`, ID],
])("%s", (text, resource) => {
  test("is absent by itself", () => {
    expect(reasonOf(text, resource)).toBe("not-found");
  });

  test.each([
    "; retry: dial tcp 192.0.2.1:443: i/o timeout",
    ", and error by node name: 503 Service Unavailable",
    " Error fetching by NodeName: context deadline exceeded",
    ", last attempt: RequestLimitExceeded: Request limit exceeded.",
  ])("is not absent before %j", (laterError) => {
    expect(classifyError(text + laterError, { resource }).kind).not.toBe("absent");
  });
});

describe("something else with the machine's name, or an old answer", () => {
  examples(
    {
      "unproven-not-found": [
        `failed to get instance web: ${google("zones/z/disks/web")}`,
        `failed to get VM: ${azureSentence("Microsoft.Network/publicIPAddresses/web")}`,
        'failed to get node web: leases.coordination.k8s.io "web" not found',
        'error getting node: csinodes.storage.k8s.io "web" not found',
        'failed to get node from the informer: nodes "web" not found',
        `cached error: ${google("zones/z/instances/web")}`,
      ],
      "not-found": [
        `failed to get disk web: ${google("zones/z/disks/web")}`,
        'failed to get node web: nodes "web" not found',
        'failed to renew: leases.coordination.k8s.io "web" not found',
      ],
    },
    { resource: "web" },
  );

  test("a kind in the resource tells a disk from its machine", () => {
    expect(reasonOf(google("zones/z/disks/web"), "instances/web")).toBe("other-resource");
    expect(reasonOf(google("zones/z/instances/web"), "instances/web")).toBe("not-found");
  });
});

describe("something that other work needed", () => {
  const azureCall = (method) => ({
    name: "RestError",
    code: "NotFound",
    message: "The entity was not found.",
    statusCode: 404,
    request: { method, url: "https://a.test/virtualMachines/web-1" },
  });
  const subnetGone = ec2("InvalidSubnetID.NotFound", "The subnet ID 'subnet-0a' does not exist");

  examples({
    "not-found": [azureCall("GET"), subnetGone],
    "dependency-not-found": [
      azureCall("PUT"),
      `error inserting instance: ${google("zones/z/disks/boot")}`,
      `error requesting spot instances: ${subnetGone}`,
      google("global/instanceTemplates/small"),
      'error getting claim: storageclasses.storage.k8s.io "fast" not found',
    ],
    "unproven-not-found": [
      `could not scale up: ${subnetGone}`,
      `error running task "web": ${subnetGone}`,
      'compute.VirtualMachinesClient#Update: Status=404 Code="NotFound" Message="Disk a is not found."',
      'compute.VirtualMachinesClient#RunCommand: Status=404 Code="NotFound" Message="The entity was not found."',
    ],
  });
});

describe("EC2's not-found codes for things that exist", () => {
  const group = (message) => ec2("InvalidGroup.NotFound", message);

  examples(
    {
      "invalid-request": [
        group("You have specified two resources that belong to different networks."),
        group("The security group 'sg-0a' does not exist in VPC 'vpc-0b'"),
        group("The security group 'sg-0a' does not exist in default VPC 'vpc-0b'"),
      ],
      "not-found": [group("The security group 'sg-0a' does not exist")],
    },
    { resource: "sg-0a" },
  );
  test.each([
    ["InvalidAttachment.NotFound", "The volume 'vol-0a' is not attached to instance 'i-0b'"],
    ["InvalidAttachment.NotFound", "Volume 'vol-0a' can not be detached from 'i-0b'"],
  ])("%s names what the missing thing belongs to: %s", (code, message) => {
    expect(reasonOf(ec2(code, message), "vol-0a")).toBe("dependency-not-found");
  });
  examples({ "not-yet-visible": [`error waiting for it to become ready: ${EC2_GONE}`] });
});

test.each([
  "NotAuthorizedOrNotFound: Volume web not found",
  "Status: 404; Code: NotAuthorizedOrNotFound; OPC Request ID: /0a; Message: Instance web not found",
  "Code: ParentResourceNotFound, Message: Instance web not found",
  "Status: 502; Code: InstanceNotFound; Message: Instance web not found",
  "ERROR nova.compute.manager InstanceNotFound: Instance web could not be found.",
  "VolumeNotFoundError: Volume web not found",
  "VolumeNotFound: Volume web not found on host a",
  "KeyNotFoundException: Key 'web' was not found.",
  "FileNotFound: File web not found",
  "VolumeNotFound: Volume web not found; retrying",
  "ImageNotFound: Image for web not found",
  "failed to get it from the cache: VolumeNotFound: Volume web not found",
])("a code outside its cloud's layout proves nothing here: %s", (text) => {
  expect(classifyError(text, { resource: "web" }).kind).not.toBe("absent");
});
