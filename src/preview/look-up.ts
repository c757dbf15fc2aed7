/** What the Go controller's look-up of one Node's server gives. */
import {
  describeReason,
  type ClientReason,
  type CloudAsGo,
  type ServerLookUp,
} from "../client/index.js";
import type { CloudConf, NetworkingSettings } from "../config/index.js";
import type { Classification } from "../errors/index.js";
import { readShape } from "../shared/schema.js";
import { REPLIES, type Replies } from "./go-addresses.js";
import type { PreviewedNode } from "./nodes.js";

export interface FoundServer {
  readonly outcome: "found";
  readonly id: string;
  readonly name: string;
  readonly status: string;
  /** Go needs the flavor for a label, and without it works out nothing at all. */
  readonly hasFlavor: boolean;
  readonly replies: Replies;
  readonly networking: NetworkingSettings;
  readonly region: string;
}

export interface FailedLookUp {
  /** Go's look-up would be `refused` whenever it is tried. Ours was `unanswered` this time. */
  readonly outcome: "refused" | "unanswered";
  readonly cause: Classification;
}

export type LookUp =
  FoundServer | FailedLookUp | Exclude<ServerLookUp, { outcome: "found" | "failed" }>;

/** The reasons for which Go's own look-up fails too, and goes on failing. */
const REFUSALS: readonly string[] = [
  "foreign-provider-id",
  "foreign-region",
  "name-not-found",
  "name-shared",
] satisfies ClientReason[];

export function failLookUp(cause = describeReason("invalid-config")): FailedLookUp {
  return { outcome: REFUSALS.includes(cause.reason) ? "refused" : "unanswered", cause };
}

/** The server that a Node's provider ID names. Go demands no UUID, and trims nothing. */
export function parseGoProviderId(text: string): { region: string; id: string } | undefined {
  const whole = text.includes("://") ? text : `openstack://${text}`;
  // openstack://RegionOne/ID, or openstack:///ID
  const [, region = "", id] = /^openstack:\/\/([^/]*)\/([^/]+)$/.exec(whole) ?? [];
  return id === undefined ? undefined : { region, id };
}

/** Go looks for a server by the Node's provider ID or, if it has none, by the Node's name. */
export function chooseTarget({ metadata, spec }: PreviewedNode, region: string) {
  if (!spec?.providerID) return { name: metadata.name.toLowerCase() };
  const parsed = parseGoProviderId(spec.providerID);
  if (!parsed) return { refusal: "foreign-provider-id" } as const;
  if (parsed.region && parsed.region !== region) return { refusal: "foreign-region" } as const;
  return { id: parsed.id };
}

export function lookUpTarget(
  { id, name, refusal }: ReturnType<typeof chooseTarget>,
  cloud: CloudAsGo,
  config: CloudConf,
): LookUp {
  if (refusal) return failLookUp(describeReason(refusal));
  const answer = id === undefined ? cloud.findByName(name) : cloud.findById(id);
  if (answer.outcome === "failed") return failLookUp(answer.cause);
  if (answer.outcome !== "found") return answer;
  const { server, hasFlavor, networking } = answer;
  const replies = readShape(REPLIES, { server, ...networking }, { code: "malformed-reply" });
  if (!replies.ok) return failLookUp(describeReason("invalid-response"));
  return {
    outcome: "found",
    id: server.id,
    name: server.name ?? "",
    status: String(server.status),
    hasFlavor,
    replies: replies.value,
    networking: config.networking,
    region: config.global.region ?? "",
  };
}
