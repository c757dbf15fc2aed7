// Compiled against the built package, and never run. Each @ts-expect-error marks a slip that must not compile.
import { editConfig, formatConfig, Secret } from "cloud-provider-core/config";
import type {
  AwsConfig,
  AwsConfigInput,
  AzureConfig,
  AzureConfigInput,
  GceConfig,
  GceConfigInput,
} from "cloud-provider-core/config";

declare const text: string;
declare function take<T>(value: T): void;

// A parsed config can be written again, and its choices are still strings.
declare const aws: AwsConfig;
declare const gce: GceConfig;
declare const azure: AzureConfig;
formatConfig(aws, { provider: "aws" });
formatConfig(gce, { provider: "gcp" });
editConfig(text, { ...azure, vmType: "standard" }, { provider: "azure" });
take<string>(azure.vmType);
take<readonly string[]>(aws.nodeIpFamilies);

take<AwsConfigInput>({
  zone: null,
  nodeIpFamilies: ["ipv6", "ipv4"],
  serviceOverrides: { 1: { service: "EC2" }, old: null },
});
// @ts-expect-error the case must be exact
formatConfig({ nodeIpFamilies: ["IPv6"] }, { provider: "aws" });
// @ts-expect-error the case must be exact
take<AwsConfigInput>({ nlbSecurityGroupMode: "managed" });
// @ts-expect-error no release knows the service by this name
take<AwsConfigInput>({ serviceOverrides: { 1: { service: "ELB" } } });
// @ts-expect-error overrides go by name
take<AwsConfigInput>({ serviceOverrides: [{ service: "EC2" }] });

take<GceConfigInput>({
  tokenBody: "a",
  stackType: "IPV6",
  alphaFeatures: ["ILBSubsets"],
  nodeTags: null,
});
take<GceConfigInput>({ tokenBody: new Secret("a") });
// @ts-expect-error the case must be exact
formatConfig({ stackType: "ipv6" }, { provider: "gce" });
// @ts-expect-error it is a list
take<GceConfigInput>({ nodeTags: "a,b" });

take<AzureConfigInput>({ aadClientSecret: "a", tagsMap: { a: "b" }, auxiliaryTokenProvider: null });
take<AzureConfigInput>({
  multipleStandardLoadBalancerConfigurations: { old: null, a: { nodeSelector: null } },
});
take<AzureConfigInput>({
  multipleStandardLoadBalancerConfigurations: [
    { name: "a", nodeSelector: { matchExpressions: [{ key: "a", operator: "Exists" }] } },
  ],
});
// @ts-expect-error it would count as standard, and Nodes would be deleted
formatConfig({ vmType: "VMS" }, { provider: "azure" });
// @ts-expect-error the public cloud would be called
take<AzureConfigInput>({ cloud: "AzureUSGovCloud" });
// @ts-expect-error only lower case matches
take<AzureConfigInput>({ preConfiguredBackendPoolLoadBalancerTypes: "All" });
// @ts-expect-error a map is replaced as a whole
take<AzureConfigInput>({ tagsMap: { a: null } });
const namedConditions = { a: { nodeSelector: { matchExpressions: { a: { key: "a" } } } } };
// @ts-expect-error conditions have no names, so they are a list
take<AzureConfigInput>({ multipleStandardLoadBalancerConfigurations: namedConditions });
