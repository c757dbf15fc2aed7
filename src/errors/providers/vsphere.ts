import type { ErrorSource } from "../rule-types.js";

const DELETED = "has already been deleted";
const SESSION_HINT = "The vCenter session has ended. Log in again, or restart the controller.";

/** vCenter's SOAP faults, all of which arrive as HTTP 500, its REST errors, and govmomi's text. */
export const vsphere: ErrorSource = {
  name: "vsphere",
  isRpc: true,
  saysTheSameOfAnyObject: true,
  absentStatuses: [500],
  shapes: [
    // <faultcode>ServerFaultCode</faultcode><faultstring>No.</faultstring>
    // <detail><ManagedObjectNotFoundFault><obj type="VirtualMachine">vm-42</obj>
    {
      when: { "": /^<[^]*>ServerFaultCode</ },
      codes: [/<detail>\s*<(\w+)Fault/],
      message: /<faultstring>([^<]*)/,
      subject: /<obj [^<>]{0,99}?\btype="(\w+)"[^<>]{0,99}>([^<]*)/,
    },
  ],
  formats: [
    // ServerFaultCode: CNS: No. (vim.fault.NotFound) { ... msg = "The vStorageObject (vim.vslm.ID) { ... id = 0a-1b } was not found" }
    {
      marker: "The vStorageObject (",
      needsResource: true,
      pattern: new RegExp(
        String.raw`(ServerFaultCode: .{0,300})?\(vim\.fault\.(?<code>NotFound)\) \{[^}]{0,300}?` +
          String.raw`(?<message>The vStorageObject [^}]{0,200}?id = (?<subject>[\w-]+)\s+\} was not found)\s*\}?`,
        "dg",
      ),
    },
    // ServerFaultCode: The session is not authenticated.
    { marker: "ServerFaultCode: ", pattern: /ServerFaultCode: (?<message>.*)/dg },
    // vmodl.fault.ManagedObjectNotFound: The object 'vim.VirtualMachine:vm-42' has already been deleted
    // PowerCLI prints the sentence alone.
    // pyVmomi: (vmodl.fault.ManagedObjectNotFound) {\n dynamicType = <unset>,\n msg = "The object 'a' has already been deleted", ... }
    // Older releases name the object only in the last field, `obj`.
    {
      marker: "The object ",
      needsResource: true,
      pattern: new RegExp(
        String.raw`((?<code>ManagedObjectNotFound)(: | - |\) \{[^}]{0,300}?msg = ))?` +
          String.raw`(?<message>The object ('_+' )?has already been deleted.*)(\u2028[^}]{0,400}?(obj = '(?<subject>_+)'\s*)?\})?`,
        "dg",
      ),
    },
  ],
  rules: [
    {
      reason: "invalid-request",
      says: [DELETED],
      // The object 'vim.VirtualMachine:' has already been deleted
      subject: /[:/]$/,
      hint: "The request's reference to the object is empty. Check where its ID comes from.",
    },
    { reason: "not-found", codes: ["NotFound"], says: [/^the vstorageobject /] },
    // The object 'vim.VirtualMachine:vm-42' has already been deleted or has not been completely created
    { reason: "not-found", says: [DELETED], subject: /^$|^(vim\.)?VirtualMachine\b/ },
    { reason: "dependency-not-found", says: [DELETED], absentIfAsked: true },

    // Faults by name, as a SOAP body or a log of `vim.fault.InvalidLogin` has them.
    { reason: "unauthenticated", codes: ["InvalidLogin"] },
    {
      reason: "unauthenticated",
      says: ["notauthenticated", "session is not authenticated"],
      hint: SESSION_HINT,
    },
    { reason: "forbidden", codes: ["NoPermission"] },
    { reason: "busy", codes: ["TaskInProgress", "FileLocked"] },
    { reason: "conflict", codes: ["ConcurrentAccess"] },
    { reason: "unavailable", codes: ["HostCommunication", "HostNotConnected", "HostNotReachable"] },
    { reason: "no-capacity", codes: ["Insufficient*Resources*"] },
    { reason: "blocked", codes: ["InvalidPowerState", "RestrictedVersion", "MethodDisabled"] },
    { reason: "already-exists", codes: ["DuplicateName", "FileAlreadyExists"] },
    // The status says nothing about any other fault, so the wordings decide.
    { reason: "unrecognized", yieldsTo: "any" },
  ],
  // A task's fault is printed without `ServerFaultCode`, so vCenter's sentences are known anywhere.
  wordings: [
    {
      reason: "unauthenticated",
      hint: SESSION_HINT,
      says: ["session is not authenticated"],
    },
    { reason: "forbidden", says: ["permission to perform this operation was denied"] },
    {
      reason: "tls-untrusted",
      says: ["thumbprint does not match"],
      hint: "vCenter's certificate has changed. Update the thumbprint in the config.",
    },
    {
      reason: "busy",
      says: ["since it is locked", "failed to lock the file"],
    },
    { reason: "conflict", says: ["concurrent modification by another operation"] },
    {
      reason: "busy",
      says: ["vm guest hostname is empty", "vm guestnicinfo is empty"],
      hint: "VMware Tools has reported nothing about the guest yet. If this lasts, check that it runs in the VM.",
    },
    {
      reason: "unavailable",
      says: ["unable to communicate with the remote host", "communicating with the remote host"],
    },
    {
      reason: "no-capacity",
      hint: "The cluster or host lacks the CPU or memory. Free some, or lower the reservation.",
      says: [
        "insufficient resources to satisfy",
        "resource pool is insufficient",
        "host does not have sufficient",
      ],
    },
    {
      reason: "quota-exceeded",
      hint: "The datastore is full. Free space on it, or use another.",
      says: ["insufficient disk space on datastore"],
    },
    {
      reason: "invalid-request",
      says: ["a specified parameter was not correct", "invalid configuration for device"],
    },
    {
      reason: "blocked",
      hint: "The VM or host is in the wrong state for this, such as powered on or in maintenance. Change that first.",
      says: ["cannot be performed in the current state", "not allowed in the current state"],
    },
    { reason: "blocked", says: ["esxi version prohibits", "the method is disabled by"] },
    {
      reason: "bad-configuration",
      hint: "No datastore fits. Check the storage policy, and that every Node's host can reach one such datastore.",
      says: [
        "no shared datastores found",
        "no compatible datastore",
        "no compatible datastores",
        "not accessible to all nodes",
      ],
    },
    {
      reason: "bad-configuration",
      hint: "The name fits several objects. Give its whole inventory path.",
      says: ["resolves to multiple"],
    },
    {
      reason: "scope-not-found",
      hint: "Check the name or inventory path in the config, and that the user may see that object.",
      says: [
        // datacenter 'one' not found
        {
          from: ["datacenter", "datastore", "folder", "cluster", "resource"],
          pattern: /(resource pool|(?!resource)\w+) '_*' not found/y,
        },
      ],
    },
    {
      reason: "unproven-not-found",
      says: ["no vm found", "deleted or has not been completely created"],
    },
  ],
  hints: {
    unauthenticated:
      "Check the vCenter user, with its domain, and the password. " +
      "`cloud-provider-core check` finds one that the config's quoting changes.",
    forbidden: "Give the vCenter user a role with the missing privilege, on that object.",
  },
};
