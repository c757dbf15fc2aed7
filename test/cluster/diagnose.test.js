import { V1Deployment, V1Node, V1NodeList } from "@kubernetes/client-node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnoseCluster, findConfigUses, listWantedObjects } from "../../src/cluster/index.js";
import { CLOUDS } from "../../src/cluster/providers/index.js";
import { COMMON_SENTENCES } from "../../src/cluster/rules/common-sentences.js";
import { listStages } from "../../src/cluster/rules/index.js";
import { readCases } from "../support/cases.js";
import {
  bind,
  controller,
  credentials,
  EVERYTHING,
  fromSecret,
  server,
} from "./hetzner-cluster.js";
import { node, readIncident, secret, service, UNINITIALIZED, workload } from "./support.js";

test("a sound cluster has no diagnostic, and its components are listed", () => {
  const running = controller({ state: "running" });
  const { notChecked, ...result } = diagnoseCluster({
    objects: [running, credentials, server(1), ...bind("hcloud", EVERYTHING)],
  });
  expect(result).toEqual({
    ok: true,
    diagnostics: [],
    components: [
      {
        name: "hcloud-cloud-controller-manager",
        role: "cloud-controller",
        cloud: "hetzner",
        release: "1.23.0",
        object: { kind: "Deployment", namespace: "kube-system", name: "hcloud" },
      },
    ],
  });
  expect(notChecked).toContainEqual({
    rules: expect.arrayContaining(["no-eligible-node"]),
    message: "The input has no Services.",
    hint: expect.stringContaining("kubectl get services"),
  });
});

test("a Secret that was not given is listed as not checked", () => {
  const { notChecked } = diagnoseCluster({ objects: [controller()] });
  expect(notChecked.map(({ message }) => message)).toContain(
    'The input has no Secret "kube-system/hcloud".',
  );
});

test.each([[[]], [[server(1)]], [[workload("shop", "nextcloud:30")]]])(
  "recognising nothing is no pass",
  (objects) => {
    expect(diagnoseCluster({ objects })).toMatchObject({
      ok: false,
      diagnostics: [{ code: "no-component-found" }],
    });
  },
);

test("a cause comes once, above its effects", () => {
  const nodes = Array.from({ length: 300 }, (_, index) =>
    node(`n${index}`, undefined, { taints: [UNINITIALIZED] }),
  );
  const { diagnostics } = diagnoseCluster({
    objects: [...nodes, controller({ args: ["--port=1"] })],
  });
  expect(diagnostics.map(({ code, related }) => [code, related.length])).toEqual([
    ["setting-not-in-release", 0],
    ["node-uninitialized", 299],
  ]);
});

test("client-node's models need no kind", () => {
  const asModel = (Model, fields) => Object.assign(new Model(), fields, { kind: undefined });
  const nodes = Object.assign(new V1NodeList(), { items: [asModel(V1Node, node("a"))] });
  const { diagnostics } = diagnoseCluster({
    objects: [nodes, asModel(V1Deployment, controller({ state: "running" }))],
  });
  expect(diagnostics).toMatchObject([
    { code: "node-never-initialized", object: { kind: "Node", name: "a" } },
  ]);
});

test.each([[undefined], [{}], [{ objects: "text" }], [{ objects: [], logs: ["text"] }]])(
  "%j is refused, not thrown",
  (input) => {
    expect(diagnoseCluster(input)).toMatchObject({
      ok: false,
      diagnostics: [{ code: "invalid-input" }],
    });
  },
);

test("each rule and each sentence has a name of its own", () => {
  const names = [
    ...listStages(CLOUDS)
      .flat()
      .map(({ name }) => name),
    ...[COMMON_SENTENCES, ...CLOUDS.map(({ sentences }) => sentences)].flatMap(Object.keys),
  ];
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

const openstack = (more) =>
  workload("occm", "registry.k8s.io/provider-os/openstack-cloud-controller-manager:v1.31.1", {
    args: ["--cloud-provider=openstack", "--cloud-config=/etc/config/cloud.conf"],
    mounts: { "/etc/config": "cloud-config" },
    ...more,
  });

const stored = secret("cloud-config", { "cloud.conf": "[Global]\npasword = x\n", other: "" });
const volumeOf = (source) => ({ pod: { volumes: [{ name: "cloud-config", ...source }] } });
const PROJECTED = {
  projected: { sources: [{ configMap: { name: "ca" } }, { secret: { name: "cloud-config" } }] },
};

test.each([
  ["a Secret", {}, "cloud.conf"],
  [
    "a renamed key",
    volumeOf({
      secret: { secretName: "cloud-config", items: [{ key: "other", path: "cloud.conf" }] },
    }),
    "other",
  ],
  ["a projected volume", volumeOf(PROJECTED), "cloud.conf"],
  ["the host", volumeOf({ hostPath: { path: "/etc/kubernetes" } }), undefined],
])("the config is found through %s", (_, more, key) => {
  const uses = findConfigUses([openstack(more), stored]);
  expect(uses).toMatchObject(
    key
      ? [{ holder: { name: "cloud-config" }, key, provider: "openstack", version: "1.31.1" }]
      : [],
  );
});

test("a config's mistake is placed in its Secret, and one on the host in its copy", () => {
  const findSlip = (input) =>
    diagnoseCluster(input).diagnostics.find(({ code }) => code === "unknown-key");
  expect(findSlip({ objects: [openstack(), stored] })).toMatchObject({
    object: { kind: "Secret" },
    source: "cloud.conf",
    line: 2,
  });
  const logs = [{ name: "dump/cloud.conf", text: "[Global]\npasword = x\n" }];
  expect(
    findSlip({ objects: [openstack(volumeOf({ hostPath: { path: "/etc/kubernetes" } }))], logs })
      .object,
  ).toEqual({ kind: "File", name: "dump/cloud.conf" });
});

test.each([
  ["/etc/config", "file-not-mounted"],
  ["/etc/cloud.conf", "file-not-mounted"],
  ["/etc/config/cloud.ini", "missing-object-key"],
])("--cloud-config=%s gives %s", (path, code) => {
  const objects = [
    openstack({ args: ["--cloud-provider=openstack", `--cloud-config=${path}`] }),
    stored,
  ];
  expect(diagnoseCluster({ objects }).diagnostics[0]).toMatchObject({ code, severity: "error" });
});

test("only the components' own Secrets are wanted", () => {
  const shop = workload("shop", "nextcloud:30", {
    env: { PASSWORD: fromSecret("password", "shop") },
    mounts: { "/tls": "tls" },
  });
  const secrets = listWantedObjects([shop, controller()]).filter(({ kind }) => kind === "Secret");
  expect(secrets).toEqual([{ kind: "Secret", namespace: "kube-system", name: "hcloud" }]);
});

const MARK = "Zq9xSECRETw7Kv";
const inputs = readCases("incidents").map(({ files }) => readIncident(files));

function listPaths(value, path = []) {
  const children = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [path, ...children.flatMap(([key, child]) => listPaths(child, [...path, key]))];
}

function setAt(root, path, value) {
  const parent = path.slice(0, -1).reduce((each, key) => each?.[key], root);
  if (typeof parent === "object" && parent !== null) parent[path.at(-1)] = value;
}

/** Puts the mark wherever a secret can be: in Secrets, in variables, in flags' values and in logs. */
function plantSecrets({ objects, logs }) {
  for (const { data = {} } of objects.filter((each) => each.kind === "Secret")) {
    for (const [key, encoded] of Object.entries(data)) {
      const text = atob(encoded).replace(/made-up[\w-]*|^[\w-]+$/g, MARK);
      data[key] = btoa(text);
    }
  }
  for (const container of objects.flatMap(({ spec }) => spec?.template?.spec.containers ?? [])) {
    container.args = [...(container.args ?? []), `--token=${MARK}`, `--leader-elect=${MARK}`];
    container.env = [
      ...(container.env ?? []),
      ...["HCLOUD_METRICS_ENABLED", "PASSWORD"].map((name) => ({ name, value: MARK })),
    ];
  }
  for (const log of logs)
    log.text =
      log.text.replace(/(?<=[:=] ?)[\w.-]+(?=["\n])/g, MARK) +
      `E0304 09:14:10.4 1 a.go:1] code=${MARK}: 401 Unauthorized: ${MARK}\n`;
}

test("damaged or partial objects never throw or leak", () => {
  const junk = fc.oneof(
    fc.constantFrom(
      undefined,
      null,
      "",
      -1,
      true,
      [],
      {},
      [null],
      [[]],
      "constructor",
      "__proto__",
      "$(",
      "//",
    ),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const damages = fc.array(fc.tuple(fc.nat(), junk), { maxLength: 25 });
  fc.assert(
    fc.property(fc.constantFrom(...inputs), damages, fc.nat(), (original, changes, leftOut) => {
      const input = structuredClone(original);
      input.objects.push(service("a", { "load-balancer.hetzner.cloud/use-private-ip": MARK }));
      plantSecrets(input);
      input.objects.splice(leftOut % input.objects.length, 1);
      const paths = listPaths(input.objects).slice(1);
      for (const [pick, value] of changes)
        setAt(input.objects, paths[pick % paths.length], structuredClone(value));
      const result = diagnoseCluster(input);
      expect(JSON.stringify(result)).not.toMatch(/Zq9x|SECRETw|w7Kv/i);
      expect(result.ok).toBe(result.diagnostics.every(({ severity }) => severity !== "error"));
    }),
    { numRuns: 300 },
  );
});

const PUBLIC = server(1, {
  addresses: ["10.0.1.1", { type: "ExternalIP", address: "198.51.100.1" }],
});

const logFatal = (text) => ({
  name: "controller.log",
  text: `I0304 09:14:10.5 1 a.go:1] starting\nF0304 09:14:11.5 1 a.go:2] ${text}\n`,
});

test("the cause that a log names comes before a warning about an object", () => {
  const misspelt = service(
    "shop",
    { "load-balancer.hetzner.cloud/locaton": "fsn1" },
    { hasAddress: true },
  );
  const { diagnostics } = diagnoseCluster({
    objects: [controller(), credentials, PUBLIC, misspelt],
    logs: [logFatal("unknown flag: --colour")],
  });
  expect(diagnostics).toMatchObject([
    { severity: "error", code: "known-failure" },
    { severity: "warning", object: { name: "shop" } },
  ]);
});

test("a component that is down for an unknown cause is given its log's last failure", () => {
  const { diagnostics } = diagnoseCluster({
    objects: [
      controller(),
      credentials,
      PUBLIC,
      service("shop", { "load-balancer.hetzner.cloud/location": "fsn1" }),
    ],
    logs: [logFatal("the moon is hunter2")],
  });
  expect(diagnostics).toMatchObject([
    { code: "component-down", source: "controller.log", line: 2 },
    { code: "service-pending", hint: expect.stringContaining("reported above") },
  ]);
  expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
});
