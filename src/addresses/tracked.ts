import * as z from "zod/mini";
import { type Ip, makeIpKey, parseIp } from "../shared/ip.js";
import { type Result, makeResult } from "../shared/result.js";
import { type Complaint, listOf, MAX_TEXT_LENGTH, readShape, shortText } from "../shared/schema.js";
import { buildQuickSchema } from "../shared/quick-schema.js";
import type { PlacedCandidate } from "./draft.js";
import { FAMILIES, type Family } from "./ip-facts.js";
import { isObject, maybeFlag, maybeNumber, maybeText } from "../shared/replies.js";
import { ADDRESS_RULES, type AddressRule } from "./rules.js";
import type { AddressCandidate, AddressDecision, NodeAddress } from "./types.js";

const INVALID_CANDIDATE = {
  code: "invalid-candidate",
  hint: "Pass the value of an adapter's result, or a list of { address, type }.",
} as const satisfies Complaint;

const TYPES = ["InternalIP", "ExternalIP", "Hostname", "InternalDNS", "ExternalDNS"] as const;

const isText = (value: unknown) => typeof value === "string" && value.length <= MAX_TEXT_LENGTH;
const isNumberOrMissing = (value: unknown) => value == null || Number.isFinite(value);

/** Passes the usual candidates, several times as fast as their schema. It passes none that the schema refuses. */
function isPlainlyValid(given: unknown): boolean {
  if (!isObject(given) || !isText(given.address) || !TYPES.some((type) => type === given.type))
    return false;
  return (
    isText(given.networkName ?? "") &&
    isText(given.networkId ?? "") &&
    typeof (given.inactive ?? false) === "boolean" &&
    typeof (given.secondary ?? false) === "boolean" &&
    (given.onlyIfListed ?? given.family) == null &&
    isNumberOrMissing(given.interfaceIndex) &&
    isNumberOrMissing(given.place) &&
    isNumberOrMissing(given.placeIfPublic)
  );
}

const buildCandidateSchema = () =>
  z.object({
    address: shortText,
    type: z.enum(TYPES),
    networkName: maybeText,
    networkId: maybeText,
    interfaceIndex: maybeNumber,
    inactive: maybeFlag,
    secondary: z.nullish(z.union([z.boolean(), z.enum(["unless-family-listed"])], "true or false")),
    onlyIfListed: z.nullish(z.enum(["family", "network"])),
    family: z.nullish(z.enum(FAMILIES)),
    place: maybeNumber,
    placeIfPublic: maybeNumber,
  } satisfies Record<keyof PlacedCandidate, unknown>);

type CheckedCandidate = z.output<ReturnType<typeof buildCandidateSchema>>;

const candidatesSchema = buildQuickSchema(() =>
  listOf(
    z.union([z.custom<CheckedCandidate>(isPlainlyValid), buildCandidateSchema()], "an object"),
  ),
);

/** A place after all that are stated. Not Infinity, so that two of them subtract to 0. */
export const LAST = Number.MAX_SAFE_INTEGER;

/** A candidate on its way through the selector, with the rule that has decided its fate so far. */
export interface TrackedAddress {
  readonly address: string;
  /** Missing for a name, even one that looks like an IP, and for an IP that does not parse. */
  readonly ip: Ip | undefined;
  /** The IP's family, or the one that a name goes with. */
  readonly family: Family | undefined;
  /** The same for every spelling of an address. */
  readonly key: string;
  readonly networkName: string | undefined;
  readonly networkId: string | undefined;
  readonly interfaceIndex: number | undefined;
  readonly inactive: boolean;
  readonly secondary: AddressCandidate["secondary"];
  readonly onlyIfListed: AddressCandidate["onlyIfListed"];
  readonly placeIfPublic: number | undefined;
  place: number;
  type: NodeAddress["type"];
  /** It starts as `invalid-policy`, so that nothing is kept until a valid policy says so. */
  rule: AddressRule;
}

export function isIpType(type: NodeAddress["type"]): boolean {
  return type === "InternalIP" || type === "ExternalIP";
}

export function track(candidate: CheckedCandidate): TrackedAddress {
  const { address, type } = candidate;
  const ip = isIpType(type) ? parseIp(address) : undefined;
  return {
    address,
    ip,
    family: ip?.kind() ?? candidate.family ?? undefined,
    key: ip ? makeIpKey(ip) : address,
    networkName: candidate.networkName ?? undefined,
    networkId: candidate.networkId ?? undefined,
    interfaceIndex: candidate.interfaceIndex ?? undefined,
    inactive: candidate.inactive ?? false,
    secondary: candidate.secondary ?? false,
    onlyIfListed: candidate.onlyIfListed ?? undefined,
    placeIfPublic: candidate.placeIfPublic ?? undefined,
    place: candidate.place ?? LAST,
    type,
    rule: "invalid-policy",
  };
}

export function readCandidates(candidates: unknown): Result<TrackedAddress[]> {
  const read = readShape(candidatesSchema(), candidates, INVALID_CANDIDATE, ["candidates"]);
  return read.ok ? makeResult(read.value.map(track)) : read;
}

export function toDecision(entry: TrackedAddress): AddressDecision {
  const { address, type, rule } = entry;
  const network = entry.networkName ?? entry.networkId;
  const { keeps, reason } = ADDRESS_RULES[rule];
  return { address, type, network, kept: keeps, rule, reason };
}
