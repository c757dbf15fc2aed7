import type { AddressCandidate, AddressPolicy } from "../../addresses/index.js";
import type { Diagnostic, Result } from "../../shared/result.js";
import type { LoadedConfig } from "../configs/load.js";

/** The flags that only some clouds take. */
export const CLOUD_FLAGS = {
  config: { type: "string" },
  ports: { type: "string" },
  subports: { type: "string" },
  networks: { type: "string" },
  instance: { type: "string" },
  "node-name": { type: "string" },
  "network-id": { type: "string" },
  "address-family": { type: "string" },
} as const;

export type CloudFlags = Partial<Record<keyof typeof CLOUD_FLAGS, string>>;

export interface CloudInput {
  readonly provider: string;
  /** The JSON of each file argument. There is one, unless the cloud `takesSeveralFiles`. */
  readonly documents: readonly object[];
  readonly flags: CloudFlags;
  /** From `--ip-family`. */
  readonly ipFamilies: readonly string[] | undefined;
  readonly config: LoadedConfig | undefined;
}

/** What the selector needs. The flags override `policy`, which comes from the config. */
export interface SelectorInput {
  readonly candidates: readonly AddressCandidate[];
  readonly policy?: AddressPolicy | undefined;
}

/** How the `addresses` command reads one cloud. */
export interface MachineReader {
  readonly flags: readonly (keyof CloudFlags)[];
  readonly takesSeveralFiles?: true;
  /** Which program's reading of the config counts, where several programs read it. */
  readonly consumer?: "cloud-controller-manager";
  /** Whether a Node that has only ExternalIPs is ordinary. */
  readonly needsNoInternalIp?: (flags: CloudFlags) => boolean;
  /** Whether a record, such as the first item of a list, can only be this cloud's. */
  readonly recognises?: (record: Readonly<Record<string, unknown>>) => boolean;
  readonly read: (input: CloudInput) => Result<SelectorInput> | Promise<Result<SelectorInput>>;
}

export function toSelectorInput(
  candidates: Result<readonly AddressCandidate[]>,
  policy?: AddressPolicy,
  warnings: readonly Diagnostic[] = [],
): Result<SelectorInput> {
  const diagnostics = [...warnings, ...candidates.diagnostics];
  if (!candidates.ok) return { ok: false, diagnostics };
  return { ok: true, value: { candidates: candidates.value, policy }, diagnostics };
}
