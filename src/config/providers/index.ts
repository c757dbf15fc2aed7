/** The list of clouds. A new one needs a line in each of the two lists here, and in `tables.ts` and `signs.ts`. */
import type { Provider } from "../engine/dialect.js";
import type { ConfigChanges } from "../types.js";
import { AWS } from "./aws/index.js";
import type { AwsConfig, AwsConfigInput } from "./aws/types.js";
import { AZURE } from "./azure/index.js";
import type { AzureConfig, AzureConfigInput } from "./azure/types.js";
import { GCE } from "./gce/index.js";
import type { GceConfig, GceConfigInput } from "./gce/types.js";
import { OCI } from "./oci/index.js";
import type { OciConfig, OciConfigInput } from "./oci/types.js";
import { OPENSTACK } from "./openstack/index.js";
import type { CloudConfInput } from "./openstack/input.js";
import type { CloudConfConsumer, CloudsYamlOptions } from "./openstack/options.js";
import type { CloudConf } from "./openstack/types.js";
import { VSPHERE } from "./vsphere/index.js";
import type { VSphereConfigInput } from "./vsphere/input.js";
import type { VSphereConfig } from "./vsphere/types.js";

/** The types that go with one provider. */
export interface ProviderTypes<
  Config,
  Consumer = "cloud-controller-manager",
  Format = "gcfg",
  Changes = ConfigChanges<Config>,
  Options = unknown,
> {
  /** What {@link parseConfig} gives. */
  readonly config: Config;
  /** The programs that read the file. */
  readonly consumer: Consumer;
  /** What {@link formatConfig} can write. */
  readonly format: Format;
  /** What {@link editConfig} and {@link formatConfig} take. */
  readonly changes: Changes;
  /** The options that only this provider takes. */
  readonly options: Options;
}

/**
 * The types of each provider, such as `ConfigTypes["aws"]["changes"]`. In a function's signature,
 * `TypesOf<Name>` stands for the entry of the provider that you name.
 */
export interface ConfigTypes {
  /** OpenStack's cloud.conf. */
  readonly openstack: ProviderTypes<
    CloudConf,
    CloudConfConsumer,
    "gcfg",
    CloudConfInput,
    CloudsYamlOptions
  >;
  /** The file of vSphere's controller or of its CSI driver. `ini` is another name for `gcfg`. */
  readonly vsphere: ProviderTypes<
    VSphereConfig,
    "cloud-controller-manager" | "csi",
    "yaml" | "gcfg" | "ini",
    VSphereConfigInput
  >;
  /** AWS's cloud config. */
  readonly aws: ProviderTypes<AwsConfig, "cloud-controller-manager", "gcfg", AwsConfigInput>;
  /** GCE's gce.conf. */
  readonly gce: ProviderTypes<GceConfig, "cloud-controller-manager", "gcfg", GceConfigInput>;
  /** Azure's azure.json. */
  readonly azure: ProviderTypes<
    AzureConfig,
    "cloud-controller-manager",
    "json" | "yaml",
    AzureConfigInput
  >;
  /** OCI's cloud-provider.yaml. */
  readonly oci: ProviderTypes<
    OciConfig,
    "cloud-controller-manager",
    "yaml" | "json",
    OciConfigInput
  >;
}

/** @internal */
export const PROVIDERS: Readonly<Record<keyof ConfigTypes, Provider>> = {
  openstack: OPENSTACK,
  vsphere: VSPHERE,
  aws: AWS,
  gce: GCE,
  azure: AZURE,
  oci: OCI,
};
