import type { Maybe } from "../../../shared/maybe.js";

/**
 * One NIC of a Compute Engine instance.
 * @inline
 */
export interface GceNetworkInterface {
  /** The URL of its network, which ends in the network's name. */
  readonly network?: Maybe<string>;
  /** Its internal IPv4 address. */
  readonly networkIP?: Maybe<string>;
  /** Its external IPv4 addresses. */
  readonly accessConfigs?: Maybe<
    readonly {
      /** Missing while a stopped machine has none. */
      readonly natIP?: Maybe<string>;
    }[]
  >;
  /** Its internal IPv6 address. */
  readonly ipv6Address?: Maybe<string>;
  /** `INTERNAL` or `EXTERNAL`. */
  readonly ipv6AccessType?: Maybe<string>;
  /** Its external IPv6 addresses. */
  readonly ipv6AccessConfigs?: Maybe<
    readonly {
      /** The IP. */
      readonly externalIpv6?: Maybe<string>;
    }[]
  >;
}

/**
 * The fields that we read of a Compute Engine instance. The SDK's `IInstance` fits.
 * @group GCE
 */
export interface GceInstance {
  /** `compute#instance`. */
  readonly kind?: Maybe<string>;
  /** Its name. */
  readonly name?: Maybe<string>;
  /** Its host name, if it was given one of its own. */
  readonly hostname?: Maybe<string>;
  /** The URL of its zone, which also names its project. */
  readonly zone?: Maybe<string>;
  /** Its own URL, which is read if `zone` names no project. */
  readonly selfLink?: Maybe<string>;
  /** Such as `RUNNING`. */
  readonly status?: Maybe<string>;
  /** The URL of its machine type. */
  readonly machineType?: Maybe<string>;
  /** Its NICs. */
  readonly networkInterfaces?: Maybe<readonly GceNetworkInterface[]>;
  /** Never set. It keeps Azure's VM, which also has a `name`, from fitting this type. */
  readonly location?: undefined;
}

/**
 * What Compute Engine said of one instance.
 * @group GCE
 */
export interface GceReplies {
  /** The reply to `instances.get`. */
  readonly instance: GceInstance;
}

/**
 * The setting of the GCE controller that decides a Node's addresses. A parsed GCE config fits.
 * @group GCE
 */
export interface GceAddressOptions {
  /** Exactly `IPV6` puts IPv6 first. Otherwise IPv4 is first. Neither family is dropped. */
  readonly stackType?: string | undefined;
}
