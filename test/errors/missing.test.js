import { expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { ID, neutronBody, novaBody, reply } from "./support.js";

const google = (path) =>
  `googleapi: Error 404: The resource 'projects/p/${path}/web' was not found`;
const azure = (type) =>
  `Code="ResourceNotFound" Message="The Resource 'Microsoft.${type}/web' was not found."`;
const hetzner = (message) => reply(404, { error: { code: "not_found", message } });
const ec2 = (code) => ({
  $fault: "client",
  name: `${code}.NotFound`,
  message: "The ID 'web' does not exist",
});
const digitalOcean = (path) =>
  `GET https://do.test/v2/${path}: 404 The resource you were accessing could not be found.`;
const scaleway = (resource) =>
  reply(404, { type: "not_found", message: "resource is not found", resource, resource_id: ID });
const ibm = (code, message) => reply(404, { trace: "1", errors: [{ code, message }] });
const nutanix = (kind) =>
  reply(404, {
    kind,
    message_list: [{ reason: "ENTITY_NOT_FOUND", message: "Entity 'web' not found" }],
  });
const azureEntity = (url) =>
  reply(404, { error: { code: "NotFound", message: "The entity was not found." } }, { url });

const EXAMPLES = {
  machine: [
    google("zones/z/instances"),
    azure("Compute/virtualMachines"),
    azure("Compute/virtualMachineScaleSets/a/virtualMachines"),
    azureEntity("/providers/Microsoft.Compute/virtualMachines/web/instanceView"),
    hetzner("server not found"),
    ec2("InvalidInstanceID"),
    [digitalOcean("droplets/42"), "42"],
    [scaleway("instance_server"), ID],
    [`scaleway-sdk-go: resource instance_server with ID ${ID} is not found`, ID],
    ibm("not_found", "Instance web not found"),
    nutanix("vm"),
    [reply(404, novaBody()), ID],
    ["ServerFaultCode: The object 'vim.VirtualMachine:vm-1' has already been deleted", "vm-1"],
    [
      'Code="InvalidParameter" Message="The provided instanceId 7 is not an active Virtual Machine Scale Set VM instanceId."',
      "7",
    ],
    "rpc error: code = NotFound desc = [Publish] Instance not found",
  ],
  volume: [
    google("zones/z/disks"),
    azure("Compute/disks"),
    'Code="NotFound" Message="Disk web is not found."',
    azureEntity("/providers/Microsoft.Compute/disks/web"),
    hetzner("volume not found"),
    ec2("InvalidVolume"),
    [digitalOcean(`volumes/${ID}`), ID],
    [scaleway("instance_volume"), ID],
    ibm("volume_not_found", "The one with the ID 'web' was not found"),
    [reply(404, novaBody(`Volume ${ID} could not be found.`)), ID],
  ],
  "network-interface": [
    azure("Network/networkInterfaces"),
    ec2("InvalidNetworkInterfaceID"),
    [reply(404, neutronBody("PortNotFound", `Port ${ID} could not be found.`)), ID],
  ],
  address: [
    google("regions/r/addresses"),
    azure("Network/publicIPAddresses"),
    hetzner("primary_ip not found"),
    hetzner("floating ip not found"),
    ec2("InvalidAllocationID"),
  ],
  network: [
    google("global/networks"),
    azure("Network/virtualNetworks"),
    hetzner("network not found"),
    ec2("InvalidSubnetID"),
    nutanix("subnet"),
  ],
  "load-balancer": [hetzner("load balancer not found"), [digitalOcean(`load_balancers/${ID}`), ID]],
  other: [
    google("zones/z/instanceGroups"),
    azure("Compute/virtualMachineScaleSets"),
    azure("Compute/virtualMachines/web/extensions"),
    'nodes "web" not found',
    'instances.example.com "web" not found',
    ["ServerFaultCode: The object 'vim.Folder:group-1' has already been deleted", "group-1"],
  ],
};

const ROWS = Object.entries(EXAMPLES).flatMap(([missing, errors]) =>
  errors.map((each) => [missing, ...(Array.isArray(each) ? each : [each, "web"])]),
);

test.each(ROWS)("a missing %s: %j", (missing, error, resource) => {
  expect(classifyError(error, { resource })).toMatchObject({ kind: "absent", missing });
});

test("is left out if nothing says which kind, or nothing is absent", () => {
  expect(classifyError(azureEntity())).toMatchObject({ kind: "absent" });
  expect(classifyError(azureEntity())).not.toHaveProperty("missing");
  expect(classifyError(google("zones/z/disks"), { resource: "db" })).not.toHaveProperty("missing");
});
