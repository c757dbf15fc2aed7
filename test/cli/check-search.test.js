// Where `check` and `fix` find a config, and what they say of one that they cannot read.
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { BAD, base64, block, checkIn, GOOD, manifest, runIn } from "./configs.js";

const object = (kind, rest) => ({ apiVersion: "v1", kind, metadata: { name: "a" }, ...rest });
const yaml = (value) => stringify(value, { lineWidth: 0 });
const secret = (text) => manifest("Secret", "stringData", { "cloud.conf": block(text) });
const kubeadm = (entry) =>
  yaml(object("KubeadmConfig", { spec: { files: [{ path: "/etc/cloud.conf", ...entry }] } }));
const ignition = (source) =>
  yaml(
    object("MachineConfig", { files: [{ path: "/etc/cloud.conf", contents: { source } }] }),
  ).replace(/(?<= )data:.*/, '"$&"');
const external = (text) =>
  yaml(object("ExternalSecret", { spec: { template: { data: { "cloud.conf": text } } } }));
const DEPLOYMENT = yaml(object("Deployment", { spec: { replicas: 2 } }));

const IN_PLAIN_TEXT = {
  "Helm values": (text) => yaml({ replicas: 1, cloudConfigContents: text }),
  "values inside a HelmChart": (text) =>
    yaml(object("HelmChart", { spec: { valuesContent: yaml({ secret: { any: text } }) } })),
  "a kubeadm file entry": (text) => kubeadm({ content: text }),
  "an ExternalSecret": external,
  "a manifest in a ConfigMap": (text) =>
    yaml(object("ConfigMap", { data: { "ccm.yaml": `${DEPLOYMENT}---\n${secret(text)}` } })),
  "a kustomize patch": (text) => yaml({ patches: [{ patch: secret(text) }] }),
  "a kustomize literal": (text) =>
    yaml({ secretGenerator: [{ name: "a", literals: [`cloud.conf=${text}`] }] }),
  "a here-document": (text) =>
    yaml({ preKubeadmCommands: [`set -e\ncat > /etc/cloud.conf <<'EOF'\n${text}EOF\nreboot\n`] }),
  "cloud-init in a Secret": (text) =>
    manifest("Secret", "stringData", {
      "cloud-config": block(
        `#cloud-config\n${yaml({ write_files: [{ path: "/a", content: text }] })}`,
      ),
    }),
  "JSON on many lines": (text) =>
    JSON.stringify(object("Secret", { stringData: { "cloud.conf": text } }), null, 2),
  "a file with CRLF and a BOM": (text) => `\ufeff${secret(text).replaceAll("\n", "\r\n")}`,
};

const ENCODED = {
  "a base64 file entry": (text) => kubeadm({ encoding: "base64", content: base64(text) }),
  "a gzipped file entry": (text) =>
    kubeadm({ encoding: "gzip+base64", content: base64(gzipSync(text)) }),
  "cloud-init's binary gzip": (text) =>
    kubeadm({ encoding: "gzip", content: "BYTES" }).replace(
      "BYTES",
      `!!binary ${base64(gzipSync(text))}`,
    ),
  "a data URL": (text) => ignition(`data:,${encodeURIComponent(text)}`),
  "a data URL in base64": (text) => ignition(`data:text/plain;base64,${base64(text)}`),
  "base64 in Helm values": (text) => yaml({ config: base64(text) }),
  "a manifest in a Secret": (text) =>
    yaml(object("Secret", { data: { "addon.yaml": base64(secret(text)) } })),
};

describe.each(Object.entries({ ...IN_PLAIN_TEXT, ...ENCODED }))("%s", (name, wrap) => {
  test("is checked, at its place in the file", async () => {
    const text = `---\n${wrap(BAD)}`.replace("---\n\ufeff", "\ufeff");
    const { checked, codes, diagnostics } = await checkIn({ "a.yaml": text }, ".");
    expect([checked, codes]).toEqual([1, ["invalid-key"]]);
    const { file, line, column } = diagnostics[0].location;
    const pointedAt = text.split("\n")[line - 1].slice(column - 1);
    expect(file).toBe("a.yaml");
    expect(pointedAt).toMatch(name in ENCODED ? /^[\w+/%-]{30}/ : /^_url=/);
  });

  test("is fixed, and nothing else changes", async () => {
    const result = await runIn({ "a.yaml": wrap(BAD) }, ["fix", "a.yaml"]);
    expect(result).toMatchObject({ status: 0, stdout: wrap(GOOD) });
  });
});

test("what only looks like a config is passed over", async () => {
  const files = {
    "good.conf": GOOD,
    "kubeadm.yaml": yaml({
      extraArgs: { "cloud-config": "/etc/cloud.conf", "cloud-provider": "external" },
    }),
    "values.yaml": yaml({
      cloudConfig: "",
      "cloud.conf": "",
      global: { user: "a", "auth-url": "b" },
    }),
    "map.yaml": yaml(
      object("ConfigMap", {
        data: { "cloud-provider": "aws", "ceph.conf": "[global]\nfsid = 1\n" },
      }),
    ),
    "spring.yaml": yaml(
      object("Secret", { stringData: { "spring-cloud-config.yaml": "spring:\n  name: a\n" } }),
    ),
    "userdata.yaml": yaml(
      object("Secret", { data: { "cloud-config": base64("#cloud-config\nruncmd: [ls]\n") } }),
    ),
    "release.yaml": yaml(
      object("Secret", { type: "helm.sh/release.v1", data: { release: base64(secret(BAD)) } }),
    ),
    "crd.yaml": yaml({ description: `For example, write this:\n${BAD}` }),
    "cloud-config.yaml": DEPLOYMENT,
    "nova.conf":
      "[DEFAULT]\ndebug=true\n[keystone_authtoken]\nauth_url=https://a.test\nusername=nova\n",
    "clouds.yaml": "clouds:\n  a:\n    auth:\n      auth_url: https://a.test\n",
    "boot.yaml": manifest("Secret", "stringData", { "cloud-config": block("users: [core]\n") }),
    "empty/cloud.conf": "",
    "operator.yaml": manifest("Secret", "data", { "cloud.conf": '""' }),
    "external-dns/azure.json": '{"tenantId": "a", "resourceGroup": "b", "aadClientId": "c"}',
    "vars.yaml": yaml({ compartment: "ocid1.compartment.oc1..a", shape: "a", image: "b" }),
    "appsettings.json": JSON.stringify({
      AadClientId: "a",
      Location: "b",
      Logging: {},
      Hosts: "*",
      Db: "",
    }),
    "app.ini": "[global]\nproject_id = a\nlog_level = info\nbatch size = 5\nqueue = b\n",
    "templates/map.yaml": manifest("ConfigMap", "data", {
      cloudProvider: '{{ include "cloud" . }}',
    }),
    "broken.yaml": "a: [\n",
    "templates/deployment.yaml": "{{- if .Values.on }}\nkind: Deployment\n{{- end }}\n",
  };
  expect(await checkIn(files, ".")).toMatchObject({ status: 0, files: ["good.conf"], codes: [] });
});

describe("a config that cannot be checked is named", () => {
  const SOPS = "ENC[AES256_GCM,data:aW52,iv:aW52,tag:aW52,type:str]";
  const ENCRYPTED = "config-encrypted";
  const TEMPLATE = "config-is-template";

  test.each([
    [ENCRYPTED, "a.yaml", manifest("Secret", "data", { "cloud.conf": SOPS })],
    [ENCRYPTED, "a.yaml", yaml({ kind: SOPS, stringData: { "cloud.conf": SOPS }, sops: {} })],
    [ENCRYPTED, "a.yaml", yaml({ cloudConfigContents: SOPS, sops: {} })],
    [
      ENCRYPTED,
      "a.yaml",
      yaml({ kind: "Secret", metadata: { name: "cloud-config" }, data: { config: SOPS } }),
    ],
    [ENCRYPTED, "a.conf", `${GOOD.replace(/=.*/g, `=${SOPS}`)}[sops]\nmac=${SOPS}\n`],
    [
      ENCRYPTED,
      "a.ini",
      `[Global]\nauth-url = ${SOPS}\npassword = ${SOPS}\n\n[sops]\nversion = 3\n`,
    ],
    [
      ENCRYPTED,
      "a.yaml",
      yaml({ global: { user: SOPS }, vcenter: { a: { server: SOPS } }, sops: {} }),
    ],
    [ENCRYPTED, "azure.json", JSON.stringify({ tenantId: SOPS, aadClientSecret: SOPS, sops: {} })],
    [
      TEMPLATE,
      "a.yaml",
      manifest("Secret", "data", { "cloud.conf": "<path:a/b#c | base64encode>" }),
    ],
    [ENCRYPTED, "cloud.conf.enc", JSON.stringify({ data: SOPS, sops: { mac: SOPS } })],
    [ENCRYPTED, "cloud.conf", `${base64("Salted__12345678")}\n`],
    [ENCRYPTED, "cloud.conf.gpg", Buffer.from([0x85, 2, 12, 3, 200, 201, 0, 255])],
    [ENCRYPTED, "cloud.conf", "$ANSIBLE_VAULT;1.1;AES256\n6162\n"],
    [
      ENCRYPTED,
      "a.yaml",
      yaml(object("SealedSecret", { spec: { encryptedData: { "cloud.conf": "AgBy" } } })),
    ],
    [
      TEMPLATE,
      "a.yaml",
      manifest("Secret", "data", { "cloud.conf": '{{ include "a" . | b64enc }}' }),
    ],
    [TEMPLATE, "a.yaml", `{{- if .Values.on }}\n${secret(GOOD)}{{- end }}\n`],
    [TEMPLATE, "a.yaml", kubeadm({ encoding: "base64", content: "${CLOUD_CONF_B64}" })],
    [TEMPLATE, "a.yaml", external("{{ .config | toString }}")],
    [TEMPLATE, "templates/conf.lib.txt", `(@ def conf(values): -@)\n${GOOD}(@ end -@)\n`],
    [TEMPLATE, "ccm.erb", `<% if @on -%>\n${GOOD}<% end -%>\n`],
    [TEMPLATE, "cloud.conf.j2", `{% if a %}\n${GOOD}{% endif %}\n`],
    [TEMPLATE, "cloud.conf.j2", `${GOOD}{% if a %}\nregion={{ b }}\n{% endif %}\n`],
  ])("%s in %s (%#)", async (code, name, text) => {
    const alone = await checkIn({ [name]: text }, name);
    expect(alone).toMatchObject({ status: 1, checked: 0, codes: [code] });
    const amongOthers = await checkIn({ [name]: text, "good.conf": GOOD }, ".");
    expect(amongOthers).toMatchObject({ status: 0, checked: 1, codes: [code] });
  });

  test("an encrypted manifest that names no config fails, and says how to decrypt it", async () => {
    const text = `${manifest("Secret", "data", { settings: SOPS })}sops: {}\n`;
    const { status, diagnostics } = await checkIn({ a: text }, "a", "--ignore", ENCRYPTED);
    expect([status, diagnostics[0].hint]).toEqual([1, expect.stringContaining("sops --decrypt")]);
  });

  test("the written lines of a template are checked, and fix leaves it alone", async () => {
    const text = external(BAD.replace("hunter2", '{{ .password | default "#" }}'));
    expect((await checkIn({ a: text }, "a")).codes).toEqual([TEMPLATE, "invalid-key"]);
    expect(await runIn({ a: text }, ["fix", "a"])).toMatchObject({ status: 1, stdout: text });
  });

  test("fix does not break the checksum of a file that SOPS has partly encrypted", async () => {
    const text = `${secret(BAD)}sops:\n  mac: ${SOPS}\n`;
    expect(await runIn({ a: text }, ["fix", "a"])).toMatchObject({ status: 1, stdout: text });
  });

  test.each([
    ["damaged-file", manifest("Secret", "data", { "cloud.conf": base64(base64(GOOD)) })],
    ["wrong-file-kind", secret(secret(GOOD))],
    ["damaged-file", kubeadm({ content: base64(GOOD) })],
    ["yaml-syntax", manifest("Secret", "stringData", { "cloud.conf": `|\n${GOOD}` })],
  ])("%s fails beside a good config (%#)", async (code, text) => {
    const { status, codes } = await checkIn({ "a.yaml": text, "good.conf": GOOD }, ".");
    expect([status, codes[0]]).toEqual([1, code]);
  });
});

test.each([
  ["damaged-file", `cloudConfigContents: ${block(GOOD).replace("|", ">")}\n`],
  ["yaml-syntax", `cloudConfigContents: ${block(GOOD).replace("|", "")}\n`],
  ["no-config-in-manifest", yaml({ cloudConfig: { global: null, networking: {} } })],
])("Helm values get %s, and nothing else", async (code, text) => {
  const result = await checkIn({ "values.yaml": text }, "values.yaml");
  expect(result).toMatchObject({ status: 1, codes: [code] });
});

describe("streams", () => {
  test("the header and the notes of Helm's dry run are no manifests", async () => {
    const header = "NAME: a\nLAST DEPLOYED: Wed Jan  2 03:04:05 2030\nMANIFEST:\n---\n";
    const text = `${header}${secret(BAD)}\nNOTES:\nThank you.\nNow run: this\n`;
    expect(await checkIn({ a: text }, "a")).toMatchObject({ checked: 1, codes: ["invalid-key"] });
  });

  test("items that leave out their kind are told apart by namespace", async () => {
    const data = { "cloud.conf": base64(GOOD) };
    const items = ["x", "y"].map((namespace) => ({ metadata: { name: "c", namespace }, data }));
    const { files } = await checkIn({ a: JSON.stringify({ kind: "SecretList", items }) }, "a");
    expect(files).toEqual(["a#x/c/cloud.conf", "a#y/c/cloud.conf"]);
  });

  test("unrelated documents count toward no limit", async () => {
    const before = `${DEPLOYMENT}---\n`.repeat(3000);
    const { checked, diagnostics } = await checkIn({ a: before + secret(BAD) }, "a");
    expect([checked, diagnostics[0].location.line]).toEqual([1, 3000 * 7 + 6]);
  });

  test.each([yaml, JSON.stringify])("nor do the other Secrets of a cluster (%#)", async (write) => {
    const other = object("Secret", { data: { "tls.der": "/".repeat(40_000) } });
    const items = Array.from({ length: 60 }, () => structuredClone(other));
    items.push(object("Secret", { data: { "cloud.conf": base64(BAD) } }));
    const result = await checkIn({ a: write({ apiVersion: "v1", items, kind: "List" }) }, "a");
    expect(result).toMatchObject({ files: ["a#a/cloud.conf"], codes: ["invalid-key"] });
  });

  test("a broken document fails the run, and hides no other", async () => {
    const result = await checkIn({ a: `kind: [\n---\n${secret(GOOD)}` }, "a");
    expect(result).toMatchObject({ status: 1, checked: 1, codes: ["yaml-syntax"] });
  });

  test("a gzip bomb is not unpacked", async () => {
    const text = kubeadm({ encoding: "gzip+base64", content: base64(gzipSync("#".repeat(2e6))) });
    expect((await checkIn({ a: text }, "a")).codes).toEqual(["invalid-base64"]);
  });
});

test("--key may name a manifest, or a key inside one", async () => {
  const files = { a: yaml(object("ConfigMap", { data: { "ccm.yaml": secret(GOOD), b: BAD } })) };
  const inner = { status: 0, files: ["a#a/ccm.yaml#cloud/cloud.conf"] };
  expect(await checkIn(files, "a", "--key", "ccm.yaml")).toMatchObject(inner);
  expect(await checkIn(files, "a", "--key", "cloud.conf")).toMatchObject(inner);
});

describe("another program's file with a config's name", () => {
  const FILES = {
    "cloud.conf": "server {\n  listen 80;\n}\n",
    "my-cloud.conf": "datasource_list: [NoCloud]\n",
    "vsphere.conf": '[[inputs.vsphere]]\n  vcenters = ["https://a.test/sdk"]\n  username = "a"\n',
    "aws.conf": "[OUTPUT]\n    Name s3\n",
    "azure.conf": "<match **>\n  @type azure\n</match>\n",
    "openstack.conf": "[keystone_authtoken]\nauth_url = https://a.test\n",
    "azure.json": '{\n  "builders": [{ "type": "azure-arm", "location": "{{user `a`}}" }]\n}\n',
  };

  test.each(Object.entries(FILES))("%s is passed over, unless it is named", async (name, text) => {
    const map = manifest("ConfigMap", "data", { [name]: block(text) });
    const templated = `{{- if .Values.on }}\n${map}{{- end }}\n`;
    const files = { [name]: text, "a.yaml": map, "templates/b.yaml": templated, "good.conf": GOOD };
    expect(await checkIn(files, ".")).toMatchObject({ status: 0, files: ["good.conf"], codes: [] });
    expect((await checkIn(files, name)).status).toBe(1);
  });

  test.each([
    ["cloud.conf", "auth-url: https://a.test/v3\n"],
    ["cloud.conf", "clouds:\n  a: {}\n"],
    ["aws.conf", "Global]\nKey=a\n"],
    ["azure.json", "{\n  “vmType”: “vmss”\n}\n"],
    ["a.yaml", secret("to do\n")],
    ["cloud-config.txt", BAD],
    ["occm.ini", GOOD.replaceAll("-", "_")],
    [
      "occm.ini",
      "[Global]\nauth_url=a\nproject_name=a\nproject_domain_name=a\nregion_name=a\nusername=a\npassword=a\n",
    ],
  ])("a damaged %s is not taken for one (%#)", async (name, text) => {
    expect((await checkIn({ [name]: text, "good.conf": GOOD }, ".")).status).toBe(1);
  });
});

test("a chart's value that is null is no setting", async () => {
  const values = yaml({
    cloudConfig: { loadBalancer: { "create-monitor": null, "lb-provider": "amphora" } },
  });
  expect(await checkIn({ "values.yaml": values }, ".")).toMatchObject({ checked: 1, codes: [] });
});

test.each([
  ["aws.conf", Buffer.from("# caf\xe9\n[Global]\n", "latin1")],
  ["cloud.conf", gzipSync(GOOD)],
])("%s fails if it is not UTF-8, however little of it shows", async (name, bytes) => {
  const result = await checkIn({ [name]: bytes, "good.conf": GOOD }, ".");
  expect(result).toMatchObject({ status: 1, codes: ["file-not-read"] });
});

test("Go's vendor directory is skipped, and no other of that name", async () => {
  const files = {
    "vendor/modules.txt": "",
    "vendor/a/cloud.conf": BAD,
    "charts/vendor/cloud.conf": GOOD,
  };
  expect((await checkIn(files, ".")).files).toEqual(["charts/vendor/cloud.conf"]);
});
