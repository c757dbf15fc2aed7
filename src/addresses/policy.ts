import * as z from "zod/mini";
import { type OptionReading, readOptions } from "../shared/options.js";
import { type Cidr, parseCidr } from "../shared/ip.js";
import { type Diagnostic, quoteText, type Result, makeResult } from "../shared/result.js";
import { listOf, shortText } from "../shared/schema.js";
import { warnOfUnknownOptions } from "../shared/unknown-options.js";
import { warning } from "../shared/diagnostics.js";
import { buildQuickSchema } from "../shared/quick-schema.js";
import { FAMILIES, type Family } from "./ip-facts.js";
import { maybeFlag, maybeList, maybeText } from "../shared/replies.js";
import type { AddressPolicy, AddressTypePolicy } from "./types.js";

// Every address is tried against every range, so the ranges are bounded.
const MAX_CIDRS = 1000;

const TYPE_KEYS = ["includeCidrs", "excludeCidrs", "preferCidrs", "preferNetwork"] as const;

const INVALID_POLICY = {
  code: "invalid-policy",
  hint: "No address is chosen until the policy is fixed.",
  unknownCode: "unknown-policy-key",
} as const satisfies OptionReading;

/** Two lists of ranges that an IP must pass. */
export interface CidrFilter {
  readonly includeCidrs: readonly Cidr[];
  readonly excludeCidrs: readonly Cidr[];
}

/** An `AddressTypePolicy`, checked and with its defaults. */
export interface TypePolicy extends CidrFilter {
  readonly preferCidrs: readonly Cidr[];
  readonly preferNetwork: string | undefined;
}

/** Each network's name or ID, with its place in the policy's list. */
export type NetworkList = ReadonlyMap<string | undefined, number>;

/** An `AddressPolicy`, checked and with its defaults. */
export interface CheckedPolicy extends CidrFilter {
  readonly internalNetworkName: NetworkList;
  readonly publicNetworkName: NetworkList;
  readonly addressSortOrder: readonly Cidr[];
  readonly ipv6SupportDisabled: boolean;
  readonly ipFamilies: readonly Family[];
  readonly requireFamilies: boolean;
  readonly internalIp: TypePolicy;
  readonly externalIp: TypePolicy;
  readonly onePerFamily: boolean;
  readonly dropLinkLocal: boolean;
  readonly includeSecondary: boolean;
  readonly primaryInterfaceOnly: boolean;
  readonly providedNodeIp: string | undefined;
  readonly order: "port" | "interface" | "network";
}

/** A list in which a bad range is an error. Skipping it could let in what it was meant to keep out. */
export function maybeCidrs() {
  const isCidr = z.refine<string>((text) => parseCidr(text) !== undefined, {
    error: ({ input }) =>
      `a CIDR such as 10.0.0.0/8 or 10.0.0.5/32, not ${quoteText(String(input))}`,
  });
  return z.nullish(listOf(shortText.check(isCidr), MAX_CIDRS));
}

const policySchema = buildQuickSchema(() => {
  const cidrs = maybeCidrs();
  const forOneType = z.looseObject({
    includeCidrs: cidrs,
    excludeCidrs: cidrs,
    preferCidrs: cidrs,
    preferNetwork: maybeText,
  } satisfies Record<keyof AddressTypePolicy, unknown>);
  return z.object({
    internalNetworkName: maybeList(shortText),
    publicNetworkName: maybeList(shortText),
    addressSortOrder: z.nullish(listOf(maybeText, MAX_CIDRS)),
    ipv6SupportDisabled: maybeFlag,
    includeCidrs: cidrs,
    excludeCidrs: cidrs,
    ipFamilies: maybeList(z.enum(FAMILIES)),
    requireFamilies: maybeFlag,
    internalIp: z.nullish(forOneType),
    externalIp: z.nullish(forOneType),
    onePerFamily: maybeFlag,
    dropLinkLocal: maybeFlag,
    includeSecondary: maybeFlag,
    primaryInterfaceOnly: maybeFlag,
    providedNodeIp: maybeText,
    order: z.nullish(z.enum(["port", "interface", "network"])),
  } satisfies Record<keyof AddressPolicy, unknown>);
});

type Given = z.output<ReturnType<typeof policySchema>>;

const NO_NETWORKS: NetworkList = new Map();

function toNetworkList(names: Given["internalNetworkName"]): NetworkList {
  return names ? new Map([...new Set(names)].map((name, place) => [name, place])) : NO_NETWORKS;
}

function parseRanges(texts: Given["addressSortOrder"]): Cidr[] {
  return texts?.map((text) => parseCidr(text ?? "")).filter((cidr) => cidr !== undefined) ?? [];
}

function toTypePolicy(given: Given["internalIp"]): TypePolicy {
  return {
    includeCidrs: parseRanges(given?.includeCidrs),
    excludeCidrs: parseRanges(given?.excludeCidrs),
    preferCidrs: parseRanges(given?.preferCidrs),
    preferNetwork: given?.preferNetwork || undefined,
  };
}

function fillDefaults(given: Given): CheckedPolicy {
  return {
    internalNetworkName: toNetworkList(given.internalNetworkName),
    publicNetworkName: toNetworkList(given.publicNetworkName),
    addressSortOrder: parseRanges(given.addressSortOrder),
    ipv6SupportDisabled: given.ipv6SupportDisabled ?? false,
    includeCidrs: parseRanges(given.includeCidrs),
    excludeCidrs: parseRanges(given.excludeCidrs),
    ipFamilies: given.ipFamilies ? [...new Set(given.ipFamilies)] : [],
    requireFamilies: given.requireFamilies ?? false,
    internalIp: toTypePolicy(given.internalIp),
    externalIp: toTypePolicy(given.externalIp),
    onePerFamily: given.onePerFamily ?? false,
    dropLinkLocal: given.dropLinkLocal ?? false,
    includeSecondary: given.includeSecondary ?? false,
    primaryInterfaceOnly: given.primaryInterfaceOnly ?? false,
    providedNodeIp: given.providedNodeIp ?? undefined,
    order: given.order ?? "port",
  };
}

function warnOfSkippedRanges(
  { addressSortOrder: items }: Given,
  policy: CheckedPolicy,
): Diagnostic[] {
  if (!items || items.length === policy.addressSortOrder.length) return [];
  return items.flatMap((item, index) => {
    if (parseCidr(item ?? "")) return [];
    const message = `${quoteText(item ?? "")} in the sort order is not a CIDR, and is skipped.`;
    return warning("sort-order-item-skipped", message, {
      hint: "Write each range as an address and a length, such as 10.0.0.0/8 or 10.0.0.5/32.",
      path: `addressSortOrder[${index}]`,
    });
  });
}

function warnOfUnknownTypeKeys(given: Given["internalIp"]): Diagnostic[] {
  if (!given) return [];
  return warnOfUnknownOptions(Object.keys(given), TYPE_KEYS, INVALID_POLICY.unknownCode);
}

const DEFAULT_POLICY = /* @__PURE__ */ (() => makeResult(fillDefaults({})))();

export function readPolicy(policy: unknown): Result<CheckedPolicy> {
  if (policy == null) return DEFAULT_POLICY;
  const read = readOptions(policySchema(), policy, INVALID_POLICY);
  if (!read.ok) return read;
  const given = read.value;
  const checked = fillDefaults(given);
  return makeResult(checked, [
    ...warnOfSkippedRanges(given, checked),
    ...read.diagnostics,
    ...warnOfUnknownTypeKeys(given.internalIp),
    ...warnOfUnknownTypeKeys(given.externalIp),
  ]);
}

/** Whether a name is that of a key of the policy. */
export function isPolicyKey(name: string): boolean {
  return Object.hasOwn(policySchema().shape, name);
}
