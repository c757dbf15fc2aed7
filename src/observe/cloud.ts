/** What the observations need to know of one cloud. Each file in providers/ fills this in. */
import type { AdapterParts } from "../addresses/adapter.js";
import type { AddressPolicy, NodeAddress } from "../addresses/types.js";
import type { Maybe } from "../shared/maybe.js";
import type { Diagnostic, Result } from "../shared/result.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";

/** An {@link Instance} without its addresses, and with its labels as the cloud spelt them. */
export interface MachineFacts extends Pick<
  Instance,
  "providerId" | "shutdown" | "deleting" | "additionalLabels"
> {
  readonly name: Maybe<string>;
  readonly instanceType?: Maybe<string>;
  readonly zone?: Maybe<string>;
  readonly region?: Maybe<string>;
  readonly warning?: Diagnostic | undefined;
}

/** Which machine an ID or a listed item stands for. */
export interface MachineIdentity {
  /** Equal for every spelling of one machine's ID. It is empty for a machine that is listed without one. */
  readonly key: string;
  /** What one call lists, such as a region or a resource group, in lower case, where the ID tells. */
  readonly place?: string | undefined;
}

/** For each item of a listing. Nothing, if it cannot be read. */
export type Identities = readonly (MachineIdentity | undefined)[];

/** The names by which a Node with no provider ID finds a machine. */
export interface MachineNames {
  /** What the cloud's own controller matches. */
  readonly matched: readonly Maybe<string>[];
  /** What it tries next, for the Node's name and then for that name's first label. */
  readonly fallback?: readonly Maybe<string>[];
  /** What it does not match, though a Node of this name may well run on the machine. */
  readonly unmatched?: readonly Maybe<string>[];
  /** Why the machine may have other names than these, to end the sentence "instances[3] …". */
  readonly gap?: string | undefined;
}

/** A creation or a finished deletion, from the cloud's own record of what was done. */
export interface MachineEvent {
  readonly key: string;
  readonly kind: "creation" | "deletion";
  readonly time: Maybe<Date | string>;
}

/** What is known of the Node whose machine is sought. */
export interface SoughtNode {
  readonly name: string;
  readonly readAddresses: () => Maybe<readonly Pick<NodeAddress, "address">[]>;
}

/** Says why a machine that is missing from a listing may still exist, if there is a reason. */
export type DoubtAbsence = (
  instanceId: string,
  nodeName?: string,
) => Observation<never> | undefined;

export interface Cloud<Machine, Others, Options extends InstanceOptions> extends AdapterParts<
  Machine,
  Others,
  Options
> {
  /** The facts about a machine that exists, or else what its record proves. */
  readonly describe: (
    machine: Machine,
    options: Options,
    others: Others,
  ) => MachineFacts | Observation<never>;
  /** The address policy, if it is not just the option `addressPolicy`. */
  readonly choosePolicy?: (options: Options) => Result<AddressPolicy | undefined>;
  /** Names the reply that holds the machine's addresses, if it was not passed. */
  readonly nameMissingReply?: (machine: Machine, others: Others) => string | undefined;
  /** The guest itself reports the addresses, so a machine that is off has none. */
  readonly guestReportsAddresses?: true;

  /** Nothing, unless the text is the ID of a machine that this cloud's listings would hold. */
  readonly identifyId: (instanceId: string) => MachineIdentity | undefined;
  /** The key of an ID in its usual form, if that is not the ID itself. If a machine has it, the ID need not be parsed. */
  readonly guessKey?: (instanceId: string) => string;
  /** Nothing, unless the item is one of this cloud's machines. It may be damaged in other ways. */
  readonly identifyItem: (item: Readonly<Record<string, unknown>>) => MachineIdentity | undefined;
  /** Looks through a listing once, for this cloud's own reasons to doubt an absence. */
  readonly findDoubts?: (
    items: readonly unknown[],
    options: Options,
    identities: Identities,
  ) => DoubtAbsence;

  readonly listNames: (machine: Machine, options: Options, others: Others) => MachineNames;
  /** The name that the cloud's controller looks for, if it is not the Node's whole name. */
  readonly shortenNodeName?: (nodeName: string) => string;
  /** What else decides a match by name, for the hint of one that is in doubt. */
  readonly matchHint?: string;
  /** Labels, each with a value in lower case, which say that a Node's machine is in none of this cloud's listings. */
  readonly foreignLabels?: readonly (readonly [key: string, value: string])[];
  /** Where `others` is about one machine: reads those of a whole listing, and gives each machine its own. */
  readonly shareOthers?: (listing: unknown) => Result<(machine: Machine) => Others>;
  /** The options for the machine of one Node. */
  readonly fitToNode?: (options: Options, node: SoughtNode) => Options;
  /** Reads one item of a listing's `history`. */
  readonly readEvent?: (record: unknown) => MachineEvent | undefined;
}
