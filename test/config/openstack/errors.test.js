// An error means that the program's source proves harm. Each pair differs only in whether it does.
import { inspect } from "node:util";
import { expect, test } from "vitest";
import {
  editCloudConf,
  formatCloudConf,
  parseCloudConf,
  planKeystoneLogin,
  validateCloudConf,
} from "../../../src/config/index.js";
import { CLOUDS_YAML, codes, errorsOf, LOGIN, loginWith, UUID, VIA_YAML } from "../support.js";

const CREDENTIAL = `[Global]
auth-url = https://k/v3
application-credential-id = ${UUID}
application-credential-secret = s3cret
`;
const cinder = { consumer: "cinder-csi" };
const findErrors = (text, options) => codes(errorsOf(validateCloudConf(text, options)));

test.each([
  ["cafilecontents = abc", "ca-file = /ca.pem\ncafilecontents = abc"],
  ["cert-file = /certs/\nkey-file = /k.pem", "cert-file = /certs/"],
  ["key-file = https://k/k.pem\ncert-file = /c.pem", "key-file = https://k/k.pem"],
  ["tenant-id =\ntenant-name = <no value>", "tenant-name = <no value>"],
  [
    `trust-id = ${UUID}\nusername =\ndomain-name =\ntrustee-id = ${UUID}\ntrustee-password = a#b`,
    "trustee-password = a#b",
  ],
  ["use-clouds = true\nclouds-file = <no value>", "clouds-file = <no value>"],
])("%j is an error, and %j is not", (broken, working) => {
  expect(findErrors(LOGIN + broken)).toHaveLength(1);
  expect(findErrors(LOGIN + working)).toEqual([]);
});

test.each([
  [`${CREDENTIAL}username = <no value>\ndomain-name = <nil>`, {}],
  [`${CREDENTIAL}password = #none`, {}],
  [`${VIA_YAML}password = a#b`, {}],
  [`${VIA_YAML}password = <no value>`, { cloudsYaml: CLOUDS_YAML }],
  [VIA_YAML, { cloudsYaml: CLOUDS_YAML.replace("auth:", "auth:\n      username: <no value>") }],
  [`${LOGIN}[Metadata]\nsearch-order = cdrom,metadataService`, cinder],
  [`[Global]\nregion = a\n${LOGIN.replace("Global", 'Global "b"')}`, cinder],
])("%j works with %j", (text, options) => {
  expect(findErrors(text, options)).toEqual([]);
});

test.each(["internalURL", "Public"])(
  "the interface %s in clouds.yaml finds no endpoint",
  (name) => {
    const cloudsYaml = `${CLOUDS_YAML}    interface: ${name}`;
    expect(findErrors(VIA_YAML, { cloudsYaml })).toEqual(["invalid-choice"]);
    expect(findErrors(`${VIA_YAML}os-endpoint-type = public`, { cloudsYaml })).toEqual([]);
    expect(findErrors(VIA_YAML, { cloudsYaml, version: "1.20" })).toEqual([]);
  },
);

test.each([
  ["1.28.2", ["key-too-new"]],
  ["1.28.3", []],
  ["1.29.0", ["key-too-new"]],
  ["1.29", []],
])("node-selector came to older branches too: %s gives %j", (version, expected) => {
  expect(
    codes(validateCloudConf(`${LOGIN}[LoadBalancer]\nnode-selector = edge`, { version })),
  ).toEqual(expected);
});

const URL = "https://bob:Zq9hunter2@k/v3";

test.each([
  [loginWith("auth-url", `auth-url = ${URL}`), {}],
  [VIA_YAML, { cloudsYaml: CLOUDS_YAML.replace(/https.*/, URL) }],
])(
  "the password in a URL is hidden in the config and in the login, and is not lost: %#",
  (text, options) => {
    const { value } = parseCloudConf(
      `${text}[LoadBalancer]\ndefault-tls-container-ref = ${URL}`,
      options,
    );
    const login = planKeystoneLogin(value);
    expect(inspect([value, login], { depth: 9 })).not.toContain("Zq9hunter2");
    expect(login.value.urlsWithPasswords.authUrl.reveal()).toBe(URL);
    for (const written of [formatCloudConf(value), editCloudConf(text, value)])
      expect(written.value.split(URL)).toHaveLength(3);
  },
);

test.each([
  ["openstack-credentials", "warning"],
  ["cloud-config", "error"],
])("a file that leaves its login to the Secret %s earns one %s", (name, severity) => {
  const text = `[Global]\nsecret-name = ${name}\nsecret-namespace = kube-system\nregion = regionOne\n`;
  expect(validateCloudConf(text)).toMatchObject([{ code: "removed-key", severity }]);
});
