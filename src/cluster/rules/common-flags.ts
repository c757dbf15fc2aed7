/** The flags that every cloud controller gets from Kubernetes' libraries, and those of Kubernetes' own programs. */
import type { KubernetesProgram } from "../model/kubernetes-flags.js";
import {
  BOOLEAN,
  CIDR,
  DURATION,
  INTEGER,
  listOf,
  oneOf,
  orEmpty,
  type SettingRow,
  type SettingTable,
  TEXT,
} from "./tables.js";

/** A program may add klog's flags again for itself, so these only warn. */
const KLOG_FLAG: SettingRow = {
  removed: "1.26",
  isLenient: true,
  hint: "Remove it. The log goes to standard error.",
};

const KLOG_NAMES = [
  "add-dir-header",
  "alsologtostderr",
  "log-backtrace-at",
  "log-dir",
  "log-file",
  "log-file-max-size",
  "logtostderr",
  "one-output",
  "skip-headers",
  "skip-log-headers",
  "stderrthreshold",
];

export const KLOG_FLAGS = Object.fromEntries(KLOG_NAMES.map((name) => [`--${name}`, KLOG_FLAG]));

/** Dated by the release of Kubernetes that the controller is built on. */
export const CONTROLLER_FLAGS: SettingTable = {
  refusesUnknown: true,
  rows: {
    "--address": { removed: "1.24", hint: "Use --bind-address." },
    "--port": {
      removed: "1.24",
      hint: "Use --secure-port, which serves HTTPS, and change the probes to match.",
    },
    "--allocate-node-cidrs": BOOLEAN,
    "--allow-untagged-cloud": BOOLEAN,
    "--cloud-config": TEXT,
    "--cloud-provider": TEXT,
    "--cluster-cidr": TEXT,
    "--cluster-name": TEXT,
    "--concurrent-service-syncs": INTEGER,
    "--configure-cloud-routes": BOOLEAN,
    "--controllers": TEXT,
    "--leader-elect": BOOLEAN,
    "--node-status-update-frequency": DURATION,
    "--route-reconciliation-period": DURATION,
    "--secure-port": INTEGER,
    "--use-service-account-credentials": BOOLEAN,
    "--webhook-secure-port": { ...INTEGER, since: "1.27" },
    ...KLOG_FLAGS,
  },
};

export const ALLOCATOR = oneOf(
  "RangeAllocator",
  "CloudAllocator",
  "IPAMFromCluster",
  "IPAMFromCloud",
);

const FOR_THE_CONTROLLER = "Remove it. Only the cloud controller needs the cloud's config.";

export const KUBERNETES_FLAGS: Readonly<Record<KubernetesProgram, SettingTable>> = {
  kubelet: {
    refusesUnknown: true,
    rows: {
      "--cloud-provider": TEXT,
      "--cloud-config": { removed: "1.34", hint: FOR_THE_CONTROLLER },
      "--provider-id": TEXT,
      "--azure-container-registry-config": {
        removed: "1.30",
        hint: "Remove it, and use acr-credential-provider with --image-credential-provider-config.",
      },
    },
  },
  "kube-apiserver": {
    refusesUnknown: true,
    rows: {
      "--cloud-provider": {
        removed: "1.33",
        hint: "Remove it, and keep --cloud-provider=external for kubelet.",
      },
      "--cloud-config": { removed: "1.33", hint: FOR_THE_CONTROLLER },
    },
  },
  "kube-controller-manager": {
    refusesUnknown: true,
    rows: {
      "--allocate-node-cidrs": BOOLEAN,
      "--cidr-allocator-type": ALLOCATOR,
      "--cloud-provider": TEXT,
      "--cluster-cidr": orEmpty(listOf(CIDR)),
    },
  },
  "kube-proxy": { rows: {} },
};

/** The flags whose items name a cloud's code inside Kubernetes, each with the release that dropped it. */
export const REMOVED_ITEMS = {
  "--enable-admission-plugins": new Map([["PersistentVolumeLabel", "1.31"]]),
  "--feature-gates": new Map([
    ["CSIMigrationOpenStack", "1.26"],
    ["CSIMigration", "1.27"],
    ["CSIMigrationAWS", "1.27"],
    ["CSIMigrationAzureDisk", "1.27"],
    ["CSIMigrationGCE", "1.28"],
    ["CSIMigrationvSphere", "1.29"],
    ["CSIMigrationAzureFile", "1.30"],
    ["CloudDualStackNodeIPs", "1.32"],
    ["DisableCloudProviders", "1.33"],
  ]),
};

export const CLOUD_CONTROLLER = "the cloud controller";
const MANAGERS = [CLOUD_CONTROLLER, "kube-controller-manager"];

/** Flags that people give to the wrong program, and the programs that have them. */
export const FLAG_OWNERS: Readonly<Record<string, readonly string[]>> = {
  "--node-ip": ["kubelet"],
  "--provider-id": ["kubelet"],
  "--hostname-override": ["kubelet"],
  "--register-with-taints": ["kubelet"],
  "--allocate-node-cidrs": MANAGERS,
  "--cluster-cidr": MANAGERS,
  "--cluster-name": MANAGERS,
  "--configure-cloud-routes": MANAGERS,
  "--kubelet-preferred-address-types": ["kube-apiserver"],
};
