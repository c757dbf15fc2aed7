import type { SettingsInput } from "../../settings-input.js";
import type {
  BlockStorageSettings,
  GlobalSettings,
  LoadBalancerClassSettings,
  LoadBalancerSettings,
  MetadataSettings,
  NetworkingSettings,
  RouteSettings,
} from "./types.js";

/**
 * Settings to write: any part of a {@link CloudConf}, or the whole of one.
 *
 * @group OpenStack
 */
export interface CloudConfInput {
  /** `[Global]`. */
  readonly global?: SettingsInput<GlobalSettings>;
  /** Each `[Global "name"]`. */
  readonly namedGlobals?:
    Readonly<Record<string, SettingsInput<GlobalSettings>>> | null | undefined;
  /** `[Networking]`. */
  readonly networking?: SettingsInput<NetworkingSettings>;
  /** `[LoadBalancer]`. */
  readonly loadBalancer?: SettingsInput<LoadBalancerSettings>;
  /** Each `[LoadBalancerClass "name"]`; the name `""` is the class that has none. */
  readonly loadBalancerClass?:
    Readonly<Record<string, SettingsInput<LoadBalancerClassSettings>>> | null | undefined;
  /** `[Route]`. */
  readonly route?: SettingsInput<RouteSettings>;
  /** `[Metadata]`. */
  readonly metadata?: SettingsInput<MetadataSettings>;
  /** `[BlockStorage]`. */
  readonly blockStorage?: SettingsInput<BlockStorageSettings>;
}
