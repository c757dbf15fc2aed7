import type { Maybe } from "../../../shared/maybe.js";

/**
 * A record as the `oci` command prints it, with dashes in its keys.
 * @inline
 */
export type Printed = Readonly<Record<string, unknown>> & {
  /** Such as `RUNNING`. */
  readonly "lifecycle-state": string;
};

/**
 * The fields that we read of a VNIC, which is OCI's name for a NIC. The SDK's `Vnic` fits.
 * @group OCI
 */
export interface OciVnic {
  /** Its OCID. */
  readonly id?: Maybe<string>;
  /** The primary VNIC comes first. */
  readonly isPrimary?: Maybe<boolean>;
  /** One that is `TERMINATING` or `TERMINATED` gives no addresses. */
  readonly lifecycleState?: Maybe<string>;
  /** Serves as the ID of its network. */
  readonly subnetId?: Maybe<string>;
  /** Its host name, by which a new Node may be matched. */
  readonly hostnameLabel?: Maybe<string>;
  /** Gives the InternalIP. */
  readonly privateIp?: Maybe<string>;
  /** Gives the ExternalIP. */
  readonly publicIp?: Maybe<string>;
  /** Its IPv6 addresses. */
  readonly ipv6Addresses?: Maybe<readonly string[]>;
  /** Never set. It keeps an instance from fitting this type. */
  readonly shape?: undefined;
  /** Never set. It keeps a VNIC's attachment from fitting this type. */
  readonly instanceId?: undefined;
}

/**
 * VNICs: a list of them or of the SDK's replies to GetVnic, one such reply, or what the `oci` command prints.
 * @group OCI
 */
export type OciVnics =
  | readonly (OciVnic | Printed | Readonly<Record<"vnic", OciVnic>>)[]
  | Readonly<Record<"vnic", OciVnic>>
  | Readonly<Record<"data", Printed | readonly Printed[]>>;
