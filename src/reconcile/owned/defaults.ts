/** What the API server puts in a field of a built-in kind that is left out. Measured on Kubernetes 1.34. */
import { isJsonObject } from "../json.js";
import { satisfies } from "./overlay.js";

/** By the field's name or, where that is not enough, by its parent's name and its own. */
type Defaults = Readonly<Record<string, readonly unknown[]>>;

/** These also take the place of `""`, `0` and `[]`. */
const FOR_EMPTY: Defaults = {
  apiGroup: ["rbac.authorization.k8s.io"],
  apiVersion: ["v1"],
  concurrencyPolicy: ["Allow"],
  dnsPolicy: ["ClusterFirst"],
  externalTrafficPolicy: ["Cluster"],
  failureThreshold: [3],
  imagePullPolicy: ["IfNotPresent", "Always"],
  iscsiInterface: ["default"],
  kind: ["PersistentVolumeClaim"],
  matchingPrecedence: [1000],
  metrics: [[{ resource: { name: "cpu", target: { averageUtilization: 80 } } }]],
  path: ["/"],
  periodSeconds: [10],
  persistentVolumeReclaimPolicy: ["Retain"],
  podManagementPolicy: ["OrderedReady"],
  policyTypes: [["Ingress"], ["Ingress", "Egress"]],
  protocol: ["TCP"],
  restartPolicy: ["Always"],
  schedulerName: ["default-scheduler"],
  scheme: ["HTTP"],
  serviceAccount: ["default"],
  serviceAccountName: ["default"],
  sessionAffinity: ["None"],
  "status.phase": ["Pending"],
  successThreshold: [1],
  terminationMessagePath: ["/dev/termination-log"],
  terminationMessagePolicy: ["File"],
  timeoutSeconds: [1],
  type: ["ClusterIP", "Opaque", "RollingUpdate"],
  volumeLifecycleModes: [["Persistent"]],
  whenDeleted: ["Retain"],
  whenScaled: ["Retain"],
};

const SCALING = { type: "Percent", value: 100, periodSeconds: 15 };

/** These take the place of `null` alone. In most of them, `0` and `false` are stored. */
const FOR_NULL: Defaults = {
  allocateLoadBalancerNodePorts: [true],
  allocationMode: ["ExactCount"],
  attachRequired: [true],
  "azureDisk.fsType": ["ext4"],
  "azureDisk.kind": ["Shared"],
  "azureDisk.readOnly": [false],
  backoffLimit: [6],
  cachingMode: ["ReadWrite"],
  "clientIP.timeoutSeconds": [10_800],
  completionMode: ["NonIndexed"],
  completions: [1],
  "conversion.strategy": ["None"],
  defaultMode: [0o644],
  divisor: ["0"],
  enableServiceLinks: [true],
  "exactly.count": [1],
  expirationSeconds: [3600],
  failedJobsHistoryLimit: [1],
  failurePolicy: ["Fail"],
  fsGroupPolicy: ["ReadWriteOnceWithFSType"],
  handSize: [8],
  internalTrafficPolicy: ["Cluster"],
  ipFamilyPolicy: ["SingleStack"],
  keyring: ["/etc/ceph/keyring"],
  lendablePercent: [0],
  manualSelector: [false],
  "matchConstraints.namespaceSelector": [{}],
  matchPolicy: ["Equivalent"],
  minReplicas: [1],
  nominalConcurrencyShares: [30],
  parallelism: [1],
  podInfoOnMount: [false],
  podReplacementPolicy: ["TerminatingOrFailed"],
  preemptionPolicy: ["PreemptLowerPriority"],
  progressDeadlineSeconds: [600],
  queueLengthLimit: [50],
  queues: [64],
  "rbd.pool": ["rbd"],
  "rbd.user": ["admin"],
  reclaimPolicy: ["Delete"],
  reinvocationPolicy: ["Never"],
  replicas: [1],
  requiresRepublish: [false],
  revisionHistoryLimit: [10],
  "rollingUpdate.maxSurge": ["25%", 0],
  "rollingUpdate.maxUnavailable": ["25%", 1],
  "rollingUpdate.partition": [0],
  "scaleDown.policies": [[SCALING]],
  "scaleIO.fsType": ["xfs"],
  "scaleUp.policies": [[{ ...SCALING, type: "Pods", value: 4 }, SCALING]],
  "scaleUp.stabilizationWindowSeconds": [0],
  scope: ["*", "Cluster"],
  selectPolicy: ["Max"],
  seLinuxMount: [false],
  "service.port": [443],
  "spec.podSelector": [{}],
  storageCapacity: [false],
  storageMode: ["ThinProvisioned"],
  successfulJobsHistoryLimit: [3],
  suspend: [false],
  terminationGracePeriodSeconds: [30],
  volumeBindingMode: ["Immediate"],
  volumeMode: ["Filesystem"],
  "webhooks.namespaceSelector": [{}],
  "webhooks.timeoutSeconds": [10],
};

/** Maps that the server makes if they are left out, to hold the defaults of their fields. */
const MAPS_OF_DEFAULTS = [
  "clientIP",
  "conversion",
  "persistentVolumeClaimRetentionPolicy",
  "rollingUpdate",
  "scaleDown",
  "scaleUp",
  "sessionAffinityConfig",
  "status",
  "strategy",
  "updateStrategy",
];

/** Where the cluster chooses a value for an empty field: the kind, then the path. */
const ASSIGNED = [
  "APIService spec.caBundle",
  "CustomResourceDefinition spec.conversion.webhook.clientConfig.caBundle",
  "CustomResourceDefinition spec.names.listKind",
  "CustomResourceDefinition spec.names.singular",
  "MutatingWebhookConfiguration webhooks.clientConfig.caBundle",
  "PersistentVolumeClaim spec.volumeName",
  "Pod spec.nodeName",
  "Pod spec.priorityClassName",
  "Service spec.clusterIP",
  "Service spec.healthCheckNodePort",
  "Service spec.ports.nodePort",
  "Service spec.ports.targetPort",
  "ValidatingWebhookConfiguration webhooks.clientConfig.caBundle",
];

/** The same for `null` alone, in these fields and all inside them. */
const ASSIGNED_FOR_NULL = [
  "Job spec.selector",
  "Namespace spec",
  "PersistentVolume spec.claimRef",
  "PersistentVolumeClaim spec.dataSource",
  "PersistentVolumeClaim spec.dataSourceRef",
  "PersistentVolumeClaim spec.storageClassName",
  "Pod spec.containers.resources.requests",
  "Pod spec.initContainers.resources.requests",
  "Pod spec.priority",
  "Service spec.clusterIPs",
  "Service spec.ipFamilies",
];

function lookUpDefaults(table: Defaults, keys: readonly string[]): readonly unknown[] {
  const names = [keys.slice(-2).join("."), keys.at(-1) ?? ""];
  return names.flatMap((name) => (Object.hasOwn(table, name) ? (table[name] ?? []) : []));
}

/** Whether the server puts `found` in the place of an empty value, at `keys` in an object of this `kind`. */
export function fillsEmptyWith(found: unknown, keys: readonly string[], kind = ""): boolean {
  // Only a user makes a Service headless.
  if (ASSIGNED.includes(`${kind} ${keys.join(".")}`)) return found !== "None";
  return lookUpDefaults(FOR_EMPTY, keys).some((value) => satisfies(found, value));
}

/** Whether the cluster chooses a value for `null` there. */
export function assignsForNull(keys: readonly string[], kind = ""): boolean {
  return ASSIGNED_FOR_NULL.some((place) => `${kind} ${keys.join(".")}.`.startsWith(`${place}.`));
}

/** Whether `found` is the default for `null`, which the server reads as a field that is left out. */
export function fillsNullWith(found: unknown, keys: readonly string[], kind = ""): boolean {
  if (fillsEmptyWith(found, keys, kind)) return true;
  if (isJsonObject(found) && MAPS_OF_DEFAULTS.includes(keys.at(-1) ?? "")) {
    // A client's model has `undefined` in each field that is not set.
    return Object.entries(found).every(
      ([key, value]) => value === undefined || fillsNullWith(value, [...keys, key], kind),
    );
  }
  return lookUpDefaults(FOR_NULL, keys).some(
    (value) => satisfies(found, value) && satisfies(value, found),
  );
}
