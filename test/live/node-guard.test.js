/** The admission policies, on the real API server. The admin impersonates each controller's account. */
import { setHeaderOptions, V1MicroTime } from "@kubernetes/client-node";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { until } from "./cloud.js";
import { core, objects, readManifest, resetCluster, unless } from "./kube.js";

const inKubeSystem = (name) => `system:serviceaccount:kube-system:${name}`;
const CONTROLLERS = [
  ...["cloud-controller-manager", "hcloud-cloud-controller-manager", "node-controller"].map(
    inKubeSystem,
  ),
  "k3s-cloud-controller-manager",
  "system:cloud-controller-manager",
];
const UNMATCHED = inKubeSystem("some-other-name");
const rbac = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name: "node-guard-test" } };
const RIGHTS = [
  {
    ...rbac,
    kind: "ClusterRole",
    rules: [{ apiGroups: [""], resources: ["nodes"], verbs: ["delete"] }],
  },
  {
    ...rbac,
    kind: "ClusterRoleBinding",
    roleRef: {
      apiGroup: "rbac.authorization.k8s.io",
      kind: "ClusterRole",
      name: rbac.metadata.name,
    },
    subjects: [...CONTROLLERS, UNMATCHED].map((name) => ({ kind: "User", name })),
  },
];
const NOW = Date.UTC(2026, 5, 1);

/** Makes a Node, and tries to delete it as `user`, or else as the admin. Gives "deleted", or the refusal. */
async function tryDelete(user, { ready, silentSeconds = 600, labels, taints }) {
  const conditions = ready && [
    { type: "Ready", status: ready, lastTransitionTime: new Date(NOW - silentSeconds * 1000) },
  ];
  const { metadata } = await core.createNode({
    body: {
      metadata: { generateName: "guarded-", labels },
      spec: { taints },
      status: { conditions },
    },
  });
  return core
    .deleteNode({ name: metadata.name }, user && setHeaderOptions("Impersonate-User", user))
    .then(
      () => "deleted",
      (error) => JSON.parse(error.body).message,
    );
}

const refuses = (text, node) => async () => (await tryDelete(CONTROLLERS[0], node)).includes(text);

/** The API server takes a moment to notice a policy, and its removal. */
function installFor(installed, isInForce) {
  beforeAll(async () => {
    for (const object of installed) await objects.create(object);
    await until(isInForce);
  });
  afterAll(async () => {
    for (const object of installed) await objects.delete(object).catch(unless(404));
    await until(async () => !(await isInForce()));
    await resetCluster();
  });
}

installFor(
  [...RIGHTS, ...readManifest("policies/node-guard.yaml")],
  refuses("still reports", { ready: "True" }),
);

const KEPT = { ready: "Unknown", labels: { "cloud-provider-core/keep": "true" } };

test.each(CONTROLLERS)("%s may delete only a silent Node that has no keep label", async (user) => {
  for (const ready of ["True", "False"])
    expect(await tryDelete(user, { ready })).toContain("The kubelet still reports");
  expect(await tryDelete(user, KEPT)).toContain("cloud-provider-core/keep=true");
  for (const ready of ["Unknown", undefined])
    expect(await tryDelete(user, { ready, silentSeconds: 0 })).toBe("deleted");
});

test.each([undefined, UNMATCHED])(
  "the admin, and an account that is not matched, may delete any Node (%s)",
  async (user) => {
    for (const node of [{ ready: "True" }, KEPT])
      expect(await tryDelete(user, node)).toBe("deleted");
  },
);

describe("with the wait", () => {
  // No kube-controller-manager runs, so its Lease is made here, and the clock stands still.
  const lease = {
    apiVersion: "coordination.k8s.io/v1",
    kind: "Lease",
    metadata: { namespace: "kube-system", name: "kube-controller-manager" },
    spec: { renewTime: new V1MicroTime(NOW) },
  };
  const justSilent = { ready: "Unknown", silentSeconds: 119 };
  installFor(
    [lease, ...readManifest("policies/node-guard-wait.yaml")],
    refuses("under 2 minutes", justSilent),
  );

  test.each(CONTROLLERS)("%s waits for 2 minutes of silence", async (user) => {
    expect(await tryDelete(user, justSilent)).toContain("under 2 minutes");
    expect(await tryDelete(user, { ready: "Unknown", silentSeconds: 120 })).toBe("deleted");
  });

  test.each(["ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted"])(
    "a Node with the taint %s does not wait",
    async (key) => {
      expect(
        await tryDelete(CONTROLLERS[0], { ...justSilent, taints: [{ key, effect: "NoSchedule" }] }),
      ).toBe("deleted");
    },
  );

  test("the admin does not wait, and nobody does once the Lease is gone", async () => {
    expect(await tryDelete(undefined, justSilent)).toBe("deleted");
    await objects.delete(lease);
    await until(async () => (await tryDelete(CONTROLLERS[0], justSilent)) === "deleted");
  });
});
