/** `planOwnedObject` comes to rest, and recreates nothing, where a real API server will not store what is desired. */
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { planOwnedObject } from "../../src/reconcile/index.js";
import { fixture, listenHttp } from "../client/loopback.js";
import { until } from "./cloud.js";
import { objects } from "./kube.js";
import { SPECIMENS } from "./owned-kinds.js";
import { sendJson } from "./plain-json.js";

const namespace = `loops-${Date.now()}`;

async function send(method, object, query = "") {
  const path = await objects.specUriPath(
    structuredClone(object),
    method === "POST" ? "create" : "read",
  );
  return sendJson(method, path + query, ["POST", "PUT"].includes(method) ? object : undefined);
}

async function remove(object) {
  // Nothing here would take off the finalizer of a claim or a volume.
  const found = await send("GET", object);
  if (found?.metadata.finalizers)
    await send("PUT", { ...found, metadata: { ...found.metadata, finalizers: [] } });
  if (found) await send("DELETE", object, "?gracePeriodSeconds=0&propagationPolicy=Background");
}

function makeObject(type, fields, name = namespace) {
  const [apiVersion, kind] = type.split(" ");
  return { apiVersion, kind, metadata: { name, namespace }, ...fields };
}

const planOn = (desired, value, immutable) =>
  planOwnedObject({
    desired,
    immutable,
    observed: value ? { state: "present", value } : { state: "absent" },
  });

/** Carries out plans until one changes nothing, and gives their actions. */
async function settle(desired, immutable) {
  const actions = [];
  while (actions.length < 6) {
    const { action, object } = planOn(desired, await send("GET", desired), immutable);
    actions.push(action);
    if (!object) break;
    if (action === "recreate") await remove(desired);
    await send(action === "update" ? "PUT" : "POST", object).catch((error) => {
      // The API server writes the status of some kinds itself, and may get there first.
      if (!error.message.includes("has been modified")) throw error;
      actions.pop();
    });
  }
  return actions.join(" ");
}

beforeAll(async () => {
  await send("POST", makeObject("v1 Namespace", {}));
  await send("POST", makeObject("v1 ServiceAccount", {}, "default"));
});

/** The path of each field that `stored` has and `sent` lacks, and of those inside it. */
function listAdded(sent, stored, path = []) {
  if (typeof stored !== "object" || stored === null || (Array.isArray(stored) && !sent)) return [];
  return Object.entries(stored).flatMap(([key, value]) => {
    const isNew = sent?.[key] === undefined;
    if (["metadata", "status"].includes(key) || (isNew && Array.isArray(stored))) return [];
    return [...(isNew ? [[...path, key]] : []), ...listAdded(sent?.[key], value, [...path, key])];
  });
}

function withValue(object, path, value) {
  const copy = JSON.parse(JSON.stringify(object));
  path.slice(0, -1).reduce((parent, key) => (parent[key] ??= {}), copy)[path.at(-1)] = value;
  return copy;
}

test("null in a field that the server fills in is no difference, or is given up", async () => {
  const probes = [];
  for (const [type, fields, name = "specimen"] of SPECIMENS) {
    const sent = makeObject(type, fields, name);
    const stored = await send("POST", sent, "?dryRun=All");
    probes.push(
      ...listAdded(sent, stored).map((path) => ({
        path,
        stored,
        desired: withValue(sent, path, null),
      })),
    );
  }
  // The defaults that depend on another field are not in the planner's tables.
  const unforeseen = probes.filter(
    ({ desired, stored }) => planOn(desired, stored).action !== "keep",
  );
  console.log(`${unforeseen.length} of ${probes.length} nulls are not foreseen`);
  expect(unforeseen.length).toBeLessThan(probes.length / 20);
  for (const { desired, path } of unforeseen) {
    expect(await settle(desired), path.join(".")).toBe("create update update keep");
    await remove(desired);
    expect(await settle(desired, [path[0]]), path.join(".")).toBe("create keep");
    await remove(desired);
  }
});

describe("a field that the server discards", () => {
  // A namespace and a definition cannot be removed without controllers, and a limit would reach the other Pods.
  const kinds = SPECIMENS.filter(
    ([type]) => !/ (Namespace|CustomResourceDefinition|LimitRange|Secret)$/.test(type),
  );

  test.each(kinds)("is given up in a %s", async (type, fields) => {
    const path = fields.spec ? ["spec", "misspelt"] : ["misspelt"];
    const desired = withValue(makeObject(type, fields), path, "x");
    onTestFinished(() => remove(desired));
    expect(await settle(desired)).toBe("create update update keep");
    await remove(desired);
    expect(await settle(desired, [path[0]])).toBe("create keep");
  });

  test("does not recreate a claim that was made without it", async () => {
    const [type, { spec }] = SPECIMENS.find(([type]) => type.endsWith("Claim"));
    const claim = (more) => makeObject(type, { spec: { ...spec, ...more } });
    onTestFinished(() => remove(claim()));
    expect(await settle(claim(), ["spec"])).toBe("create keep");
    expect(await settle(claim({ storageClasName: "fast", volumeMode: null }), ["spec"])).toBe(
      "update update keep",
    );
  });
});

describe("a custom resource", () => {
  const [type, { spec }] = SPECIMENS.at(-1);
  const properties = { size: { type: "integer", default: 3 }, name: { type: "string" } };
  const schema = {
    openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } },
  };
  const definition = makeObject(
    type,
    { spec: { ...spec, versions: [{ ...spec.versions[0], schema }] } },
    "specimens.objects.example.org",
  );
  const specimen = (spec) => makeObject("objects.example.org/v1 Specimen", { spec });

  beforeAll(async () => {
    await send("POST", definition);
    await until(() =>
      objects.list("objects.example.org/v1", "Specimen", namespace).catch(() => false),
    );
  });
  afterAll(() => send("DELETE", definition));

  test.each([{ size: null }, { pruned: "x" }])(
    "is not recreated for %j, which its schema overrules",
    async (more) => {
      onTestFinished(() => remove(specimen()));
      expect(await settle(specimen({ name: "a" }), ["spec"])).toBe("create keep");
      expect(await settle(specimen({ name: "a", ...more }), ["spec"])).toBe("update update keep");
      expect(await settle(specimen({ name: "b", ...more }), ["spec"])).toBe("recreate keep");
    },
  );
});

describe("a value that a webhook overwrites", () => {
  const PATHS = {
    ConfigMap: "/data/image",
    Deployment: "/spec/template/spec/containers/0/image",
    Job: "/spec/template/spec/containers/0/image",
  };
  const makeWith = (type, image) => {
    const fields = SPECIMENS.findLast(([each]) => each === type)?.[1];
    return withValue(
      makeObject(type, fields),
      PATHS[type.split(" ")[1]].split("/").slice(1),
      image,
    );
  };
  let listener;
  let hook;

  beforeAll(async () => {
    const tls = { cert: fixture("server.crt"), key: fixture("server.key") };
    listener = await listenHttp(tls, async (incoming, response) => {
      const {
        request: { uid, object },
        ...review
      } = JSON.parse(await text(incoming));
      const path = PATHS[object.kind];
      const image = path
        .split("/")
        .slice(1)
        .reduce((value, key) => value[key], object);
      const patch = btoa(
        JSON.stringify([{ op: "add", path, value: image.replace(/^(mirror\/)?/, "mirror/") }]),
      );
      response.end(
        JSON.stringify({
          ...review,
          response: { uid, allowed: true, patchType: "JSONPatch", patch },
        }),
      );
    });
    hook = makeObject("admissionregistration.k8s.io/v1 MutatingWebhookConfiguration", {
      webhooks: [
        {
          name: "mirror.example.org",
          clientConfig: {
            url: `https://127.0.0.1:${listener.port}`,
            caBundle: btoa(fixture("ca.crt")),
          },
          namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
          rules: [
            {
              apiGroups: ["*"],
              apiVersions: ["v1"],
              resources: ["configmaps", "deployments", "jobs"],
              operations: ["CREATE", "UPDATE"],
            },
          ],
          sideEffects: "None",
          admissionReviewVersions: ["v1"],
        },
      ],
    });
    await send("POST", hook);
    await until(
      async () =>
        (await send("POST", makeWith("v1 ConfigMap", "a"), "?dryRun=All")).data.image ===
        "mirror/a",
    );
  });
  afterAll(async () => {
    await remove(hook);
    await listener.close();
  });

  test.each(["v1 ConfigMap", "apps/v1 Deployment"])(
    "is given up in a %s, until it is changed",
    async (type) => {
      expect(await settle(makeWith(type, "app:1"))).toBe("create update update keep");
      expect(await settle(makeWith(type, "app:2"))).toBe("update update update keep");
      expect(JSON.stringify(await send("GET", makeWith(type)))).toContain("mirror/app:2");
    },
  );

  test("recreates a Job only when it is changed", async () => {
    expect(await settle(makeWith("batch/v1 Job", "app:1"), ["spec.template"])).toBe("create keep");
    expect(await settle(makeWith("batch/v1 Job", "app:2"), ["spec.template"])).toBe(
      "recreate keep",
    );
  });
});

test("a change that someone makes again and again is undone each time", async () => {
  const desired = makeObject("v1 ServiceAccount", { automountServiceAccountToken: false });
  await settle(desired);
  for (let round = 0; round < 5; round++) {
    await send("PUT", { ...(await send("GET", desired)), automountServiceAccountToken: undefined });
    await settle(desired);
    expect((await send("GET", desired)).automountServiceAccountToken).toBe(false);
  }
});
