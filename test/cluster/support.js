// Builds small clusters for the tests. Each function gives a sound object, which a test then damages.
import { describe, expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { findObjects } from "../../src/manifests/index.js";

export const UNINITIALIZED = {
  key: "node.cloudprovider.kubernetes.io/uninitialized",
  value: "true",
  effect: "NoSchedule",
};

/** An object as a running cluster has it. */
export function live(kind, name, fields = {}, namespace = undefined) {
  const { metadata, ...rest } = fields;
  return { kind, metadata: { name, namespace, uid: `uid-${name}`, ...metadata }, ...rest };
}

export function node(
  name,
  providerID,
  {
    labels,
    annotations,
    taints,
    addresses = [],
    release = "v1.31.4",
    ready = "True",
    spec,
    info,
  } = {},
) {
  return live("Node", name, {
    metadata: { labels: { "kubernetes.io/os": "linux", ...labels }, annotations },
    spec: { providerID, taints, ...spec },
    status: {
      addresses: addresses.map((each) =>
        typeof each === "string" ? { type: "InternalIP", address: each } : each,
      ),
      conditions: [{ type: "Ready", status: ready }],
      nodeInfo: { kubeletVersion: release, ...info },
    },
  });
}

/**
 * A Deployment or DaemonSet in kube-system. `env` is a map, whose values are texts or `valueFrom`s.
 * `mounts` maps a directory to the Secret that is mounted there. It is `down` unless said otherwise,
 * since a fault that stops a program is only a warning while it runs.
 */
export function workload(
  name,
  image,
  {
    kind = "Deployment",
    command,
    args = [],
    env = {},
    mounts = {},
    sidecars = [],
    pod,
    state = "down",
  } = {},
) {
  const container = {
    name,
    image,
    command,
    args,
    env: Object.entries(env).map(([key, value]) =>
      typeof value === "string" ? { name: key, value } : { name: key, valueFrom: value },
    ),
    volumeMounts: Object.entries(mounts).map(([mountPath, secretName]) => ({
      name: secretName,
      mountPath,
    })),
  };
  const spec = {
    containers: [container, ...sidecars],
    volumes: Object.values(mounts).map((secretName) => ({
      name: secretName,
      secret: { secretName },
    })),
    serviceAccountName: name,
    hostNetwork: true,
    tolerations: [{ operator: "Exists" }],
    ...pod,
  };
  const status = { down: { replicas: 1 }, running: { readyReplicas: 1 }, unknown: undefined }[
    state
  ];
  return live(kind, name, { spec: { template: { spec } }, status }, "kube-system");
}

export function secret(name, values, namespace = "kube-system") {
  const data = Object.fromEntries(
    Object.entries(values).map(([key, text]) => [key, Buffer.from(text).toString("base64")]),
  );
  return live("Secret", name, { data }, namespace);
}

export const configMap = (name, data) => live("ConfigMap", name, { data }, "kube-system");

/** A Service of the type LoadBalancer, which is pending unless it `hasAddress`. */
export function service(name, annotations = {}, { hasAddress = false, labels, ...spec } = {}) {
  return live(
    "Service",
    name,
    {
      metadata: { annotations, labels },
      spec: {
        type: "LoadBalancer",
        ports: [{ port: 80, nodePort: 30080, protocol: "TCP" }],
        ...spec,
      },
      status: { loadBalancer: hasAddress ? { ingress: [{ ip: "203.0.113.7" }] } : {} },
    },
    "web",
  );
}

export const storageClass = (name, provisioner, fields) =>
  live("StorageClass", name, { provisioner, volumeBindingMode: "WaitForFirstConsumer", ...fields });

/** The diagnostics of one rule. A log is a text, or `{ name, text }`. */
export function findingsOf(rule, objects, ...logs) {
  const named = logs.map((log) =>
    typeof log === "string" ? { name: "controller.log", text: log } : log,
  );
  return diagnoseCluster({ objects, logs: named }).diagnostics.filter((each) => each.rule === rule);
}

/** Such as `["error Node/a"]`: short enough for a table of cases. */
export const verdictsOf = (...args) =>
  findingsOf(...args).map(({ severity, object }) => `${severity} ${object.kind}/${object.name}`);

/** For each rule, its cases: `[title, objects, verdicts, ...logs]`. */
export function testRules(table) {
  describe.each(Object.entries(table))("%s", (rule, rows) => {
    test.each(
      rows.map(([title, objects, verdicts, ...logs]) => ({ title, objects, verdicts, logs })),
    )("$title", ({ objects, verdicts, logs }) => {
      expect(verdictsOf(rule, objects, ...logs)).toEqual(verdicts);
    });
  });
}

/** The input of one side of a case in incidents.jsonl. */
export function readIncident(files) {
  const entries = Object.entries(files);
  const isManifest = ([name]) => name.endsWith(".yaml");
  return {
    objects: entries
      .filter(isManifest)
      .flatMap(([, text]) => findObjects(text).objects.map(({ value }) => value)),
    logs: entries.filter((entry) => !isManifest(entry)).map(([name, text]) => ({ name, text })),
  };
}
