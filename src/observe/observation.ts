import type { AddressPolicy, NodeAddress } from "../addresses/index.js";
import type { Classification } from "../errors/index.js";
import type { Diagnostic } from "../shared/result.js";

/**
 * What one look at a thing proved. Not finding it is `unknown` unless the answer proves absence.
 * @group Observations
 */
export type Observation<T> =
  | {
      /** The thing exists. */
      readonly state: "present";
      /** What was seen. */
      readonly value: T;
      /** What was odd about it, such as a network name that matches nothing. */
      readonly diagnostics?: readonly Diagnostic[] | undefined;
    }
  | {
      /** The service says that it has no such thing. */
      readonly state: "absent";
      /** The cloud's own record says that it was deleted, which wrong credentials cannot cause. */
      readonly final?: boolean | undefined;
      /** The cloud still has a record of the machine, and is deleting it. */
      readonly deleting?: boolean | undefined;
      /** Which thing is absent: its provider ID, or the bare ID or name that was asked about. */
      readonly about?: string | undefined;
      /** The provider ID of another machine that has taken its name. */
      readonly replacedBy?: string | undefined;
    }
  | {
      /** The look proved nothing. */
      readonly state: "unknown";
      /** Why not. */
      readonly cause: Classification;
      /** Which thing was looked for: its provider ID, or the bare ID or name that was asked about. */
      readonly about?: string | undefined;
    };

/**
 * A machine, as a Node needs to know it.
 * @group Observations
 */
export interface Instance {
  /** The text for the Node's `spec.providerID`. */
  readonly providerId: string;
  /** The name by which the cloud's own controller would match the machine to a Node. */
  readonly name?: string | undefined;
  /** The Node that the machine was found for, if it was found by that Node's name. No other Node is initialised from it. */
  readonly nodeName?: string | undefined;
  /** Another machine has the Node's name too. If this one goes missing, that one is no sign that it was meant to go. */
  readonly hasNamesake?: boolean | undefined;
  /** The cloud is deleting the machine. */
  readonly deleting?: boolean | undefined;
  /** The machine is stopped, so its volumes can be detached. */
  readonly shutdown: boolean;
  /** The addresses that the policy kept, in order. */
  readonly addresses: NodeAddress[];
  /** The flavor or shape, as a label value. */
  readonly instanceType?: string | undefined;
  /** The availability zone, as a label value. */
  readonly zone?: string | undefined;
  /** The region, as a label value. */
  readonly region?: string | undefined;
  /** Other labels that the cloud gives the Node, such as `topology.k8s.aws/zone-id`. */
  readonly additionalLabels?: Readonly<Record<string, string>> | undefined;
}

/**
 * How a reply becomes an {@link Instance}.
 * @group Observations
 */
export interface InstanceOptions {
  /** Which addresses the Node gets. `config.networking` fits. */
  readonly addressPolicy?: AddressPolicy | undefined;
}

/**
 * All the machines of a cloud, or of a part of it.
 * @group Listings
 */
export interface MachineListing<Item> {
  /** The items of every page. */
  readonly instances: readonly Item[];
  /** Your word that every call succeeded, that no page is missing and that no filter hid a machine. */
  readonly complete: boolean;
  /**
   * The places that were listed. A listing that has items says nothing about a place where it has
   * none, unless that is named here. A place is a region on AWS and OCI, `projects/PROJECT/zones/ZONE`
   * on GCE, and the resource ID of a resource group or a uniform scale set on Azure.
   */
  readonly places?: readonly string[] | undefined;
}

/**
 * A listing in which to look for one machine.
 * @group Listings
 */
export interface InstanceListing<Item> extends MachineListing<Item> {
  /** The Node's provider ID, or the cloud's own ID for the machine. */
  readonly instanceId: string;
}
