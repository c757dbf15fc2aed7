import type { Secret } from "../../secret.js";
import type { Choice, SettingsInput } from "../../settings-input.js";
import type { HoldsUrls } from "../../url-passwords.js";

/**
 * GCE's gce.conf, which has the one section `[global]`. What is empty or `false` is absent.
 *
 * @group GCE
 */
export interface GceConfig extends HoldsUrls {
  /** Where tokens come from. Unset: the metadata service. Exactly `nil`: default credentials. */
  readonly tokenUrl?: string;
  /** What is posted to that URL. JSON must be put in quotes, with its own quotes escaped. The controller logs it at start-up. */
  readonly tokenBody?: Secret;
  /** The project of the machines, by ID or number. Unset: the metadata service is asked. */
  readonly projectId?: string;
  /** The project that owns the network, for a shared VPC. Unset: the machines' project. */
  readonly networkProjectId?: string;
  /** The network's name, or its URL if it holds a slash. Unset: the metadata service is asked. */
  readonly networkName?: string;
  /** The subnetwork's name, or its URL if it holds a slash. */
  readonly subnetworkName?: string;
  /** The cluster's IP families. With exactly `IPV6`, a Node's IPv6 addresses come first. */
  readonly stackType?: Choice<"IPV4" | "IPV4_IPV6" | "IPV6">;
  /** Deprecated: the subnetwork's range for alias IPs. */
  readonly secondaryRangeName?: string;
  /** The network tags that the load balancers' firewall rules apply to. */
  readonly nodeTags?: readonly string[];
  /** What the name of every Node's machine begins with. It only shortens listings, and is dropped if a name does not fit. */
  readonly nodeInstancePrefix?: string;
  /** The control plane is spread over a region. It implies `multizone`. */
  readonly regional?: boolean;
  /** Looks for machines in every zone of the region, and not only in the controller's own. */
  readonly multizone?: boolean;
  /** The base URL of the Compute Engine API, such as `https://compute.googleapis.com/compute/v1/`, with the last slash. */
  readonly apiEndpoint?: string;
  /** The base URL of the Kubernetes Engine API, which the controller never calls. */
  readonly containerApiEndpoint?: string;
  /** The controller's zone, which decides the region. Unset: the metadata service is asked. */
  readonly localZone?: string;
  /** The experimental features to turn on. */
  readonly alphaFeatures?: readonly Choice<"ILBSubsets" | "SkipIGsManagement">[];
}

/**
 * Settings to write: any part of a {@link GceConfig}, or the whole of one. `null` removes a key.
 *
 * @group GCE
 */
export type GceConfigInput = NonNullable<SettingsInput<GceConfig>>;
