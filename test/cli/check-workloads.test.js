// What `check` learns of a config from the files beside it.
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { BAD, block, checkIn, GOOD, manifest } from "./configs.js";

const secret = (text) => manifest("Secret", "stringData", { "cloud.conf": block(text) });
const RECENT = secret(`${GOOD}[LoadBalancer]\nnode-selector=a=b\n`);

function workload(program, release, secretName = "cloud") {
  const container = {
    name: program,
    image: `registry.k8s.io/provider-os/${program}:v${release}`,
    args: [
      `/bin/${program}`,
      "--cloud-provider=openstack",
      "--cloud-config=/etc/config/cloud.conf",
    ],
    volumeMounts: [{ name: "config", mountPath: "/etc/config" }],
  };
  const spec = { containers: [container], volumes: [{ name: "config", secret: { secretName } }] };
  return stringify({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: program },
    spec: { template: { spec } },
  });
}
const controller = (...rest) => workload("openstack-cloud-controller-manager", ...rest);
const listFaulty = async (files, ...args) =>
  (await checkIn(files, ".", ...args)).diagnostics.map(({ location }) => location.file);

test("the release is that of the nearest workload that mounts the config, unless a flag gives one", async () => {
  const files = {
    "old/secret.yaml": RECENT,
    "old/ccm/deployment.yaml": controller("1.28.0"),
    "new/all.yaml": `${RECENT}---\n${controller("1.33.0")}`,
    "new/other.yaml": controller("1.27.0"),
    "other/all.yaml": `${RECENT}---\n${controller("1.28.0", "cloud-other")}`,
  };
  expect(await listFaulty(files)).toEqual(["old/secret.yaml"]);
  expect(await listFaulty(files, "--release", "1.33")).toEqual([]);
});

test("a config must suit each program that mounts it, and no other", async () => {
  const files = {
    "a.yaml": secret(`${GOOD}[LoadBalancer]\nenabled=maybe\n`),
    "b.yaml": workload("cinder-csi-plugin", "1.33.0"),
  };
  expect((await checkIn(files, ".")).status).toBe(0);
  expect(await checkIn({ ...files, "c.yaml": controller("1.33.0") }, ".")).toMatchObject({
    status: 1,
    codes: ["invalid-boolean"],
  });
});

test("a workload says nothing of the other files beside the one that it mounts", async () => {
  const other = (text) => secret(text).replace("name: cloud", "name: cloud-other");
  const samba = manifest("ConfigMap", "data", {
    "smb.conf": block("[global]\nmap to guest = a\n"),
  });
  const text = [
    secret(GOOD),
    other(`${GOOD}[LoadBalancer]\nnode-selector=a=b\n`),
    samba,
    controller("1.28.0"),
    workload("openstack-cloud-controller-manager", "1.33.0", "cloud-other").replace(
      "name: openstack",
      "name: new-openstack",
    ),
  ].join("---\n");
  expect(await checkIn({ "all.yaml": text }, ".")).toMatchObject({ checked: 2, codes: [] });
});

function mount(image, ...args) {
  const container = { name: "a", image, args, volumeMounts: [{ name: "a", mountPath: "/a" }] };
  const spec = {
    containers: [container],
    volumes: [{ name: "a", secret: { secretName: "cloud" } }],
  };
  return stringify({ kind: "Pod", metadata: { name: "a" }, spec });
}
const AWS = [
  "registry.k8s.io/provider-aws/cloud-controller-manager:v1.28.1",
  "--cloud-provider=aws",
];
const AZURE = [
  "mcr.microsoft.com/oss/kubernetes/azure-cloud-controller-manager:v1.33.0",
  "--cloud-provider=azure",
];

test.each([
  [AWS, "cloud.conf", "[Global]\n", "aws", 0],
  [AWS, "cloud.conf", "[Global]\nNLBSecurityGroupMode=Managed\n", "aws", 1],
  [AWS, "config", "[Global]\nregion_x=a\n", "aws", 1],
  [AZURE, "azure.json", '{\n"tenantId": "a", "aadClientId": "b"}', "azure", 1],
])(
  "what a controller mounts is its config, however little it shows (%#)",
  async (program, key, text, provider, status) => {
    const files = {
      "a.yaml": manifest("Secret", "stringData", { [key]: block(text) }),
      "b.yaml": mount(...program, `--cloud-config=/a/${key}`),
    };
    expect(await checkIn(files, ".")).toMatchObject({ status, configs: [{ provider }] });
  },
);

test("a file that a workload reads with another need not be whole, but must be valid", async () => {
  const layers = ["--cloud-config=/login/cloud.conf", "--cloud-config=/a/cloud.conf"];
  const driver = mount("registry.k8s.io/provider-os/cinder-csi-plugin:v1.33.0", ...layers);
  const check = (value) =>
    checkIn(
      { "a.yaml": secret(`[BlockStorage]\nrescan-on-resize=${value}\n`), "b.yaml": driver },
      ".",
    );
  expect((await check("true")).codes).toEqual([]);
  expect((await check("maybe")).codes).toEqual(["invalid-boolean"]);
});

const kustomization = (file) => `secretGenerator:\n  - name: cloud\n    files: ["${file}"]\n`;

test.each([
  [
    { "k/kustomization.yaml": kustomization("cloud.conf=../occm.txt"), "occm.txt": BAD },
    ["k"],
    ["invalid-key"],
  ],
  [
    { "kustomization.yaml": kustomization("cloud.conf=occm.txt"), "occm.txt": BAD },
    ["kustomization.yaml"],
    ["invalid-key"],
  ],
  [
    { "kustomization.yaml": kustomization("cloud.conf=a.ini"), "a.ini": BAD },
    ["."],
    ["invalid-key"],
  ],
  [
    { "kustomization.yaml": kustomization("notes.txt"), "notes.txt": "Hello.\n", a: GOOD },
    ["."],
    [],
  ],
  [{ "kustomization.yaml": kustomization("cloud.conf"), a: GOOD }, ["."], ["file-not-read"]],
])("the file that a generator names is checked once (%#)", async (files, args, codes) => {
  expect((await checkIn(files, ...args)).codes).toEqual(codes);
});

test("a generator's file gets the release of the workload too", async () => {
  const text = `${GOOD}[LoadBalancer]\nnode-selector=a=b\n`;
  expect(
    await listFaulty({
      "kustomization.yaml": kustomization("cloud.conf=a.txt"),
      "a.txt": text,
      "b.yaml": controller("1.28.0"),
    }),
  ).toEqual(["a.txt"]);
});
