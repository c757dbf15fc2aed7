import type { Provider } from "../provider.js";

const DELETED = /has already been deleted/;

/** vCenter's SOAP faults, all of which arrive as HTTP 500, and govmomi's text for them. */
export const vsphere: Provider = {
  name: "vsphere",
  isRpc: true,
  absentStatuses: [500],
  shapes: [
    {
      when: { "": /^<[^]*>ServerFaultCode</ },
      codes: [/<detail>\s*<(\w+)Fault/],
      message: /<faultstring>([^<]*)/,
      subject: /<obj [^<>]{0,99}?\btype="(\w+)"[^<>]{0,99}>([^<]*)/,
    },
  ],
  formats: [/ServerFaultCode: (?<message>.*)/dg],
  rules: [
    { reason: "not-found", says: DELETED, subject: /^$|^(vim\.)?VirtualMachine\b/ },
    { reason: "dependency-not-found", says: DELETED, absentIfAsked: true },

    { reason: "forbidden", says: /was denied|nopermission/ },
    { reason: "busy", says: /in progress|is locked/ },
    { reason: "unavailable", says: /unable to communicate/ },
    { reason: "invalid-request", says: /was not correct|invalid configuration/ },
    { reason: "blocked", says: /in the current state/ },
    { reason: "unsupported", says: /not supported/ },
    // The status says nothing about any other fault.
    { reason: "unrecognized", weak: true },
  ],
  phrases: {
    unauthenticated: /cannot complete login|invalidlogin/,
    "tls-untrusted": /thumbprint does not match/,
    "scope-not-found": /(datacenter|datastore|folder|cluster|resource pool) '_*' not found/,
    "unproven-not-found": /no vm found/,
  },
};
