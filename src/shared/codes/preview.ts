import type { CodeTable } from "./row.js";

/** The codes of the command `preview`. "Go" is OpenStack's own cloud controller manager. */
export const PREVIEW_CODES = {
  "server-not-found": {
    severity: "error",
    summary: "The request for a Node's server gets a 404.",
    explanation:
      "OpenStack's controller takes any 404 for a deleted server, and deletes the Node as soon as it is not Ready. " +
      "Nova says the same of another project's servers, so if the machine runs, check the config's project and region.",
  },
  "server-not-listed": {
    severity: "error",
    summary: "Nova does not list a Node's server, and was not asked about it.",
    explanation:
      "With more than 500 Nodes, preview first asks about 40 of the servers that Nova's list lacks. Nova found none of them, " +
      "so preview left the rest, and cannot tell what would become of their Nodes. Check the project and region, or pass --ask-all.",
  },
  "look-up-fails": {
    severity: "error",
    summary: "OpenStack's controller could not look for a Node's server.",
    explanation:
      "It cannot read the provider ID, or the ID names another region, or the Node has no ID and no server or several have its name. " +
      "A new Node stays uninitialised.",
  },
  "no-answer": {
    severity: "error",
    summary: "The cloud gave no usable answer about a Node's server.",
    explanation:
      "Nothing can be said of this Node. The message gives the reason, and the hint what to check.",
  },
  "internal-ip-changes": {
    severity: "error",
    summary: "A Node's first InternalIP would change.",
    explanation:
      "Logs, exec and the Pod network use that IP. Pin it with internal-network-name, address-sort-order or kubelet's --node-ip.",
  },
  "addresses-change": {
    severity: "warning",
    summary: "A Node's addresses would change.",
    explanation: "Its first InternalIP stays. The message says what changes, and why.",
  },
  "unusable-node-ip": {
    severity: "error",
    summary: "kubelet's --node-ip is not among the addresses that the controller would find.",
    explanation:
      "The controller then sets no addresses, and a new Node stays uninitialised. " +
      "--node-ip must be one of the server's IPs, or one of each family joined by a comma.",
  },
  "invalid-region-label": {
    severity: "error",
    summary: "No label can hold the region's name.",
    explanation:
      "OpenStack's controller copies the region into a label, and the API server refuses the update, so a new Node stays " +
      "uninitialised. A label's value has at most 63 letters, digits, dashes, underscores and dots.",
  },
  "flavor-not-found": {
    severity: "warning",
    summary: "A server's flavor is deleted or hidden.",
    explanation:
      "Without the flavor, OpenStack's controller works out no addresses. For a new Node, which stays uninitialised, " +
      "this is an error. Resize the server to a flavor that the project sees.",
  },
  "controller-cannot-start": {
    severity: "error",
    summary: "OpenStack's controller could not start with this config.",
    explanation:
      "The login fails, or the catalog lacks Nova or Neutron. The command probe shows the step that fails.",
  },
  "config-has-errors": {
    severity: "warning",
    summary: "The config has errors that did not stop the preview.",
    explanation:
      "They may stop the controller before it reaches any Node. The command check shows each in its line.",
  },
} as const satisfies CodeTable;
