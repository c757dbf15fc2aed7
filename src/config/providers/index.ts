/** Each cloud with its types and its rules. `files.ts` has what is needed to recognise its files, and the compiler keeps the two in step. */
import type { Provider } from "../engine/dialect.js";
import { AWS } from "./aws/index.js";
import type { AwsConfig, AwsConfigInput } from "./aws/types.js";
import { AZURE } from "./azure/index.js";
import type { AzureConfig, AzureConfigInput } from "./azure/types.js";
import { GCE } from "./gce/index.js";
import type { GceConfig, GceConfigInput } from "./gce/types.js";
import { OCI } from "./oci/index.js";
import type { OciConfig, OciConfigInput } from "./oci/types.js";
import { OPENSTACK } from "./openstack/index.js";
import type { CloudConfInput, CloudConf } from "./openstack/types.js";
import type { CloudConfConsumer, CloudsYamlOptions } from "./openstack/options.js";
import { VSPHERE } from "./vsphere/index.js";
import type { VSphereConfigInput, VSphereConfig } from "./vsphere/types.js";

/**
 * The types that go with one cloud: what is parsed, what is written, and the choices of the options.
 *
 * @group Any cloud
 */
export interface ProviderTypes<
  Config,
  Changes,
  Consumer = "cloud-controller-manager",
  Format = "gcfg",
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
 * The types of each cloud, such as `ConfigTypes["aws"]["changes"]`.
 *
 * @group Any cloud
 */
export interface ConfigTypes {
  /** OpenStack's cloud.conf. */
  readonly openstack: ProviderTypes<
    CloudConf,
    CloudConfInput,
    CloudConfConsumer,
    "gcfg",
    CloudsYamlOptions
  >;
  /** The file of vSphere's controller or of its CSI driver. `ini` is another name for `gcfg`. */
  readonly vsphere: ProviderTypes<
    VSphereConfig,
    VSphereConfigInput,
    "cloud-controller-manager" | "csi",
    "yaml" | "gcfg" | "ini"
  >;
  /** AWS's cloud config. */
  readonly aws: ProviderTypes<AwsConfig, AwsConfigInput>;
  /** GCE's gce.conf. */
  readonly gce: ProviderTypes<GceConfig, GceConfigInput>;
  /** Azure's azure.json. */
  readonly azure: ProviderTypes<
    AzureConfig,
    AzureConfigInput,
    "cloud-controller-manager",
    "json" | "yaml"
  >;
  /** OCI's cloud-provider.yaml. */
  readonly oci: ProviderTypes<
    OciConfig,
    OciConfigInput,
    "cloud-controller-manager",
    "yaml" | "json"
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
