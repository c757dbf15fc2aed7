export const MINUTE = 60_000;
export const START = Date.UTC(2026, 5, 1);

export const UNINITIALIZED = {
  key: "node.cloudprovider.kubernetes.io/uninitialized",
  value: "true",
  effect: "NoSchedule",
};
export const SHUTDOWN = { key: "node.cloudprovider.kubernetes.io/shutdown", effect: "NoSchedule" };
export const OTHER_TAINT = { key: "dedicated", value: "gpu", effect: "NoExecute" };

export const PRESENT = { state: "present", value: { shutdown: false } };
export const STOPPED = { state: "present", value: { shutdown: true } };
export const ABSENT = { state: "absent" };
export const FINAL = { state: "absent", final: true };
export const UNKNOWN = {
  state: "unknown",
  cause: { kind: "auth", reason: "forbidden", hint: "Check the role." },
};

export const SEEN = "cloud-provider-core/seen";

/** A day-old, silent Node, unless the options say otherwise. With a `group`, its machine was once seen. */
export function nodeNamed(name, options = {}) {
  const {
    ready = "Unknown",
    taints,
    providerID = `openstack:///${name}`,
    addresses,
    heartbeat,
    group,
    ...metadata
  } = options;
  const creationTimestamp = new Date(START - 24 * 60 * MINUTE).toISOString();
  const conditions = [
    { type: "DiskPressure", status: "True" },
    { type: "Ready", status: ready, ...(heartbeat && { lastHeartbeatTime: heartbeat }) },
  ];
  if (group)
    metadata.annotations = {
      ...metadata.annotations,
      [SEEN]: JSON.stringify({ version: 1, machine: providerID, group }),
    };
  return {
    metadata: { name, uid: `uid-${name}`, resourceVersion: "7", creationTimestamp, ...metadata },
    spec: { providerID, taints },
    status: { conditions, addresses },
  };
}

export const azureId = (subscription, name) =>
  `azure:///subscriptions/${subscription}/resourceGroups/rg/providers/Microsoft.Compute/virtualMachines/${name}`;

/** RFC 7386, as the API server applies it. */
export function applyMergePatch(target, patch) {
  if (typeof patch !== "object" || patch === null || Array.isArray(patch)) return patch;
  const merged = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = applyMergePatch(merged[key], value);
  }
  return merged;
}
