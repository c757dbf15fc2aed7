/** What the Go controller does to one Node, given what its look-up of the server gives. */
import { type MissingServer, SAMPLE_SIZE } from "../client/index.js";
import type { Observation } from "../observe/index.js";
import { isLabelValue } from "../observe/label-value.js";
import { hasTaint, isReady, isUninitialized, SHUTDOWN_TAINT } from "../reconcile/node.js";
import { type Diagnostic, quoteText } from "../shared/result.js";
import type { FailedLookUp, FoundServer, LookUp } from "./look-up.js";
import {
  type ForecastAddress,
  type ForecastDecision,
  forecastAddresses,
} from "./node-addresses.js";
import type { PreviewedNode } from "./nodes.js";

/** What Go can do, the worst first, each with the words that follow "Go would". */
export const ACTIONS = {
  delete: "delete it now",
  "delete-when-not-ready": "delete it as soon as it is not Ready",
  "leave-uninitialized": "leave it uninitialised",
  initialize: "initialise it",
  "change-addresses": "change its addresses",
  "leave-without-internal-ip": "leave it with no InternalIP",
  "add-shutdown-taint": "taint it as shut down",
  "remove-shutdown-taint": "remove its shutdown taint",
};

export type Action = keyof typeof ACTIONS;

/** One Node of `preview --json`. */
export interface Forecast {
  readonly name: string;
  readonly state: Observation<unknown>["state"];
  /** Empty if Go would do nothing. Left out if the cloud did not answer or was not asked, so that nobody can tell. */
  readonly actions?: readonly Action[];
  readonly addresses: readonly ForecastAddress[];
  readonly diagnostics: readonly Diagnostic[];
  /** The Node as it is now. */
  readonly node: {
    readonly providerId: string | undefined;
    readonly ready: boolean;
    readonly initialized: boolean;
    readonly addresses: readonly ForecastAddress[];
  };
  readonly server?: Pick<FoundServer, "id" | "name" | "status">;
  readonly decisions?: readonly ForecastDecision[];
  /** What put the addresses in their order. */
  readonly order?: string;
}

type Outcome = Omit<Forecast, "name" | "node">;

const NOT_FOUND: Record<MissingServer["evidence"], Pick<Diagnostic, "message" | "hint">> = {
  nova: {
    message: "Nova has no server with the Node's provider ID.",
    hint: "Nova says the same of another project's servers. If the machine runs, check the config's project and region.",
  },
  "other-404": {
    message:
      "The request for the Node's server gets a 404 that proves nothing, but Go takes any 404 for a deleted server.",
    hint: "Check that the provider ID ends in the server's UUID, and that the catalog's URL leads to Nova.",
  },
  "guessed-region": {
    message:
      "Nova has no server with the Node's provider ID in the catalog's first region, which Go uses.",
    hint: "The catalog has several regions. Set region to the one that the cluster is in.",
  },
};

const NOT_ASKED: Outcome = {
  state: "unknown",
  addresses: [],
  diagnostics: [
    {
      code: "server-not-listed",
      severity: "error",
      message: `Nova does not list the Node's server, and was not asked about it. It found none in a sample of ${SAMPLE_SIZE} such servers.`,
      hint: "Check the config's project and region. --ask-all asks about each server, and --node NAME about one.",
    },
  ],
};

const REFUSALS: Readonly<Record<string, string>> = {
  "foreign-provider-id": "Go cannot read the Node's provider ID.",
  "foreign-region": "The Node's provider ID names another region than the config.",
  "name-not-found":
    "The Node has no provider ID, and no server has its name. " +
    "Before release 1.32, Go deleted such a Node when it was not Ready.",
  "name-shared": "The Node has no provider ID, and several servers have its name.",
};

const leaveUninitialized = (node: PreviewedNode): Action[] =>
  isUninitialized(node) ? ["leave-uninitialized"] : [];

/** Readiness is Go's only guard: it has no grace period, no second look and no cap. */
function foretellMissing(node: PreviewedNode, { evidence }: MissingServer): Outcome {
  return {
    state: evidence === "nova" ? "absent" : "unknown",
    actions: isReady(node) ? ["delete-when-not-ready", ...leaveUninitialized(node)] : ["delete"],
    addresses: [],
    diagnostics: [{ code: "server-not-found", severity: "error", ...NOT_FOUND[evidence] }],
  };
}

function foretellFailed(node: PreviewedNode, { outcome, cause }: FailedLookUp): Outcome {
  const { reason, hint } = cause;
  const unknown = { state: "unknown", addresses: [] } as const;
  if (outcome === "unanswered") {
    const message = `The cloud gave no usable answer about the Node's server (${reason}).`;
    return { ...unknown, diagnostics: [{ code: "no-answer", severity: "error", message, hint }] };
  }
  const message = REFUSALS[reason] ?? reason;
  return {
    ...unknown,
    actions: leaveUninitialized(node),
    diagnostics: [{ code: "look-up-fails", severity: "error", message, hint }],
  };
}

/** Go fails before it reaches the addresses. A Node that has its addresses merely keeps them. */
function foretellWithoutFlavor(node: PreviewedNode): Outcome {
  const diagnostic: Diagnostic = {
    code: "flavor-not-found",
    severity: isUninitialized(node) ? "error" : "warning",
    message: "Nova does not give the server's flavor, and without it Go works out no addresses.",
    hint: "The flavor was deleted, or is private to another project. Resize the server to one that this project sees.",
  };
  return {
    state: "present",
    actions: leaveUninitialized(node),
    addresses: [],
    diagnostics: [diagnostic],
  };
}

/** Go copies the region into a label as it is, and the API server refuses the whole update. */
function checkRegionLabel(node: PreviewedNode, { region }: FoundServer): Diagnostic[] {
  if (!isUninitialized(node) || region === "" || isLabelValue(region)) return [];
  const message = `Go makes a label of the region ${quoteText(region)}, which no label can hold.`;
  const hint = "A label's value has at most 63 letters, digits, dashes, underscores and dots.";
  return [{ code: "invalid-region-label", severity: "error", message, hint }];
}

function foretellWithAddresses(node: PreviewedNode, server: FoundServer): Outcome {
  const { addresses, decisions, order, isRefused, isChanged, diagnostics } = forecastAddresses(
    node,
    server,
  );
  const labelFaults = checkRegionLabel(node, server);
  const actions: Action[] = [];
  if (isRefused || labelFaults.length > 0) {
    actions.push(...leaveUninitialized(node));
  } else {
    if (isUninitialized(node)) actions.push("initialize");
    else if (isChanged) actions.push("change-addresses");
    const afterwards = isChanged ? addresses : (node.status?.addresses ?? []);
    if (!afterwards.some(({ type }) => type === "InternalIP"))
      actions.push("leave-without-internal-ip");
  }
  return {
    state: "present",
    actions,
    addresses,
    diagnostics: [...labelFaults, ...diagnostics],
    decisions,
    order,
  };
}

function foretellFound(node: PreviewedNode, server: FoundServer): Outcome {
  const { id, name, status, hasFlavor } = server;
  const outcome = hasFlavor ? foretellWithAddresses(node, server) : foretellWithoutFlavor(node);
  const isNewlyDown = status === "SHUTOFF" && !isReady(node) && !hasTaint(node, SHUTDOWN_TAINT.key);
  const actions = [...(outcome.actions ?? [])];
  if (isNewlyDown) actions.push("add-shutdown-taint");
  return { ...outcome, actions, server: { id, name, status } };
}

function foretellOutcome(node: PreviewedNode, lookUp: LookUp): Outcome {
  if (lookUp.outcome === "found") return foretellFound(node, lookUp);
  if (lookUp.outcome === "not-asked") return NOT_ASKED;
  return lookUp.outcome === "not-found"
    ? foretellMissing(node, lookUp)
    : foretellFailed(node, lookUp);
}

export function forecastNode(node: PreviewedNode, lookUp: LookUp): Forecast {
  const outcome = foretellOutcome(node, lookUp);
  // Go takes this taint off a Ready Node without asking the cloud.
  const isBackUp = isReady(node) && hasTaint(node, SHUTDOWN_TAINT.key);
  return {
    name: node.metadata.name,
    ...outcome,
    ...(isBackUp && outcome.actions && { actions: [...outcome.actions, "remove-shutdown-taint"] }),
    node: {
      providerId: node.spec?.providerID,
      ready: isReady(node),
      initialized: !isUninitialized(node),
      addresses: node.status?.addresses ?? [],
    },
  };
}
