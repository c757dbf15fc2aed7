import type { Maybe } from "../../../shared/maybe.js";

/**
 * The fields that we read of a Hetzner Cloud server.
 * @group Hetzner
 */
export interface HetznerServer {
  /** Its ID. */
  readonly id: number;
  /** Gives the Hostname. */
  readonly name?: Maybe<string>;
  /** Such as `running`. */
  readonly status?: Maybe<string>;
  /** Gives the instance type. */
  readonly server_type?: Maybe<{
    /** Such as `cx23`. */
    readonly name?: Maybe<string>;
  }>;
  /** Gives the region and the zone. */
  readonly location?: Maybe<{
    /** Such as `fsn1`. */
    readonly name?: Maybe<string>;
  }>;
  /** Its public addresses. */
  readonly public_net?: Maybe<{
    /** Its public IPv4 address. */
    readonly ipv4?: Maybe<{
      /** The IP. */
      readonly ip?: Maybe<string>;
    }>;
    /** Its public IPv6 range. */
    readonly ipv6?: Maybe<{
      /** Such as `2001:db8::/64`. */
      readonly ip?: Maybe<string>;
    }>;
  }>;
  /** Its private networks. */
  readonly private_net?: Maybe<
    readonly {
      /** The ID of the network. */
      readonly network?: Maybe<number>;
      /** Its IP there. */
      readonly ip?: Maybe<string>;
      /** Its other IPs there. */
      readonly alias_ips?: Maybe<readonly string[]>;
    }[]
  >;
}

/**
 * What Hetzner Cloud said of one server.
 * @group Hetzner
 */
export interface HetznerReplies {
  /** The reply to `GET /servers/{id}`, with or without its envelope. */
  readonly server:
    | HetznerServer
    | {
        /** The server. */
        readonly server?: HetznerServer | undefined;
      };
}

/**
 * The settings of the Hetzner controller that decide a Node's addresses.
 * @group Hetzner
 */
export interface HetznerAddressOptions {
  /** Which public IPs the Node gets, as `HCLOUD_INSTANCES_ADDRESS_FAMILY`. Default: `ipv4`. */
  readonly addressFamily?: "ipv4" | "ipv6" | "dualstack" | undefined;
  /** The ID, not the name, of the private network that gives the InternalIP. By default there is none. */
  readonly networkId?: number | string | undefined;
}
