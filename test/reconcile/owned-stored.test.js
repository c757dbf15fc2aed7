/** How `planOwnedObject` sees through what the API server does to an object. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planOwnedObject } from "../../src/reconcile/index.js";
import { deepFreeze } from "../support/values.js";

/** `type` is an API version and a kind, such as "v1 Pod". */
function plan(type, wanted, found, options) {
  const [apiVersion, kind] = type.split(" ");
  const observed = { state: "present", value: { apiVersion, kind, ...found } };
  const desired = { apiVersion, kind, ...wanted };
  return planOwnedObject(deepFreeze({ desired, observed, ...options }));
}
const specAction = (type, wanted, found) => plan(type, { spec: wanted }, { spec: found }).action;
const limit = (amount) => ({ resources: { limits: { memory: amount } } });

describe("a quantity", () => {
  test.each([
    [0.5, "500m", "keep"],
    [1, "1", "keep"],
    [".5Gi", "512Mi", "keep"],
    ["1024Mi", "1Gi", "keep"],
    ["12e6", "12M", "keep"],
    ["1000P", "1E", "keep"],
    ["0.0001", "1m", "keep"],
    ["1G", "1Gi", "update"],
    ["1m", "1M", "update"],
    ["-1", "1", "update"],
    ["9007199254740993", "9007199254740992", "update"],
    ["1e999999999", "1", "update"],
    ["Gi", "0", "update"],
    [0, undefined, "update"],
  ])("%j, found as %j: %s", (wanted, found, action) => {
    expect(specAction("v1 Pod", limit(wanted), limit(found))).toBe(action);
  });

  test("matches its own amount in another unit, and no other", () => {
    fc.assert(
      fc.property(fc.nat(), fc.nat(2), (gibibytes, extra) => {
        const mebibytes = `${gibibytes * 1024 + extra}Mi`;
        const action = specAction("v1 Pod", limit(mebibytes), limit(`${gibibytes}Gi`));
        expect(action).toBe(extra === 0 ? "keep" : "update");
      }),
    );
  });
});

test.each([
  ["v1 Pod", { sizeLimit: "0.5Gi" }, { sizeLimit: "512Mi" }, "keep"],
  ["v1 Pod", { env: [{ value: "0.5" }] }, { env: [{ value: "500m" }] }, "update"],
  ["v1 Pod", { labels: { capacity: "1.0" } }, { labels: { capacity: "1" } }, "update"],
  ["v1 Pod", { env: [{ value: "" }] }, { env: [{ valueFrom: { fieldRef: {} } }] }, "update"],
  ["v1 Pod", { dnsPolicy: "" }, { dnsPolicy: "ClusterFirst" }, "keep"],
  ["v1 Pod", { dnsPolicy: "" }, { dnsPolicy: "None" }, "update"],
  ["v1 Pod", { periodSeconds: 0 }, { periodSeconds: 10 }, "keep"],
  ["v1 Pod", { resources: null }, { resources: {} }, "keep"],
  ["v1 Pod", { emptyDir: null }, { emptyDir: {} }, "update"],
  ["v1 Pod", { emptyDir: {} }, { secret: {} }, "update"],
  ["v1 Pod", { labels: { type: null } }, { labels: { type: "Opaque" } }, "update"],
  ["apps/v1 Deployment", { replicas: 0 }, { replicas: 1 }, "update"],
  ["apps/v1 Deployment", { replicas: null }, { replicas: 1 }, "keep"],
  ["apps/v1 Deployment", { replicas: null }, { replicas: 3 }, "update"],
  [
    "apps/v1 Deployment",
    { strategy: null },
    { strategy: { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%" } } },
    "keep",
  ],
  ["apps/v1 Deployment", { strategy: null }, { strategy: { type: "Recreate" } }, "update"],
  ["policy/v1 PodDisruptionBudget", { maxUnavailable: null }, { maxUnavailable: 1 }, "update"],
  [
    "networking.k8s.io/v1 NetworkPolicy",
    { podSelector: null },
    { podSelector: { matchLabels: { a: "b" } } },
    "update",
  ],
  ["v1 PersistentVolumeClaim", { volumeMode: null }, { volumeMode: "Filesystem" }, "keep"],
  [
    "v1 PersistentVolumeClaim",
    { storageClassName: null },
    { storageClassName: "standard" },
    "keep",
  ],
  ["example.org/v1 App", { replicas: null }, { replicas: 1 }, "update"],
  ["v1 Service", { clusterIP: "" }, { clusterIP: "10.96.0.7" }, "keep"],
  ["v1 Service", { clusterIP: "" }, { clusterIP: "None" }, "update"],
  ["v1 Service", { ports: [{ nodePort: 0 }] }, { ports: [{ nodePort: 30001 }] }, "keep"],
  ["v1 Service", { ipFamilies: ["IPv4"] }, { ipFamilies: ["IPv4", "IPv6"] }, "keep"],
  ["v1 Service", { ipFamilies: ["IPv6"] }, { ipFamilies: ["IPv4", "IPv6"] }, "update"],
  ["v1 Service", { selector: {} }, {}, "keep"],
  ["policy/v1 PodDisruptionBudget", { selector: {} }, {}, "update"],
  ["v1 PersistentVolume", { storageClassName: "" }, {}, "keep"],
  ["v1 Node", { timeAdded: "1970-01-01T01:00:00+01:00" }, { timeAdded: new Date(0) }, "keep"],
  ["v1 Node", { timeAdded: "1970-01-01T01:00:00Z" }, { timeAdded: new Date(0) }, "update"],
  ["apiextensions.k8s.io/v1 CustomResourceDefinition", { nullable: false }, {}, "keep"],
  [
    "apiextensions.k8s.io/v1 CustomResourceDefinition",
    { subresources: { status: {} } },
    { subresources: {} },
    "update",
  ],
  ["flowcontrol.apiserver.k8s.io/v1 FlowSchema", { text: "" }, {}, "keep"],
  ["autoscaling.k8s.io/v1 VerticalPodAutoscaler", { text: "" }, {}, "update"],
  ["example.org/v1 Service", { clusterIP: "" }, { clusterIP: "10.96.0.7" }, "update"],
  ["example.org/v1 App", { value: "" }, {}, "update"],
  ["example.org/v1 App", { env: [{ value: "" }] }, { env: [{}] }, "keep"],
  ["example.org/v1 App", limit("1024Mi"), limit("1Gi"), "keep"],
])("in a %s, wanting %j and finding %j: %s", (type, wanted, found, action) => {
  expect(specAction(type, wanted, found)).toBe(action);
});

test("an update names the first path that differs", () => {
  const ports = (port) => ({ spec: { ports: [{ port: 1 }, { port }] } });
  expect(plan("v1 Service", ports(2), ports(3)).message).toContain('"spec.ports.1.port"');
});

test("a namespace is ignored on a kind that has none", () => {
  const wanted = { metadata: { namespace: "app" } };
  expect(plan("v1 Node", wanted, { metadata: { uid: "u" } }).action).toBe("keep");
});

test("an aggregating role keeps the rules that it was given", () => {
  const type = "rbac.authorization.k8s.io/v1 ClusterRole";
  const found = { aggregationRule: {}, rules: [{ verbs: ["get"] }] };
  expect(plan(type, { aggregationRule: {}, rules: [] }, found).action).toBe("keep");
  expect(plan(type, { rules: [] }, found).action).toBe("update");
});

test("an update loses the defaults that would undo it, or have it refused", () => {
  const deployment = (strategy, spec) => ({ spec: { strategy, template: { spec } } });
  const { object } = plan(
    "apps/v1 Deployment",
    deployment({ type: "Recreate" }, { serviceAccountName: null }),
    deployment(
      { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%" } },
      { serviceAccountName: "admin", serviceAccount: "admin" },
    ),
  );
  expect(object.spec).toStrictEqual(deployment({ type: "Recreate" }, {}).spec);
});

test("a `false` that a built-in kind would store recreates it, if the field is immutable", () => {
  const wanted = { spec: { automountServiceAccountToken: false } };
  const actionFor = (type) => plan(type, wanted, { spec: {} }, { immutable: ["spec"] }).action;
  expect(["v1 Pod", "example.org/v1 App"].map(actionFor)).toEqual(["recreate", "update"]);
});

test.each([
  ["v1 PersistentVolumeClaim", { misspelt: "a" }, {}, "update"],
  ["v1 PersistentVolumeClaim", { volumeMode: null }, { volumeMode: "Block" }, "update"],
  ["v1 PersistentVolumeClaim", { volumeMode: "Block" }, { volumeMode: "Filesystem" }, "recreate"],
  ...[null, { phase: null }, { phase: "" }].map((status) => [
    "apps/v1 StatefulSet",
    { volumeClaimTemplates: [{ status }] },
    { volumeClaimTemplates: [{ status: { phase: "Pending" } }] },
    "keep",
  ]),
  ["example.org/v1 App", { pruned: "a", size: null }, { size: 3 }, "update"],
  ["batch/v1 Job", { completions: 2 }, {}, "recreate"],
])("a %s whose immutable spec should be %j and is %j: %s", (type, wanted, found, action) => {
  expect(plan(type, { spec: wanted }, { spec: found }, { immutable: ["spec"] }).action).toBe(
    action,
  );
});

describe("what the server will not store", () => {
  /** An API server whose webhook sets `spec.image`. */
  function startServer(kind = "App", apiVersion = "example.org/v1") {
    const server = {
      settle(spec, immutable) {
        const desired = { apiVersion, kind, spec };
        const observed = server.value
          ? { state: "present", value: server.value }
          : { state: "absent" };
        const { action, reason, object } = planOwnedObject(
          deepFreeze({ desired, observed, immutable }),
        );
        if (!object) return reason;
        const metadata = { ...object.metadata, managedFields: [{ fieldsV1: {} }] };
        server.value = { ...object, metadata, spec: { ...object.spec, image: "mirror" } };
        return `${action} ${server.settle(spec, immutable)}`;
      },
    };
    return server;
  }

  test("is sent twice, and again when something else is desired", () => {
    const server = startServer();
    expect(server.settle({ image: "a" })).toBe("create update update not-stored");
    expect(server.settle({ image: "b" })).toBe("update update not-stored");
    expect(server.settle({ image: "mirror" })).toBe("update up-to-date");
  });

  test("recreates nothing, and does not hold up other fields", () => {
    const server = startServer();
    const immutable = ["spec.image", "spec.size"];
    expect(server.settle({ image: "a", size: 1, port: 1 }, immutable)).toBe("create not-stored");
    expect(server.settle({ image: "a", size: 1, port: 2 }, immutable)).toBe("update not-stored");
    expect(server.settle({ image: "a", size: 2, port: 2 }, immutable)).toBe("recreate not-stored");
  });

  test("is not mistaken for a change that someone makes again and again", () => {
    const server = startServer();
    server.settle({ port: 1 });
    for (let round = 0; round < 5; round++) {
      server.value = { ...server.value, spec: { port: 2 } };
      expect(server.settle({ port: 1 })).toMatch(/^(update ){1,2}up-to-date$/);
    }
  });

  test("leaves no hash of a Secret in its annotations", () => {
    const server = startServer("Secret", "v1");
    server.settle({ password: "a" }, ["spec.type"]);
    expect(server.settle({ password: "b" }, ["spec.type"])).toBe("update up-to-date");
    expect(server.value.metadata.annotations).toBeUndefined();
  });
});

describe("a Secret", () => {
  const found = { data: { a: Buffer.from("pä€").toString("base64"), b: "Yg==" } };

  test.each([
    [{ stringData: { a: "pä€" } }, "keep"],
    [{ stringData: { a: "pä€", b: undefined }, data: { a: "", b: "Yg\n==" } }, "keep"],
    [{ stringData: { c: "" } }, "update"],
    [{ stringData: { b: null } }, "update"],
  ])("wanting %j: %s", (wanted, action) => {
    expect(plan("v1 Secret", wanted, found).action).toBe(action);
  });

  test.each([
    [[], "update"],
    [["data"], "recreate"],
    [["stringData.a"], "recreate"],
  ])("changes under the immutable %j, and its message holds no value", (immutable, action) => {
    const changed = plan("v1 Secret", { stringData: { a: "hunter2" } }, found, { immutable });
    expect(changed).toMatchObject({ action, object: { data: { a: "aHVudGVyMg==", b: "Yg==" } } });
    expect(changed.message).not.toMatch(/hunter2|aHVu/);
  });

  test("is recreated without the token that the old one was issued", () => {
    const annotations = { "kubernetes.io/service-account.uid": "u", note: "x" };
    const old = {
      type: "kubernetes.io/service-account-token",
      metadata: { annotations },
      ...found,
    };
    const { object } = plan("v1 Secret", { type: "Opaque" }, old, { immutable: ["type"] });
    expect([object.data, object.metadata.annotations]).toEqual([undefined, { note: "x" }]);
  });
});

describe("what admission adds", () => {
  const named = (...names) => names.map((name) => ({ name }));
  const recordOf = (...names) =>
    Object.fromEntries(names.map((name) => [`k:${JSON.stringify({ name })}`, {}]));
  const sentSpec = (record) => ({ managedFields: [{ fieldsV1: { "f:spec": record } }] });

  test.each([
    [["a", "b"], undefined],
    [["a"], ["injected", "a", "token"]],
    [[], ["injected", "token"]],
    [
      ["a", "b", "c"],
      ["injected", "a", "b", "token", "c"],
    ],
  ])("stays, and what a client sent does not: wanting %j gives %j", (wanted, sent) => {
    const found = {
      metadata: sentSpec({ "f:volumes": recordOf("a", "b") }),
      spec: { volumes: named("injected", "a", "b", "token") },
    };
    const { object } = plan("v1 Pod", { spec: { volumes: named(...wanted) } }, found);
    expect(object?.spec.volumes).toEqual(sent && named(...sent));
  });

  test("is known inside a list's item, in any kind", () => {
    const app = (...env) => ({ containers: [{ name: "app", env: named(...env) }] });
    const record = { "f:containers": { 'k:{"name":"app"}': { "f:env": recordOf("A", "B") } } };
    const found = { metadata: sentSpec(record), spec: app("A", "B", "INJECTED") };
    expect(plan("example.org/v1 App", { spec: app("A", "B") }, found).action).toBe("keep");
    const { object } = plan("example.org/v1 App", { spec: app("A") }, found);
    expect(object.spec).toEqual(app("A", "INJECTED"));
  });

  test("to a Pod's container survives a new image", () => {
    const container = { name: "app", imagePullPolicy: "Always", ...limit("1Gi") };
    const { object } = plan(
      "v1 Pod",
      { spec: { containers: [{ name: "app", image: "app:2" }] } },
      { spec: { containers: [{ ...container, image: "app" }] } },
    );
    expect(object.spec.containers).toEqual([{ ...container, image: "app:2" }]);
  });

  const notReady = { key: "node.kubernetes.io/not-ready", operator: "Exists", effect: "NoExecute" };

  test("does not stand in for a wider toleration of ours", () => {
    const tolerations = [{ operator: "Exists" }];
    const found = { spec: { tolerations: [notReady] } };
    const { object } = plan("v1 Pod", { spec: { tolerations } }, found);
    expect(object.spec.tolerations).toEqual([notReady, ...tolerations]);
    expect(plan("v1 Pod", { spec: { tolerations: null } }, found).action).toBe("keep");
  });

  test("to a Node's taints stays when the value of ours changes", () => {
    const taint = (value) => ({ key: "pool", value, effect: "NoSchedule" });
    const found = { spec: { taints: [taint("a"), notReady] } };
    const { object } = plan("v1 Node", { spec: { taints: [taint("b")] } }, found);
    expect(object.spec.taints).toEqual([taint("b"), notReady]);
  });
});
