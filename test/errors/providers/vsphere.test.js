import { describe } from "vitest";
import { examples, facts, reply } from "../support.js";

const DELETED = "has already been deleted or has not been completely created";
const soap = (fault, message, inside = "", status = 500) =>
  reply(
    status,
    `<?xml version="1.0"?>\n<soapenv:Envelope><soapenv:Body><soapenv:Fault><faultcode>ServerFaultCode</faultcode>` +
      `<faultstring>${message}</faultstring><detail>\n <${fault}Fault xsi:type="${fault}">${inside}</${fault}Fault>` +
      `</detail></soapenv:Fault></soapenv:Body></soapenv:Envelope>`,
  );
const gone = (type, id) =>
  soap(
    "ManagedObjectNotFound",
    `The object ${DELETED}`,
    `<obj xmlns="urn:vim25" type="${type}" id="1">${id}</obj>`,
  );
const text = (message) => `ServerFaultCode: ${message}`;

examples({
  "not-found": [
    soap("ManagedObjectNotFound", `The object ${DELETED}`),
    { ...gone("VirtualMachine", "vm-42"), method: "POST", url: "/sdk" },
    text(`The object 'vim.VirtualMachine:vm-42' ${DELETED}`),
  ],
  "dependency-not-found": [
    gone("Datacenter", "dc-1"),
    gone("Task", "VirtualMachine"),
    text(`The object 'vim.VirtualMachineSnapshot:snapshot-1' ${DELETED}`),
  ],
  unauthenticated: [
    soap("InvalidLogin", "Cannot complete login due to an incorrect user name"),
    text("The session is not authenticated."),
    text("NotAuthenticated"),
    text("InvalidLogin"),
  ],
  "tls-untrusted": ['host "vcenter.test:443" thumbprint does not match "AA"'],
  forbidden: [text("Permission to perform this operation was denied."), text("NoPermission")],
  busy: [
    text("Another task is already in progress."),
    text("Unable to access file since it is locked"),
  ],
  unavailable: [
    text("Unable to communicate with the remote host"),
    'POST "/sdk": 503 Service Unavailable',
  ],
  "invalid-request": [
    text("A specified parameter was not correct: spec"),
    text("Invalid configuration for device '0'."),
  ],
  unsupported: [text("The operation is not supported on the object.")],
  blocked: [text("The attempted operation cannot be performed in the current state (Powered on).")],
  "scope-not-found": ["datacenter", "datastore", "folder", "cluster", "resource pool"].map(
    (kind) => `${kind} 'one' not found`,
  ),
  "unproven-not-found": [
    "No VM found",
    "vm 'web' not found",
    text(`The object ${DELETED}`),
    soap("ManagedObjectNotFound", `The object ${DELETED}`, "", 502),
  ],
  "wrong-endpoint": ['POST "/sdk": 404 Not Found'],
  "server-error": [reply(500, `see ${gone("VirtualMachine", "vm-42").body}`)],
  unrecognized: [soap("Odd", "Something odd")],
});

describe("asked for vm-42", () => {
  examples(
    {
      "not-found": [
        gone("VirtualMachine", "vm-42"),
        soap("ManagedObjectNotFound", `The object ${DELETED}`),
        text(`The object 'vim.VirtualMachine:vm-42' ${DELETED}`),
        gone("Datastore", "vm-42"),
      ],
      "unproven-not-found": [text(`The object ${DELETED}`)],
      "other-resource": [
        gone("VirtualMachine", "vm-421"),
        text(`The object 'vim.VirtualMachine:vm-4' ${DELETED}`),
      ],
    },
    { resource: "vm-42" },
  );
});

facts([[soap("Odd", "Something odd"), { provider: "vsphere", status: 500, code: "Odd" }]]);

// A task's fault has no `ServerFaultCode`, and pyVmomi prints a fault by its name.
examples({
  "invalid-request": ["error reconfiguring it: Invalid operation for device '2'."],
  blocked: ["The operation is not allowed in the current state.", "vim.fault.InvalidPowerState"],
  busy: ["vim.fault.TaskInProgress", soap("FileLocked", "No.")],
  "already-exists": [soap("DuplicateName", "No.")],
  "no-capacity": ["Insufficient resources to satisfy configured failover level"],
});
