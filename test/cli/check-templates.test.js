// Configs that something else expands, builds or adds to: what `check` says of them, and that `fix` leaves them alone.
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { BAD, base64, block, checkIn, GOOD, manifest, runIn } from "./configs.js";

const TEMPLATE = "config-is-template";
const secret = (text) => manifest("Secret", "stringData", { "cloud.conf": block(text) });
const withUrl = (url) => GOOD.replace(/https.*/, () => url);
const script = (text, opening = "<<EOF") =>
  `#!/bin/sh\ncat > /etc/cloud.conf ${opening}\n${text}EOF\n`;

describe.each([
  "{{ .Values.url | quote }}",
  "${URL}",
  "${url:=https://a}/v3",
  "<path:a/b#url>",
  "$OS_AUTH_URL",
  "<%= url %>",
  "(@=data.values.url @)",
  "${ $variable.value }",
])("%s", (url) => {
  test("makes a template of a config in a repository, whose other lines are checked", async () => {
    const text = withUrl(url).replace("tenant-name", "tenant_name");
    for (const file of [text, secret(text)]) {
      expect((await checkIn({ "a.conf": file }, ".")).codes).toEqual([TEMPLATE, "invalid-key"]);
      expect((await runIn({ a: file }, ["fix", "a"])).stdout).toBe(file);
    }
  });

  test("is a mistake in what a cluster runs, and in a bare config that is checked by itself", async () => {
    const live = `${manifest("Secret", "data", { "cloud.conf": base64(withUrl(url)) })}  resourceVersion: "7"\n`;
    for (const a of [live, `${secret(withUrl(url))}  uid: 3f2b8c1e\n`, withUrl(url)]) {
      expect(await checkIn({ a }, "a")).toMatchObject({
        status: 1,
        codes: expect.not.arrayContaining([TEMPLATE]),
      });
    }
  });
});

test.each([
  ["{{ .url }}", "placeholder"],
  ["<path:a/b#url>", TEMPLATE],
])("after Helm and in base64, %s gives %s", async (url, code) => {
  const rendered = `---\n# Source: ccm/templates/secret.yaml\n${secret(withUrl(url))}`;
  for (const a of [rendered, manifest("Secret", "data", { "cloud.conf": base64(withUrl(url)) })]) {
    expect((await checkIn({ a }, "a")).codes).toEqual([code]);
  }
});

test.each(["a$B7CD", "$2a$10$x", "a$(b)c", "$ecret"])(
  "the password %s is no expression",
  async (password) => {
    expect(
      (await checkIn({ a: secret(GOOD.replace("hunter2", () => password)) }, ".")).codes,
    ).toEqual([]);
  },
);

test("an expression in a comment makes no template", async () => {
  const wrap = (text) => secret(`# From \${OS_AUTH_URL}\n${text}`);
  expect((await checkIn({ a: wrap(BAD) }, ".")).codes).toEqual(["invalid-key"]);
});

test("ytt's annotations make a template", async () => {
  const text = "#@ def conf(values):\nauth:\n  tenancy: #@ values.tenancy\n#@ end\n";
  expect((await checkIn({ "a.yaml": text, b: GOOD }, ".")).codes).toEqual([TEMPLATE]);
});

test("a stand-in for true does not make the credentials seem missing", async () => {
  const text = secret(
    "[Global]\nuse-clouds=${USE_CLOUDS}\nclouds-file=/etc/clouds.yaml\ncloud=a\n",
  );
  expect((await checkIn({ a: text }, "a")).status).toBe(0);
});

describe("a chart that is no YAML yet", () => {
  const chart = (kind, lines) =>
    `{{- if .Values.on }}\nkind: ${kind}\ndata:\n  ${lines}\n{{- end }}\n`;

  test.each([
    ["Secret", 'cloud-config: {{ include "conf" . | b64enc }}'],
    ["Secret", "cloud-provider.yaml: {{ oci_config }}"],
    ["ConfigMap", `any: ${block(GOOD)}`],
    ["ConfigMap", `any: ${base64(GOOD)}`],
    ["HelmChart", "cloudConfig:\n    global:\n      region: a"],
    ["Bundle", "config:\n    vcenter: {{ .server }}"],
    ["KubeadmConfig", "- path: /etc/cloud.conf\n    content: {{ .conf | b64enc }}"],
  ])("is named for a %s with %j", async (kind, lines) => {
    expect((await checkIn({ "a.yaml": chart(kind, lines), b: GOOD }, ".")).codes).toEqual([
      TEMPLATE,
    ]);
  });

  test.each([
    ["ConfigMap", "cloud-provider: {{ .Values.cloud }}"],
    ["ConfigMap", "cloud-config: {{ .Values.configPath }}"],
    ["ConfigMap", "cloud-config: {{ .Values.root }}/cloud.conf"],
    ["Pod", "cloudConfig: {{ .Values.a }}"],
    ["ConfigMap", "smb.conf: |\n    [global]\n    workgroup = {{ .a }}"],
    ["Secret", "cloud-config: |\n    #cloud-config\n    hostname: {{ .a }}"],
    ["Secret", 'azure.json: |\n    {"tenantId": "{{ .a }}", "aadClientId": "{{ .b }}"}'],
  ])("is passed over for a %s with %j", async (kind, lines) => {
    expect((await checkIn({ "a.yaml": chart(kind, lines), b: GOOD }, ".")).codes).toEqual([]);
  });
});

describe("a here-document", () => {
  const indent = (text, by) => text.replace(/^(?=.)/gm, by);

  test.each([
    ["a.sh", (text) => script(text, "<<'EOF'")],
    [
      "a.sh",
      (text) =>
        `[ -n "$a" ] || exit\nb=$((1 <<shift))\ntee cloud.conf >/dev/null <<-\\END\n${indent(text, "\t")}\tEND\n`,
    ],
    ["install", (text) => `#!/bin/bash\nkubectl apply -f - <<"EOF"\n${secret(text)}EOF\n`],
    [
      "main.tf",
      (text) => `locals {\n  conf = <<-EOT\n${indent(`${text}\n[Route]\n`, "    ")}  EOT\n}\n`,
    ],
    [
      "main.tf",
      (text) =>
        `resource "kubectl_manifest" "a" {\n  yaml_body = <<-YAML\n${indent(`---\n${secret(text)}`, "    ")}  YAML\n}\n`,
    ],
  ])("that nothing expands is checked and fixed in %s (%#)", async (name, wrap) => {
    const { codes, diagnostics } = await checkIn({ [name]: wrap(BAD) }, ".");
    expect(codes).toEqual(["invalid-key"]);
    const { line, column } = diagnostics[0].location;
    expect(
      wrap(BAD)
        .split("\n")
        .at(line - 1)
        .slice(column - 1),
    ).toMatch(/^_url/);
    expect((await runIn({ [name]: wrap(BAD) }, ["fix", name])).stdout).toBe(wrap(GOOD));
  });

  test.each(["$password", "a\\$b", "`cat password`", '$(cat "$(dirname $0)/password")', "$1"])(
    "that the shell expands may hold %s",
    async (value) => {
      expect(
        (await checkIn({ "a.sh": script(GOOD.replace("hunter2", () => value)) }, ".")).codes,
      ).toEqual([TEMPLATE]);
    },
  );

  test.each([
    ["a.sh", script(BAD)],
    ["a.sh", `kubectl apply -f - <<EOF\n${secret(BAD)}EOF\n`],
    ["a.ps1", `$conf = @"\n${BAD}"@\n`],
    ["a", `#!/bin/sh\necho "\n${BAD}" > cloud.conf\n`],
  ])("is not edited in %s, where a program reads it first (%#)", async (name, text) => {
    expect(await runIn({ [name]: text }, ["fix", name])).toMatchObject({ status: 1, stdout: text });
  });

  test("that is appended continues the one before it", async () => {
    const text = `${script(`${GOOD}[LoadBalancer]\n`)}tee -a /etc/cloud.conf <<EOF\nmonitor-delay=5\nEOF\n`;
    const { checked, diagnostics } = await checkIn({ "a.sh": text }, ".");
    expect([checked, diagnostics]).toMatchObject([
      1,
      [{ code: "invalid-duration", location: { line: 13 } }],
    ]);
  });

  test.each([
    `${script("[Global]\nauth-url=https://a.example.com/v3\n")}echo "password=$1" >> /etc/cloud.conf\n`,
    stringify({
      commands: [
        script(GOOD),
        "cat >> /etc/cloud.conf <<EOF\n[LoadBalancer]\ncreate-monitor=true\nEOF\n",
        "cat >> /etc/cloud.conf <<EOF\nlb-provider=ovn\nEOF\n",
      ],
    }),
  ])("that other commands add to lacks nothing (%#)", async (text) => {
    expect(await checkIn({ a: text }, ".")).toMatchObject({ status: 0, codes: [] });
  });
});

describe("an official chart's values", () => {
  const global = { "auth-url": "https://a.example.com/v3" };
  const vsphere = { enabled: true, vcenter: "vc.example.com", datacenter: "north" };

  test.each([
    [{ cloudConfig: { global } }, []],
    [
      { cloudConfig: { global, networking: { "internal-network-name": ["a", "b"] } } },
      ["list-in-one-value"],
    ],
    [{ ccm: { cloudConfig: { loadBalancer: { "monitor-delay": 5 } } } }, ["invalid-duration"]],
    [{ cloudConfig: { global: { ...global, password: "${PASSWORD}" } } }, [TEMPLATE]],
    [
      { cloudConfig: { global: { ...global, password: "ENC[AES256_GCM,data:a]" } } },
      ["config-encrypted"],
    ],
    [{ cloudConfig: { global: { auth_url: "a" } }, secret: { create: false } }, []],
    [{ config: vsphere }, []],
    [{ config: { ...vsphere, vcenter: "https://vc.example.com/sdk" } }, ["invalid-host"]],
    [{ config: { ...vsphere, enabled: false, vcenter: "https://a" } }, []],
  ])("%j give %j", async (values, codes) => {
    const chart = {
      apiVersion: "helm.cattle.io/v1",
      kind: "HelmChart",
      spec: { valuesContent: stringify(values) },
    };
    for (const file of [values, chart]) {
      expect((await checkIn({ "values.yaml": stringify(file), a: GOOD }, ".")).codes).toEqual(
        codes,
      );
    }
  });

  test("are read as Helm reads them, with yes for true", async () => {
    const check = async (text) => (await checkIn({ "values.yaml": text, a: GOOD }, ".")).codes;
    expect(await check("cloudConfig:\n  global: {tls-insecure: yes}\n")).not.toContain(
      "invalid-choice",
    );
    expect(await check("config:\n  enabled: True\n  vcenter: https://a/sdk\n")).toEqual([
      "invalid-host",
    ]);
  });

  test("are pointed at, and not edited", async () => {
    const text = "cloudConfig:\n  global:\n    region: a\n    auth_url: https://a.example.com/v3\n";
    expect((await checkIn({ a: text }, "a")).diagnostics[0].location).toMatchObject({
      line: 4,
      column: 5,
    });
    expect(await runIn({ a: text }, ["fix", "a"])).toMatchObject({
      status: 1,
      stdout: text,
      stderr: expect.stringContaining("not edited"),
    });
  });
});

test.each([
  "$URL",
  "https://$KEYSTONE_HOST:5000/v3",
  "#{Keystone.Url}#",
  "[[ .url ]]",
  "<< inputs.url >>",
  "ref+vault://secret/cloud#/url",
  "vault:secret/data/cloud#url",
])("%s is filled in later, unless a cluster holds it", async (url) => {
  const text = secret(withUrl(url));
  expect(await checkIn({ a: text }, "a")).toMatchObject({
    status: 0,
    codes: [TEMPLATE],
  });
  expect((await runIn({ a: text }, ["fix", "a"])).stdout).toBe(text);
  expect((await checkIn({ a: `${text}  uid: a\n` }, "a")).status).toBe(1);
});

test.each([
  ["cloud.conf.in", "@URL@"],
  ["cloud.conf.template", "<auth url>"],
  ["cloud.tpl.conf", "__URL__"],
  ["cloud.conf.tpl", "$url"],
])("in %s, %s is filled in later", async (name, url) => {
  const result = await checkIn({ [name]: withUrl(url) }, ".");
  expect(result).toMatchObject({ status: 0, codes: [TEMPLATE] });
});
