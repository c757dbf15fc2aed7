// `diagnose` with no argument, through the real kubectl against the real API server.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runCli } from "../support/cli.js";
import { KUBECONFIG, UNINITIALIZED } from "./kube.js";

const REAL_KUBECTL = join(process.env.TESTKUBE_PREFIX ?? "/opt/testkube", "bin/kubectl");
const NAMESPACE = "diagnose";
const TOKEN = "Zq9x".repeat(16);

const kubectl = (args, input) =>
  execFileSync(REAL_KUBECTL, ["--kubeconfig", KUBECONFIG, ...args], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });

const RBAC = "rbac.authorization.k8s.io";
const named = (apiVersion, kind, name, fields, namespace) => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  ...fields,
});
const bindTo = (role, subject) =>
  named(`${RBAC}/v1`, "ClusterRoleBinding", `diagnose-${subject.name}`, {
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: role },
    subjects: [subject],
  });

const fromSecret = (name, key) => ({ name, valueFrom: { secretKeyRef: { name: "hcloud", key } } });
const pod = {
  serviceAccountName: "hcloud",
  hostNetwork: true,
  tolerations: [{ operator: "Exists" }],
  containers: [
    {
      name: "hcloud",
      image: "hetznercloud/hcloud-cloud-controller-manager:v1.23.0",
      args: ["--cloud-provider=hcloud", "--allow-untagged-cloud", "--configure-cloud-routes=false"],
      env: [fromSecret("HCLOUD_TOKEN", "token"), fromSecret("HCLOUD_NETWORK", "network")],
    },
  ],
};

const READ = ["get", "list"];
const OBJECTS = [
  named("v1", "ServiceAccount", "hcloud", {}, NAMESPACE),
  named("v1", "Secret", "hcloud", { stringData: { token: TOKEN } }, NAMESPACE),
  named("v1", "Secret", "unrelated", { stringData: { password: TOKEN } }, NAMESPACE),
  named(
    "apps/v1",
    "Deployment",
    "hcloud",
    {
      spec: {
        selector: { matchLabels: { app: "a" } },
        template: { metadata: { labels: { app: "a" } }, spec: pod },
      },
    },
    NAMESPACE,
  ),
  named("v1", "Node", "diagnose-1", {
    spec: { taints: [{ key: UNINITIALIZED, value: "true", effect: "NoSchedule" }] },
  }),
  bindTo("cluster-admin", { kind: "ServiceAccount", name: "hcloud", namespace: NAMESPACE }),
  named(`${RBAC}/v1`, "ClusterRole", "diagnose-reader", {
    rules: [
      {
        apiGroups: ["apps", "storage.k8s.io", "admissionregistration.k8s.io", RBAC],
        resources: ["*"],
        verbs: READ,
      },
      {
        apiGroups: [""],
        resources: [
          "nodes",
          "services",
          "pods",
          "events",
          "configmaps",
          "serviceaccounts",
          "persistentvolumeclaims",
          "persistentvolumes",
        ],
        verbs: READ,
      },
    ],
  }),
  bindTo("diagnose-reader", { kind: "User", name: "limited" }),
];
const MANIFEST = JSON.stringify({ apiVersion: "v1", kind: "List", items: OBJECTS });

let folder;

/** Runs the command with a kubectl that notes its arguments and then runs the real one. */
async function diagnose(...args) {
  const calls = join(folder, "calls");
  writeFileSync(calls, "");
  const env = {
    PATH: [folder, process.env.PATH].join(delimiter),
    HOME: folder,
    CALLS: calls,
    REAL_KUBECTL,
  };
  const ran = await runCli(["diagnose", ...args], { env });
  expect(ran.stdout + ran.stderr).not.toContain("Zq9x");
  return { ...ran, calls: readFileSync(calls, "utf8").trim().split("\n") };
}

const diagnoseAs = async (context) => {
  const ran = await diagnose("--json", "--kubeconfig", KUBECONFIG, "--context", context);
  return { ...ran, ...JSON.parse(ran.stdout) };
};

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "diagnose-"));
  writeFileSync(
    join(folder, "kubectl"),
    '#!/bin/sh\necho "$*" >>"$CALLS"\nexec "$REAL_KUBECTL" "$@"\n',
    { mode: 0o755 },
  );
  // No controller manager runs here, so a namespace could never finish being deleted. It stays.
  kubectl(["apply", "-f", "-"], JSON.stringify(named("v1", "Namespace", NAMESPACE)));
  kubectl(["delete", "nodes", "--all"]);
  kubectl(["apply", "-f", "-"], MANIFEST);
});

afterAll(() => {
  kubectl(["delete", "--ignore-not-found", "-f", "-"], MANIFEST);
  rmSync(folder, { recursive: true });
});

test("an admin gets the cause above its effect, and only the controller's own Secret is read", async () => {
  const { status, diagnostics, components, notChecked, calls } = await diagnoseAs("admin");
  expect(status).toBe(1);
  expect(components).toMatchObject([{ cloud: "hetzner", release: "1.23.0" }]);
  expect(diagnostics).toMatchObject([
    {
      code: "missing-object-key",
      severity: "error",
      object: { kind: "Secret", namespace: NAMESPACE, name: "hcloud" },
    },
    { code: "node-uninitialized", object: { name: "diagnose-1" } },
  ]);
  expect(notChecked).toEqual([]);
  expect(
    calls.filter((call) => !/^--context=admin --kubeconfig=\S+ (?:get|logs) /.test(call)),
  ).toEqual([]);
  expect(calls.filter((call) => call.includes("secrets"))).toEqual([
    expect.stringMatching(/ -- hcloud$/),
  ]);
});

test("an account that may not read Secrets is told so, and nothing is claimed of them", async () => {
  const { diagnostics, components, notChecked } = await diagnoseAs("limited");
  expect(components).toHaveLength(1);
  expect(diagnostics.map(({ code }) => code)).toEqual(["node-uninitialized"]);
  expect(notChecked.map(({ message }) => message)).toEqual([
    "Your account may not read secrets.",
    `The input has no Secret "${NAMESPACE}/hcloud".`,
  ]);
});

test("the output of kubectl get and of cluster-info dump is read too", async () => {
  const secrets = join(folder, "secrets.yaml");
  writeFileSync(secrets, kubectl(["get", "secrets", "-n", NAMESPACE, "-o", "yaml"]));
  const dump = ["cluster-info", "dump", "--namespaces", NAMESPACE];
  kubectl([...dump, "--output-directory", join(folder, "dump")]);
  for (const format of ["json", "yaml"])
    writeFileSync(join(folder, format), kubectl([...dump, "-o", format]));
  for (const each of ["dump", "json", "yaml"]) {
    const { stdout } = await diagnose("--json", join(folder, each), secrets);
    expect(
      JSON.parse(stdout).diagnostics.map(({ code }) => code),
      each,
    ).toEqual(["missing-object-key", "node-uninitialized"]);
  }
});

test("a mended cluster passes, and a deleted Secret is known to be missing", async () => {
  kubectl(["patch", "secret", "hcloud", "-n", NAMESPACE, "-p", '{"stringData":{"network":"net"}}']);
  kubectl([
    "patch",
    "node",
    "diagnose-1",
    "-p",
    '{"spec":{"providerID":"hcloud://1","taints":null}}',
  ]);
  kubectl([
    "patch",
    "node",
    "diagnose-1",
    "--subresource=status",
    "-p",
    '{"status":{"addresses":[{"type":"InternalIP","address":"10.0.0.2"}]}}',
  ]);
  expect(await diagnoseAs("admin")).toMatchObject({ status: 0, diagnostics: [] });

  kubectl(["delete", "secret", "hcloud", "-n", NAMESPACE]);
  expect((await diagnoseAs("admin")).diagnostics).toMatchObject([
    { code: "missing-object", severity: "error" },
  ]);
});

test("an unknown context, and a login that is refused, are each one clear line", async () => {
  expect(await diagnose("--kubeconfig", KUBECONFIG, "--context", "nowhere")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("no such kubeconfig or context"),
  });
  const copy = join(folder, "kubeconfig");
  writeFileSync(
    copy,
    kubectl(["config", "view", "--raw", "--flatten"]).replace(/token: .*/g, `token: ${TOKEN}`),
  );
  expect(await diagnose("--kubeconfig", copy)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot reach the cluster"),
  });
});
