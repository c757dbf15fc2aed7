import type { Provider } from "../provider.js";

const DELETED = /has already been deleted or has not been completely created/;

/** vCenter's SOAP faults, all of which arrive as HTTP 500, and govmomi's text for them. */
export const vsphere: Provider = {
  name: "vsphere",
  absentStatuses: [500],
  shapes: [
    {
      when: { "": /^(?=\s*<)[^]*<faultcode>ServerFaultCode</ },
      codes: [/<detail>\s*<(\w+)Fault\b/],
      message: /<faultstring>([^<]*)</,
      subject: /<obj [^<>]{0,100}?(?<= )type="(\w+)"[^<>]{0,100}>([^<]*)</,
    },
  ],
  formats: [/ServerFaultCode: (?<message>.*)/dg],
  rules: [
    { reason: "not-found", says: DELETED, subject: /^$|^(vim\.)?VirtualMachine:/ },
    { reason: "dependency-not-found", says: DELETED, absentIfAsked: true },
    { reason: "unauthenticated", code: /InvalidLogin|NotAuthenticated/ },
    {
      reason: "unauthenticated",
      says: /cannot complete login|session is not authenticated|^notauthenticated/,
    },
    { reason: "forbidden", code: /NoPermission/ },
    { reason: "forbidden", says: /permission to perform this operation was denied|^nopermission/ },
    { reason: "busy", code: /TaskInProgress|FileLocked/ },
    { reason: "busy", says: /another task is already in progress|since it is locked/ },
    { reason: "conflict", says: /concurrent modification/ },
    { reason: "unavailable", says: /unable to communicate with the remote host/ },
    { reason: "no-capacity", says: /insufficient (\w+ ){0,2}(resources|space)/ },
    { reason: "in-use", says: /is in use/ },
    { reason: "already-exists", says: /already exists/ },
    { reason: "invalid-request", says: /parameter was not correct|invalid configuration/ },
    { reason: "blocked", says: /in the current state/ },
    { reason: "unsupported", says: /not supported/ },
    { reason: "unproven-not-found", says: /not (be )?found/ },
    { reason: "server-error", says: /general system error/ },
    // The status says nothing about any other fault.
    { reason: "unrecognized", weak: true },
  ],
  phrases: {
    "scope-not-found": /(datacenter|datastore|folder|cluster|resource pool) '_*' not found/,
    "unproven-not-found": /no vm found/,
    unauthenticated: /cannot complete login|session is not authenticated|notauthenticated/,
  },
};
