import type { ErrorSource, Rule } from "../rule-types.js";

const PROTECTED = "protection mode enabled";

/** The mistakes that Proxmox reports as 500, for a text that has only a plain status before them. */
export const PROXMOX_STATUS_LINES: readonly Rule[] = [
  {
    reason: "dependency-not-found",
    statuses: [500],
    // error 500: storage 'fast' does not exist
    says: [/\b(storage|pool|volume|bridge) '_+' does not exist/, "no such logical volume"],
  },
  { reason: "invalid-request", statuses: [500], says: ["no options specified"] },
  { reason: "blocked", statuses: [500], says: [PROTECTED] },
];

/** Proxmox VE. It answers 500 to most mistakes, with the cause in the status line, so words decide. */
export const proxmox: ErrorSource = {
  name: "proxmox",
  // { "data": null, "message": "Configuration file 'nodes/pve/qemu-server/100.conf' does not exist\n" }
  shapes: [
    { when: { message: /^Configuration file '[^']*\.conf' does not exist/ }, message: "message" },
  ],
  formats: [
    // 500 Configuration file 'nodes/pve/qemu-server/100.conf' does not exist
    {
      marker: " Configuration file '",
      // It takes in the label before the status, or that label's format would start first and win.
      pattern: new RegExp(
        String.raw`([Ee]rror:? |HTTP(/[\d.]{1,3})? )?(?<status>500)( Internal Server Error:| response - Reason:|:)? ` +
          String.raw`Configuration file (?<message>'_+' does not exist)`,
        "dg",
      ),
    },
  ],
  rules: [
    {
      reason: "unproven-not-found",
      says: ["does not exist"],
      hint: "This Proxmox host does not have the VM. It may have moved to another host of the cluster.",
    },
  ],
  wordings: [
    {
      reason: "unauthenticated",
      says: [
        "invalid pve ticket",
        // token 'ccm' access expired
        "access expired",
      ],
    },
    { reason: "forbidden", says: ["permission check failed", "only root can set"] },
    { reason: "invalid-request", says: ["parameter verification failed"] },
    { reason: "blocked", says: [PROTECTED] },
    {
      reason: "busy",
      says: [
        // can't lock file '/var/lock/qemu-server/lock-100.conf' - got timeout
        { from: ["can"], pattern: /can't lock file '_+' - got timeout/y },
        // VM is locked (clone)
        { from: ["vm", "ct"], pattern: /\w\w (\d+ )?is locked \([a-z-]+\)/y },
        "qemu guest agent is not running",
      ],
    },
    {
      reason: "dependency-not-found",
      says: [
        // 500 storage 'fast' does not exist
        { from: ["500"], pattern: /500 (storage|pool) '_+' does not exist/y },
      ],
    },
    {
      reason: "unavailable",
      hint: "The Proxmox host could not reach another host of its cluster. Check that host, and the node's name.",
      // 595 Errors during connection establishment
      says: [
        {
          from: ["595", "596"],
          pattern: /59[56] (errors? during|connection|no route|broken)[a-z ]{0,40}[a-z]/y,
        },
      ],
    },
  ],
};
