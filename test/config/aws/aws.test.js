import { expect, test } from "vitest";
import { editConfig, fixConfig, validateConfig } from "../../../src/config/index.js";
import { renderSamples } from "../render-samples.js";
import { brief } from "../support.js";

const override = (lines) => `Region = eu-west-1\n[ServiceOverride "1"]\n${lines}`;
const EC2 =
  "Service = EC2\nRegion = eu-west-1\nURL = https://ec2.example.com\nSigningRegion = eu-west-1\n";
const SHARED =
  "ClusterServiceLoadBalancerHealthProbeMode = Shared\nClusterServiceSharedLoadBalancerHealthProbe";
const OLD_EC2 = EC2.replace("EC2", "ec2");
const ROLE = "RoleARN = arn:aws:iam::111122223333:role/a\n";

// prettier-ignore
const VERDICTS = [
  ["NodeIPFamilies = ipv4,ipv6", "2 error list-in-one-value"],
  ["NodeIPFamilies = [ipv4 ipv6]", "2 error list-in-one-value"],
  ["NodeIPFamilies = IPv6", "2 error invalid-choice"],
  ["NodeIPFamilies = 'ipv4'", "2 error wrong-quotes"],
  ['NodeIPFamilies = "ipv4 "', "2 error padded-value"],
  ["NodeIPFamilies = ipv4\nNodeIPFamilies = ipv4", "3 warning repeated-key"],
  ["NodeIPFamilies", "2 warning ineffective-setting"],
  ["Region =", "2 warning ineffective-setting"],
  ["Region = EU-WEST-1", "2 error invalid-region"],
  ["Region = eu-west1", "2 error invalid-region"],
  ["Region = eu-wset-1", "2 warning invalid-region"],
  ["Region = ${AWS_REGION}", "2 error placeholder"],
  ["Region = 'eu-west-1'", "2 error wrong-quotes"],
  ["Zone = eu-west-1", "2 warning invalid-zone"],
  ["Zone = eu-west-1a,eu-west-1b", "2 warning invalid-zone"],
  ["Zone = EU-WEST-1A", "2 error invalid-zone"],
  ["VPC = vpc-0a1b2c3d4e5f60718\nKubernetesClusterID = demo", "2 warning ineffective-setting"],
  ["VPC = main\nSubnetID = dummy-1\nKubernetesClusterID = demo", "2 error not-an-id", "3 warning not-an-id"],
  ["SubnetID = subnet-0f1e2d3c4b5a69788", "2 warning ineffective-setting"],
  ["SubnetID = subnet-0f1e2d3c,subnet-4b5a6978", "2 warning not-an-id"],
  ["ElbSecurityGroup = nodes", "2 error not-an-id"],
  ["RouteTableID = rtb-0123", "2 warning not-an-id"],
  ["RoleARN = arn:aws:iam::111122223333:instance-profile/demo", "2 error not-an-id"],
  ["SourceARN = arn:aws:eks:eu-west-1:111122223333:cluster/demo", "2 warning ineffective-setting"],
  ["KubernetesClusterID = kubernetes.io/cluster/demo", "2 error not-an-id"],
  ["KubernetesClusterID = <no value>", "2 error placeholder"],
  ["KubernetesClusterTag = demo", "2 warning deprecated-key"],
  ["KubernetesClusterTag = old\nKubernetesClusterID = demo", "3 error conflicting-settings"],
  ["kubernetes-cluster-id = demo", "2 warning unknown-key"],
  ["DisableStrictZoneCheck = true", "2 warning removed-key"],
  ["ClusterServiceSharedLoadBalancerHealthProbePort = 8080", "2 warning ineffective-setting"],
  ["ClusterServiceSharedLoadBalancerHealthProbePort = 70000", "2 warning out-of-range"],
  ["ClusterServiceSharedLoadBalancerHealthProbePath = healthz", "2 warning invalid-path"],
  ["SupportedTopologyInstanceTypePattern = ^(?!t3)", "2 error invalid-pattern"],
  ["SupportedTopologyInstanceTypePattern = p5*", "2 warning invalid-pattern"],
  [override(EC2.replace("https://", "")), "6 error invalid-url"],
  [override(EC2.replace("\nRegion = eu-west-1", "\nRegion = us-east-2")), "5 warning ineffective-setting"],
  [override(EC2.replace("SigningRegion = eu-west-1", "SigningRegion = us-east-1")), "7 warning conflicting-settings"],
  [override(EC2.replace("SigningRegion", "Signing-Region")), "7 error unknown-key"],
  [override(`${EC2}SigningMethod = v4`), "8 warning ineffective-setting"],
  [override(`${EC2}[ServiceOverride "2"]\n${EC2}`), "8 error conflicting-settings"],
  [override(`${EC2}NodeIPFamilies = ipv4`), "8 warning misplaced-key"],
  [override(EC2.replace("ec2.example.com", "kms.eu-west-1.amazonaws.com")), "6 error conflicting-settings"],
  [override(EC2.replace("ec2.example.com", "ec2.us-east-1.amazonaws.com")), "6 error conflicting-settings"],
  [override(EC2.replace("https://ec2.example.com", "http://ec2.eu-west-1.amazonaws.com")), "6 warning risky-setting"],
  [override(EC2.replace("ec2.example.com", "vpce-1a.ec2.eu-west-1.vpce.amazonaws.com"))],
  [override(EC2.replace("ec2.example.com", "ec2-fips.eu-west-1.amazonaws.com"))],
  [override("Service = EC2"), "3 error missing-key"],
  ["Zone = cn-north-1a\nRoleARN = arn:aws:iam::111122223333:role/a", "3 warning conflicting-settings"],
  ["Region = ue-west-1", "2 warning invalid-region"],
  ["KubernetesClusterID = a,b", "2 warning list-in-one-value"],
  ["URL = https://ec2.example.com", "2 warning misplaced-key"],
  ["Zone = us-west-2-lax-1a\nRegion = us-west-2"],
  ["Region = us-gov-west-1\nRoleARN = arn:aws-us-gov:iam::111122223333:role/a/b"],
  [override(EC2).replaceAll("eu-west-1", "basement")],
  ["Zone = euw1-az2", "2 error invalid-zone"],
  ["Region = eu-west-1a", "2 error invalid-region"],
  ["Region = eu-west-1\nZone = us-east-2a", "3 error conflicting-settings"],
  ["Region = Ireland\nZone = eu-west-1a", "2 warning invalid-region"],
  ["NodeIPFamilies = ipv6", "2 warning risky-setting"],
  ['NodeIPFamilies = ""', "2 error invalid-choice"],
  ["KubernetesClusterID = owned", "2 warning not-an-id"],
  ["KubernetesClusterID =", "2 warning ineffective-setting"],
  ["ClusterServiceLoadBalancerHealthProbeMode = shared", "2 error invalid-choice"],
  ["NLBSecurityGroupMode = managed", "2 error invalid-choice"],
  ["AccessKeyID = abc", "2 warning unknown-key"],
  [override(EC2.replace("EC2", "elbv2")), "4 warning invalid-choice"],
  // What the controller never uses, or gets by without, is no error.
  ["VPC = main", "2 warning not-an-id"],
  ["VPC = ${VPC}", "2 warning placeholder"],
  ["VPC = vpc-0a1b2c3d\nSubnetID = subnet-0f1e2d3c,subnet-4b5a6978\nKubernetesClusterID = a", "3 warning not-an-id"],
  [`${ROLE}SourceARN = demo`, "3 warning not-an-id"],
  [`Region = eu-west-1\n${ROLE}SourceARN = arn:aws-cn:eks:cn-north-1:111122223333:cluster/a`, "4 warning conflicting-settings"],
  ["RoleARN = arn:aws:iam::111122223333:role/team:a!/ccm"],
  ["KubernetesClusterID = my-cluster/prod"],
  ["NodeIPFamilies = ipv4\nNodeIPFamilies = IPv6", "3 warning invalid-choice"],
  ["NodeIPFamilies = ipv4\nNodeIPFamilies =", "3 warning invalid-choice"],
  ["Region = us-east-1-fips", "2 warning invalid-region"],
  [`${SHARED}Port = 70000`, "3 warning out-of-range"],
  [`${SHARED}Path = healthz`, "3 warning invalid-path"],
  [override(EC2).replace("Region = eu-west-1", "Zone = eu-west-1a").replaceAll("eu-west-1", "lab-1")],
  [override(EC2).replaceAll("eu-west-1", "eu-west-1a")],
  [`ElbSecurityGroup = nodes\n${override(EC2)}`, "2 warning not-an-id"],
  [override(EC2.replace("ec2.example.com", "proxy-1a.elb.eu-west-1.amazonaws.com"))],
  [override(EC2.replace("https://", "").replace("EC2", "s3")), "4 warning invalid-choice", "6 warning invalid-url"],
  [override(EC2.replace("https://", "").replace("EC2", "KMS")), "6 warning invalid-url"],
  [override(EC2.replace("ec2.example.com", "ec2.us-east-2.amazonaws.com").replaceAll("eu-west-1", "us-east-1")), "5 warning ineffective-setting", "6 warning conflicting-settings"],
];

// prettier-ignore
const BY_RELEASE = [
  ...["1.28", "1.29.8", "1.30.9", "1.31.8", "1.32.3", "1.33.0"].map((version) => [version, override(OLD_EC2)]),
  ...["1.29.9", "1.30.10", "1.31.9", "1.32.4", "1.33.1", "1.33", "1.34.0"].map((version) => [version, override(OLD_EC2), "4 warning invalid-choice"]),
  ["1.32.3", override(EC2), "4 warning invalid-choice"],
  ["1.32.3", override(OLD_EC2.replace("https://", "")), "6 error invalid-url"],
  ["1.34.3", "NLBSecurityGroupMode = managed", "2 warning key-too-new"],
  ["1.35.0", "NLBSecurityGroupMode = Managed"],
  ["1.31.5", "SupportedTopologyInstanceTypePattern = (", "2 warning key-too-new"],
  ["1.31.6", "SupportedTopologyInstanceTypePattern = (", "2 error invalid-pattern"],
  ["1.27.0", "DisableStrictZoneCheck = true"],
  ["1.27.3", "DisableStrictZoneCheck = true", "2 warning removed-key"],
  ["1.28.1", "DisableStrictZoneCheck = true", "2 error removed-key"],
  ["1.28.1", "Regoin = eu-west-1", "2 error unknown-key"],
  ["1.26.14", "Region = eu-west-1\nZone = us-east-2a", "2 warning key-too-new"],
];

const SAMPLES = [
  ...VERDICTS.map(([lines, ...expected]) => ({ lines, expected })),
  ...BY_RELEASE.map(([version, lines, ...expected]) => ({ lines, version, expected })),
].map(({ lines, version, expected }) => ({
  title: `${JSON.stringify(lines)} ${version ?? ""}`.trim(),
  text: `[Global]\n${lines}`,
  options: { provider: "aws", version },
  expected,
}));

test.each(SAMPLES)("$title", ({ text, options, expected }) => {
  expect(brief(validateConfig(text, options))).toEqual(expected);
});

test("what a person reads", async () => {
  await expect(renderSamples(SAMPLES)).toMatchFileSnapshot("__snapshots__/diagnostics.txt");
});

test.each([
  ["NodeIPFamilies = IPv4, IPv6 ; both", "NodeIPFamilies = ipv4\r\nNodeIPFamilies = ipv6 ; both"],
  ["Region = eu-west-1a", "Region = eu-west-1"],
  ["kubernetes_cluster_id = demo", "KubernetesClusterID = demo"],
])("%j is fixed", (before, after) => {
  const { text } = fixConfig(`[Global]\r\n${before}\r\n`, { provider: "aws" });
  expect(text).toBe(`[Global]\r\n${after}\r\n`);
});

test("an override is edited, added and removed by its name", () => {
  const before = `[Global]\n${override(EC2)}`;
  const edit = (changes) => editConfig(before, changes, { provider: "aws" }).value;
  expect(edit({ serviceOverrides: { 1: { url: "https://b" }, kms: { service: "KMS" } } })).toBe(
    `${before.replace("https://ec2.example.com", "https://b")}\n[ServiceOverride "kms"]\nService = KMS\n`,
  );
  expect(edit({ serviceOverrides: null })).toBe("[Global]\nRegion = eu-west-1\n");
  expect(edit({ serviceOverrides: { 1: null }, region: null })).toBe("[Global]\n");
});

test.each([
  "NodeIPFamilies = ipv4\nNodeIPFamilies = IPv6",
  "Regoin = us-east-1",
  override(OLD_EC2),
])("fix leaves %j alone, as the cluster runs with it", (lines) => {
  const text = `[Global]\n${lines}\n`;
  expect(fixConfig(text, { provider: "aws" }).text).toBe(text);
});
