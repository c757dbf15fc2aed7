// Compiled against the built package, and never run. Each @ts-expect-error marks a slip that must not compile.
import { editCloudConf, editConfig, formatConfig, Secret } from "cloud-provider-core/config";
import type {
  CloudConf,
  CloudConfInput,
  OciConfig,
  OciConfigInput,
  VSphereConfig,
  VSphereConfigInput,
} from "cloud-provider-core/config";

declare const text: string;
declare function take<T>(value: T): void;

// Any part of a parsed config can be written again.
declare const openStack: CloudConf;
declare const vSphere: VSphereConfig;
declare const oci: OciConfig;
formatConfig(openStack, { provider: "openstack" });
editCloudConf(text, { loadBalancer: { ...openStack.loadBalancer, enabled: false } });
formatConfig(vSphere, { provider: "vsphere", format: "yaml" });
editConfig(text, { vcenters: vSphere.vcenters }, { provider: "vsphere" });
formatConfig(oci, { provider: "oci" });
take<string | undefined>(openStack.loadBalancer.lbMethod);

take<CloudConfInput>({
  global: { password: "a", token: new Secret("b"), osEndpointType: "internal" },
  namedGlobals: null,
});
take<CloudConfInput>({
  loadBalancer: { lbMethod: "SOURCE_IP_PORT", lbProvider: "a10" },
  metadata: { searchOrder: ["configDrive"] },
});
// @ts-expect-error the catalogue has no such endpoints
take<CloudConfInput>({ global: { osEndpointType: "internalURL" } });
// @ts-expect-error the case must be exact
take<CloudConfInput>({ loadBalancer: { lbMethod: "round_robin" } });
// @ts-expect-error the case must be exact
take<CloudConfInput>({ metadata: { searchOrder: ["configdrive"] } });
// @ts-expect-error only a secret may be a Secret
take<CloudConfInput>({ global: { region: new Secret("a") } });

formatConfig(
  {
    vcenters: [{ name: "vc1" }],
    nsxt: { host: "nsx", password: "a" },
    route: { routerPath: "/t1" },
  },
  { provider: "vsphere" },
);
take<VSphereConfigInput>({
  loadBalancer: { size: "SMALL", tags: { a: "b" } },
  loadBalancerClass: { web: { ipPoolName: "a" }, old: null },
});
take<VSphereConfigInput>({
  vcenters: { vc1: null, vc2: { ipFamilies: ["ipv6"] } },
  global: { password: "a" },
  workspace: null,
});
take<VSphereConfigInput>({
  csi: {
    netPermissions: [{ name: "a", permissions: "READ_ONLY" }],
    intervalMinutes: { authCheck: 1 },
  },
});
// @ts-expect-error a vCenter in a list needs its name
formatConfig({ vcenters: [{ server: "vc1" }] }, { provider: "vsphere" });
// @ts-expect-error the case must be exact
take<VSphereConfigInput>({ vcenters: [{ name: "vc1", server: "vc1", ipFamilies: ["IPv6"] }] });
// @ts-expect-error the case must be exact
take<VSphereConfigInput>({ loadBalancer: { size: "small" } });
// @ts-expect-error the case must be exact
take<VSphereConfigInput>({ csi: { netPermissions: [{ name: "a", permissions: "read_only" }] } });
// @ts-expect-error only a vCenter has this key
take<VSphereConfigInput>({ global: { migrationDatastoreUrl: "ds:///a" } });
// @ts-expect-error the driver's settings are no section that could be removed
take<VSphereConfigInput>({ csi: null });

take<OciConfigInput>({
  auth: { key: "a", compartment: null },
  loadBalancer: { disableSecurityListManagement: null },
  vcn: null,
});
take<OciConfigInput>({ tags: { common: { freeform: { a: "b" } }, fss: null } });
// @ts-expect-error the case must be exact
formatConfig({ loadBalancer: { securityListManagementMode: "none" } }, { provider: "oci" });
// @ts-expect-error a map is replaced as a whole
take<OciConfigInput>({ tags: { common: { freeform: { a: null } } } });
