import { expect, test } from "vitest";
import { CLOUDS_YAML, LOGIN, loginWith, UUID, VIA_YAML } from "../support.js";
import { renderAll } from "./render.js";

const ID = UUID.replaceAll("-", "");
const START = "[Global]\nauth-url = https://k/v3\nregion = a\n";
const USER = `user-id = ${ID}\npassword = s3cret\n`;
const CREDENTIAL = `application-credential-id = ${ID}\napplication-credential-secret = s3cret\n`;
const cinder = { consumer: "cinder-csi" };

const replacing = (key, ...values) => values.map((value) => loginWith(key, `${key} = ${value}`));
const inSection = (header, ...bodies) => bodies.map((body) => `${LOGIN}${header}\n${body}\n`);
const viaYaml = (cloudsYaml, lines = "") => [VIA_YAML + lines, { cloudsYaml }];

// prettier-ignore
const INPUTS = [
  ...replacing("auth-url", "", "k.example.com/v3", "https://k:x/v3", "https://k/v2.0", "https://u:p@k/v3", "https://k:8774/v2.1",
    "http://localhost:5000/v3", "https://k/v3/auth/tokens"),
  ...replacing("username", "", UUID),
  ...replacing("password", "", "a#b", "<no value>"),
  ...replacing("region", "", "north,south"),
  ...replacing("tenant-id", "", "demo", UUID, ID.slice(1), "10.0.0.0/8", `${UUID},${UUID}`),
  ...replacing("domain-name", ""),
  ...inSection(
    "",
    "os-endpoint-type = publicURL", "tls-insecure = True", "ca-file = /etc/ssl/", "ca-file = ca.pem", "ca-file = https://k/ca.pem",
    "cafilecontents = abc", "ca-file = /ca.pem\ncafilecontents = abc", "ca-file = /ca.pem\ntls-insecure = true",
    "cert-file = /c.pem", "key-file = /k.pem", "cert-file = https://k/c.pem", "cert-file = https://k/c.pem\nkey-file = /k.pem",
    "clouds-file = /clouds.yaml", "cloud = prod", "domain-id = Default", `user-id = ${ID}`, "token = s3cret", CREDENTIAL,
    `trustee-id = ${ID}`, `trust-id = ${ID}`, "project-name = demo", "verify = false", "secret-name = creds",
  ),
  "", START, `${START}password = s3cret`, `${START}trust-id = ${ID}`, `${START}trust-id = ${ID}\ntoken = s3cret`,
  `${START}trustee-id = ${ID}\ntrustee-password = s3cret`, `${START}${CREDENTIAL}password = s3cret`, `${START}${CREDENTIAL}trust-id = ${ID}`,
  `${START}${USER}tenant-id = ${ID}\ndomain-name = Default`, `${START}${USER}tenant-name = demo`, `${START}${USER}`,
    `${START}${USER}domain-name = Default`,
  `${START}application-credential-id = ${ID}`, `${START}application-credential-secret = s3cret`,
  `${START}application-credential-name = ci\napplication-credential-secret = s3cret`,
  `${START}token = s3cret`, `${START}token = s3cret\ntenant-id = ${ID}`,
  "[Global]\nsecret-name = creds", "[Global]\nclouds-file = /clouds.yaml",
  LOGIN.replace("Global", 'Global "b"'),
  [`${LOGIN}[Global "b"]`, cinder],
  [`${LOGIN}[Global "b"]`, { ...cinder, version: "1.30" }],
  VIA_YAML,
  viaYaml(null), viaYaml("clouds: {}"), viaYaml("clouds: {prod: {}}"), viaYaml("clouds: {prod: {auth: 3}}"),
  viaYaml(CLOUDS_YAML, "password = s3cret"),
  viaYaml(`${CLOUDS_YAML}    verify: false`), viaYaml(`${CLOUDS_YAML}    profile: acme`), viaYaml(`${CLOUDS_YAML}    interface: internalURL`),
  viaYaml(CLOUDS_YAML.replace(/region_name.*/, "regions: [a, b]")),
  viaYaml(CLOUDS_YAML.replace("s3cret", "<no value>")),
  viaYaml(CLOUDS_YAML.replace("s3cret", "s3cret\n      trust_id: a")),
  ...inSection(
    "[Networking]",
    ...["a,b", "[a b]", "[]", "net-*", UUID, ""].map((value) => `internal-network-name = ${value}`),
    ...["[a b]", "[]", ""].map((value) => `public-network-name = ${value}`),
    "internal-network-name", "internal-network-name = a\npublic-network-name = a",
    ...["10.0.0.1", "lan", "10.0.0.0/8, 10.1.0.0/16", "[10.0.0.0/8 ::/0]"].map((value) => `address-sort-order = ${value}`),
    "address-sort-order = ::/0\nipv6-support-disabled = true",
  ),
  ...inSection(
    "[LoadBalancer]",
    "lb-version = v1", "lb-method = round-robin", "lb-method =", "lb-method = SOURCE_IP_PORT", "lb-provider = OVN", "lb-provider = ovn",
    `lb-provider = ovn\nlb-method = ROUND_ROBIN\nflavor-id = ${UUID}\navailability-zone = a`, "container-store = vault",
    "subnet-id = private", `network-id = ${ID}`, `network-id = ${UUID}\nsubnet-id = ${UUID}`,
    ...["~a(?!b)", "^ext", "10.0.0.0/8", UUID].map((value) => `floating-subnet = ${value}`),
    "floating-subnet-tags = [a b]", `floating-subnet-id = ${UUID}\nfloating-subnet = ext`, `internal-lb = true\nfloating-network-id = ${UUID}`,
    "create-monitor\nmonitor-delay = 3500ms", "create-monitor\nmonitor-max-retries = 11", "create-monitor\nmonitor-timeout = 9s",
      "monitor-delay = 10s",
    "max-shared-lb = 0", "node-selector = a!=b", `default-tls-container-ref = ${UUID}`,
    "ingress-hostname-suffix = example.com", "enable-ingress-hostname\ningress-hostname-suffix =",
      "enable-ingress-hostname\ningress-hostname-suffix = .Example.com",
    "use-octavia = true", "lbclasses = a", "enabled = false\nlb-version = v1",
  ),
  ...inSection('[LoadBalancerClass "a"]', "lb-method = SOURCE_IP", "subnet-id = private", `floating-subnet-id = ${UUID}\nfloating-subnet-tags = ext`),
  ...inSection("[LoadBalancerClass]", ""),
  ...inSection("[Route]", "router-id = main"),
  ...inSection("[Metadata]", "search-order = configdrive", "request-timeout = 10ms"),
  [`${LOGIN}[Metadata]\nrequest-timeout = 10s`, cinder],
  [`${LOGIN}[Metadata]\nsearch-order = configdrive,metadataService`, cinder],
  ...inSection("[BlockStorage]", "node-volume-attach-limit = 300", "node-volume-attach-limit = 0"),
];

test("OpenStack's diagnostics read as they did", async () => {
  await expect(renderAll("openstack", INPUTS)).toMatchFileSnapshot("__snapshots__/diagnostics.txt");
});
