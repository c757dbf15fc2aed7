import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { SENTENCES } from "../../src/cluster/providers/azure/sentences.js";
import {
  findingsOf,
  live,
  node,
  secret,
  service,
  storageClass,
  testRules,
  UNINITIALIZED,
  workload,
} from "./support.js";

const SUBSCRIPTION = "3c1f7a52-9d04-4e6b-8a17-5b2e90c4d6f1";
const SETTINGS = {
  tenantId: "8b6d2f40-71c3-4a95-9e28-0d4c7a1f5e63",
  subscriptionId: SUBSCRIPTION,
  useManagedIdentityExtension: true,
  resourceGroup: "demo",
  location: "westeurope",
  vnetName: "net",
  subnetName: "nodes",
  securityGroupName: "nsg",
};
const json = (more) => JSON.stringify({ ...SETTINGS, ...more });
const config = (more) => secret("config", { "azure.json": json(more) });
const stored = (key = "cloud-config", more = {}, namespace = undefined) =>
  secret("azure-cloud-provider", { [key]: json(more) }, namespace);

const FILE = "--cloud-config=/etc/azure/azure.json";
const FROM_SECRET = [
  "--cloud-config=",
  "--enable-dynamic-reloading=true",
  "--cloud-config-secret-name=azure-cloud-provider",
];
const controller = (args = [FILE], { tag = "v1.31.1", ...more } = {}) =>
  workload("ccm", `mcr.microsoft.com/oss/kubernetes/azure-cloud-controller-manager:${tag}`, {
    args: ["--configure-cloud-routes=false", "--controllers=*,-cloud-node", ...args],
    mounts: { "/etc/azure": "config" },
    ...more,
  });
const manager = (args = ["--node-name=a"], more = {}) =>
  workload("cnm", "mcr.microsoft.com/oss/kubernetes/azure-cloud-node-manager:v1.31.1", {
    kind: "DaemonSet",
    args,
    ...more,
  });
const driver = (kind, more) =>
  workload("csi", `mcr.microsoft.com/oss/v2/kubernetes-csi/${kind}-csi:v1.31.0`, more);

const id = (path, group = "demo", subscription = SUBSCRIPTION) =>
  `azure:///subscriptions/${subscription}/resourceGroups/${group}/providers/Microsoft.Compute/${path}`;
const vm = (more, ...place) => node("a", id("virtualMachines/a", ...place), more);
const inScaleSet = node("pool000000", id("virtualMachineScaleSets/pool/virtualMachines/0"));
const waiting = node("a", undefined, { taints: [UNINITIALIZED] });
const controlPlane = vm({ labels: { "node-role.kubernetes.io/control-plane": "" } });

const annotated = (annotations, spec) =>
  service(
    "a",
    Object.fromEntries(
      Object.entries(annotations).map(([key, value]) => [
        `service.beta.kubernetes.io/${key}`,
        value,
      ]),
    ),
    spec,
  );
const served = (...args) => [controller(), config(), annotated(...args)];
const HTTP = { ports: [{ port: 80, appProtocol: "http" }] };
const INTERNAL = { "azure-load-balancer-internal": "true" };
const disks = (parameters) => [storageClass("a", "disk.csi.azure.com", { parameters })];
const shares = (parameters) => [storageClass("a", "file.csi.azure.com", { parameters })];

test("a sound cluster is recognised, and gets nothing", () => {
  const state = "running";
  const drivers = ["azuredisk", "azurefile", "blob"].map((kind) =>
    workload(kind, `mcr.microsoft.com/oss/kubernetes-csi/${kind}-csi:v1.30.0`, { state }),
  );
  const objects = [
    controller([FILE], { state }),
    manager(undefined, { state }),
    ...drivers,
    config(),
    stored(),
    vm({ addresses: ["10.0.0.4"] }),
  ];
  const { components, diagnostics } = diagnoseCluster({ objects });
  expect(diagnostics).toEqual([]);
  expect(components.map(({ name }) => name).sort()).toEqual([
    "azure-cloud-controller-manager",
    "azurediskplugin",
    "azurefileplugin",
    "blobplugin",
    "cloud-node-manager",
  ]);
});

testRules({
  "component-flags": [
    [
      "two syncs at once",
      [controller([FILE, "--concurrent-service-syncs=2"])],
      ["error Deployment/ccm"],
    ],
  ],
  "config-path": [
    [
      "another key in the Secret",
      [controller(FROM_SECRET), stored("azure.json")],
      ["error Secret/azure-cloud-provider"],
    ],
    [
      "that key by flag",
      [controller([...FROM_SECRET, "--cloud-config-key=azure.json"]), stored("azure.json")],
      [],
    ],
  ],
  "config-content": [
    [
      "a driver's Secret",
      [driver("azuredisk"), stored("cloud-config", { resourceGroup: undefined })],
      ["error Secret/azure-cloud-provider"],
    ],
    [
      "no login",
      [controller(), config({ useManagedIdentityExtension: undefined })],
      ["warning Secret/config"],
    ],
    [
      "a login by variables",
      [
        controller([FILE], { env: { AZURE_FEDERATED_TOKEN_FILE: "/t" } }),
        config({ useManagedIdentityExtension: undefined }),
      ],
      [],
    ],
  ],
  "paths-in-config": [
    [
      "a certificate",
      [controller(), config({ aadClientCertPath: "/certs/a.pfx" })],
      ["error Deployment/ccm"],
    ],
  ],
  "azure-config-source": [
    ["none", [controller([])], ["error Deployment/ccm"]],
    [
      "a Secret beside a file",
      [controller([FILE, "--cloud-config-secret-name=x"])],
      ["error Deployment/ccm"],
    ],
    ["a Secret alone", [controller(FROM_SECRET)], []],
  ],
  "azure-config-secret-missing": [
    [
      "in another namespace",
      [controller(FROM_SECRET), stored("cloud-config", {}, "default")],
      ["error Secret/azure-cloud-provider"],
    ],
    ["not in the input", [controller(FROM_SECRET)], []],
  ],
  "azure-routes-without-table": [
    [
      "no table",
      [controller([FILE, "--configure-cloud-routes"]), config()],
      ["warning Deployment/ccm"],
    ],
    [
      "a table",
      [controller([FILE, "--configure-cloud-routes"]), config({ routeTableName: "t" })],
      [],
    ],
  ],
  "azure-node-manager-flags": [
    ["nothing to ask", [manager(["--use-instance-metadata=false"])], ["error DaemonSet/cnm"]],
    ["no such variable", [manager(["--node-name=$(NODE_NAME)"])], ["warning DaemonSet/cnm"]],
    ["the host's name, and a Node waits", [manager([]), waiting], ["warning DaemonSet/cnm"]],
    ["the host's name", [manager([]), vm()], []],
    [
      "routes that never come",
      [manager(["--wait-routes=true"]), controller()],
      ["warning DaemonSet/cnm"],
    ],
  ],
  "azure-node-without-manager": [
    [
      "not selected",
      [manager([], { pod: { nodeSelector: { os: "x" } } }), waiting],
      ["error Node/a"],
    ],
    ["selected", [manager(), waiting], []],
  ],
  "azure-machine-outside": [
    ["unmarked", [controller(), vm(), node("b")], ["warning Node/b"]],
    [
      "marked",
      [
        controller(),
        vm(),
        node("b", undefined, { labels: { "kubernetes.azure.com/managed": "false" } }),
      ],
      [],
    ],
  ],
  "azure-vm-not-where-config-says": [
    [
      "another subscription",
      [controller(), config(), vm({}, "demo", SETTINGS.tenantId)],
      ["error Node/a"],
    ],
    ["another group", [controller(), config(), vm({}, "other")], ["error Node/a"]],
    ["the group in capitals", [controller(), config(), vm({}, "DEMO")], []],
    [
      "a labelled group",
      [
        controller(),
        config(),
        vm({ labels: { "kubernetes.azure.com/resource-group": "other" } }, "other"),
      ],
      [],
    ],
    [
      "a scale set under standard",
      [controller(), config({ vmType: "standard" }), inScaleSet],
      ["error Node/pool000000"],
    ],
    [
      "the old default",
      [controller([FILE], { tag: "v1.27.3" }), config(), inScaleSet],
      ["error Node/pool000000"],
    ],
    ["the new default", [controller(), config(), inScaleSet, vm()], []],
    [
      "single VMs off",
      [controller(), config({ disableAvailabilitySetNodes: true }), vm()],
      ["error Node/a"],
    ],
    [
      "the driver's flag",
      [driver("azuredisk", { args: ["--vm-type=standard"] }), stored(), inScaleSet],
      ["error Node/pool000000"],
    ],
    [
      "another name",
      [controller(), config(), node("b", id("virtualMachines/a"))],
      ["warning Node/b"],
    ],
    [
      "a flexible set",
      [
        controller(),
        config({ enableVmssFlexNodes: true }),
        node("b", id("virtualMachines/set_1a")),
      ],
      [],
    ],
    [
      "another region",
      [controller(), config(), vm({ labels: { "topology.kubernetes.io/region": "eastus" } })],
      ["warning Node/a"],
    ],
    ["a silent single VM", [controller(), config(), vm({ ready: "Unknown" })], ["warning Node/a"]],
  ],
  "azure-driver-config": [
    ["neither source", [driver("azuredisk"), config()], ["error Deployment/csi"]],
    ["another key", [driver("azuredisk"), stored("azure.json")], ["error Deployment/csi"]],
    ["Secrets not in the input", [driver("azuredisk")], []],
    [
      "a file",
      [
        driver("azuredisk", {
          env: { AZURE_CREDENTIAL_FILE: "/c/azure.json" },
          mounts: { "/c": "config" },
        }),
        config(),
      ],
      [],
    ],
    [
      "a node plugin can do without",
      [driver("azuredisk", { kind: "DaemonSet", state: "running" }), config()],
      [],
    ],
    [
      "unless told not to",
      [driver("blob", { args: ["--allow-empty-cloud-config=false"] }), config()],
      ["error Deployment/csi"],
    ],
  ],
  "class-parameters": [
    [
      "names in any case",
      disks({
        skuName: "Premium_LRS",
        cachingMode: "None",
        "device-setting/queue/scheduler": "none",
      }),
      [],
    ],
    ["a value in lower case", disks({ skuName: "premium_lrs" }), ["error StorageClass/a"]],
    ["another cloud's name", disks({ type: "ssd" }), ["warning StorageClass/a"]],
    ["a share's own names", shares({ protocol: "nfs", shareName: "a", storageAccount: "b" }), []],
  ],
  "azure-disk-caching": [
    [
      "a cache",
      disks({ skuName: "PremiumV2_LRS", cachingMode: "ReadOnly" }).concat(vm()),
      ["error StorageClass/a"],
    ],
    ["none", disks({ skuName: "PremiumV2_LRS", cachingMode: "None" }).concat(vm()), []],
  ],
  "azure-nfs-needs-premium": [
    [
      "standard",
      shares({ protocol: "nfs", skuName: "Standard_LRS" }).concat(vm()),
      ["error StorageClass/a"],
    ],
  ],
  "service-annotations": [
    ["True is false", served({ "azure-load-balancer-internal": "True" }), ["warning Service/a"]],
    [
      "seconds for minutes",
      served({ "azure-load-balancer-tcp-idle-timeout": "300" }),
      ["error Service/a"],
    ],
    [
      "a port's own",
      served({ "port_443_health-probe_protocol": "Tcp", port_80_no_lb_rule: "true" }),
      [],
    ],
    [
      "a slip in a port's",
      served({ "port_443_health-probe-protocol": "tcp" }),
      ["warning Service/a"],
    ],
    [
      "bits after the prefix",
      served({ "azure-allowed-ip-ranges": "10.0.0.0/8,10.0.0.5/24" }),
      ["warning Service/a"],
    ],
    [
      "before its backport",
      [
        controller([FILE], { tag: "v1.28.4" }),
        annotated({ "azure-allowed-ip-ranges": "10.0.0.0/8" }),
      ],
      ["warning Service/a"],
    ],
    [
      "after its backport",
      [
        controller([FILE], { tag: "v1.27.13" }),
        annotated({ "azure-allowed-ip-ranges": "10.0.0.0/8" }),
      ],
      [],
    ],
  ],
  "azure-probe-at-root": [
    ["http", served({}, HTTP), ["warning Service/a"]],
    ["on AKS", [vm(), annotated({}, HTTP)], ["warning Service/a"]],
    [
      "appProtocol outranks the Service's protocol",
      served({ "azure-load-balancer-health-probe-protocol": "tcp" }, HTTP),
      ["warning Service/a"],
    ],
    ["but not the port's", served({ "port_80_health-probe_protocol": "tcp" }, HTTP), []],
    ["a path", served({ "azure-load-balancer-health-probe-request-path": "/healthz" }, HTTP), []],
    ["local traffic", served({}, { ...HTTP, externalTrafficPolicy: "Local" }), []],
    [
      "a shared probe",
      [
        controller(),
        config({ clusterServiceLoadBalancerHealthProbeMode: "shared" }),
        annotated({}, HTTP),
      ],
      [],
    ],
    ["1.23", [controller([FILE], { tag: "v1.23.30" }), annotated({}, HTTP)], []],
  ],
  "azure-needs-internal": [
    ["a private address", served({}, { loadBalancerIP: "10.0.0.9" }), ["error Service/a"]],
    ["internal", served(INTERNAL, { loadBalancerIP: "10.0.0.9" }), []],
    ["SCTP", served({}, { ports: [{ port: 1, protocol: "SCTP" }] }), ["error Service/a"]],
    ["a private link", served({ "azure-pls-create": "true" }), ["error Service/a"]],
    ["a subnet", served({ "azure-load-balancer-internal-subnet": "s" }), ["warning Service/a"]],
  ],
  "azure-source-ranges": [
    [
      "both lists",
      served(
        { "azure-allowed-ip-ranges": "10.0.0.0/8" },
        { loadBalancerSourceRanges: ["10.0.0.0/8"] },
      ),
      ["error Service/a"],
    ],
    [
      "with tags",
      served(
        { "azure-allowed-service-tags": "AzureCloud" },
        { loadBalancerSourceRanges: ["10.0.0.0/8"] },
      ),
      ["warning Service/a"],
    ],
    [
      "bits after the prefix",
      served({}, { loadBalancerSourceRanges: ["10.0.0.1/8"] }),
      ["warning Service/a"],
    ],
    ["sound", served({}, { loadBalancerSourceRanges: ["10.0.0.1/32", "fd00::/8"] }), []],
  ],
  "azure-static-address-pending": [
    ["pending", served({ "azure-pip-name": "ip" }), ["warning Service/a"]],
    ["served", served({ "azure-pip-name": "ip" }, { hasAddress: true }), []],
  ],
  "azure-port-taken": [
    [
      "the same port",
      [
        ...served({}, { loadBalancerIP: "203.0.113.7" }),
        service("b", {}, { loadBalancerIP: "203.0.113.7", hasAddress: true }),
      ],
      ["error Service/a"],
    ],
    [
      "another",
      [
        ...served({}, { loadBalancerIP: "203.0.113.7" }),
        service("b", {}, { loadBalancerIP: "203.0.113.7", ports: [{ port: 81 }] }),
      ],
      [],
    ],
  ],
  "azure-control-plane-left-out": [
    ["by default", [...served({}), controlPlane], ["error Secret/config"]],
    ["with a worker", [...served({}), controlPlane, inScaleSet], []],
    ["let in", [...served({}), config({ excludeMasterFromStandardLB: false }), controlPlane], []],
    [
      "by address",
      [
        ...served({}),
        config({
          excludeMasterFromStandardLB: false,
          loadBalancerBackendPoolConfigurationType: "nodeIP",
        }),
        controlPlane,
      ],
      ["error Secret/config"],
    ],
  ],
});

const LINES = {
  "azure-two-availability-sets":
    "web/a: Code=NetworkInterfaceAndLoadBalancerAreInDifferentAvailabilitySets",
  "azure-public-ip-not-found":
    "user supplied IP Address 203.0.113.9 was not found in resource group demo",
  "azure-sku-mismatch": 'Code="PublicIPAndLBSkuDoNotMatch"',
  "azure-in-other-load-balancer": 'Node "a" has already been added to LB "outbound"',
  "azure-subnet-not-found": "ensure(web/a): lb(demo-internal) - failed to get subnet: net/apps",
  "azure-private-ip-refused": "ERROR CODE: PrivateIPAddressNotInSubnet",
  "azure-security-group": "web/a: securityGroupName is not configured",
  "azure-dns-label-taken": "ERROR CODE: DnsRecordInUse",
  "azure-public-ip-in-use": "service port http is trying to consume the port 80",
  "azure-probe-too-slow": "port 80: total probe should be less than 120",
  "azure-backend-not-found": "web/a: failed to ensure load balancer: not a vmss instance",
  "azure-disk-vm-not-found": 'failed to get azure instance id for node "a" (instance not found)',
  "azure-vm-not-found": "error checking if node a exists: not a vmss instance",
  "azure-no-federated-credential": "AADSTS70021: No matching federated identity record found",
  "azure-zone-label-differs": "registration failed: detected topology value collision",
  "azure-account-secret-missing": "rpc error: code = Internal desc = could not get secret(key)",
  "azure-no-credentials": "node a: no credentials provided for Azure cloud provider",
  "azure-identity-not-chosen": '{"error_description":"Identity not found"}',
  "azure-no-root-certificates":
    'Get "https://management.azure.com/x": x509: certificate signed by unknown authority',
  "azure-no-metadata": 'Get "http://169.254.169.254/metadata/instance?format=json": i/o timeout',
  "azure-driver-without-config": "no cloud config provided, error: no such file",
  "azure-disk-in-other-zone": "Disk d cannot be attached to the VM because it is not in zone '2'",
  "azure-disk-caching-refused": "cachingMode ReadOnly is not supported for PremiumV2_LRS",
  "azure-vm-without-premium-storage": "Premium_LRS is not supported for VM size Standard_D2_v3",
  "azure-share-refused":
    'mount "//demo.file.core.windows.net/s" failed: mount error(13): Permission denied',
};

test.each(Object.entries(SENTENCES))("the sentence %s is recognised", (name, { message }) => {
  const found = findingsOf(
    "known-sentence",
    [vm()],
    `E0304 09:14:11.552122 1 x.go:1] ${LINES[name]}`,
  );
  expect(found.map((each) => each.message)).toEqual([message]);
});

test("a disk that cannot be attached is blamed on the driver, from an Event on another's Pod", () => {
  const event = live("Event", "e", {
    type: "Warning",
    reason: "FailedAttachVolume",
    involvedObject: { kind: "Pod", name: "db-0" },
    message: LINES["azure-disk-vm-not-found"],
  });
  const [found] = findingsOf("known-sentence", [driver("azuredisk", { state: "running" }), event]);
  expect(found.object.name).toBe("csi");
});
