/** The example on AWS: the real SDK and API server, with moto standing in for EC2. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { aws } from "../../examples/node-controller/dist/aws.js";
import { observeNodes } from "../../src/observe/index.js";
import { until } from "./cloud.js";
import { installExample, listEvents, prepareController, startProgram } from "./example.js";
import { addNode, core, nodeNames, setReady, SHUTDOWN, taintsOf, UNINITIALIZED } from "./kube.js";

const fromExample = createRequire(new URL("../../examples/node-controller/", import.meta.url));
const { EC2 } = fromExample("@aws-sdk/client-ec2");

const REGION = "eu-west-1";
const ZONE = "eu-west-1b";
const ENDPOINT = readFileSync(join(process.env.TESTMOTO_DIR, "endpoint"), "utf8");
const ENV = {
  AWS_ACCESS_KEY_ID: "made-up",
  AWS_SECRET_ACCESS_KEY: "made-up",
  AWS_EC2_METADATA_DISABLED: "true",
};
vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");

const ec2 = new EC2({
  region: REGION,
  endpoint: ENDPOINT,
  credentials: { accessKeyId: "made-up", secretAccessKey: "made-up" },
  defaultsMode: "standard",
});

let account;
beforeEach(async () => {
  await fetch(`${ENDPOINT}/moto-api/reset`, { method: "POST" });
  account = await installExample();
});

/** Launches an instance in a VPC of its own, with one NIC for each address. */
async function launch(...addresses) {
  const { VpcId } = (await ec2.createVpc({ CidrBlock: "10.0.0.0/16" })).Vpc;
  const subnet = { VpcId, CidrBlock: "10.0.0.0/20", AvailabilityZone: ZONE };
  const { SubnetId } = (await ec2.createSubnet(subnet)).Subnet;
  const { Instances } = await ec2.runInstances({
    ImageId: "ami-12c6146b",
    InstanceType: "m5.large",
    MinCount: 1,
    MaxCount: 1,
    Placement: { AvailabilityZone: ZONE },
    NetworkInterfaces: addresses.map((PrivateIpAddress, DeviceIndex) => ({
      SubnetId,
      PrivateIpAddress,
      DeviceIndex,
    })),
  });
  return { id: Instances[0].InstanceId, name: Instances[0].PrivateDnsName };
}

function start() {
  const cloud = aws(REGION, ENDPOINT, undefined, ENV);
  onTestFinished(cloud.close);
  return prepareController(account, cloud.observe);
}

const addNodeWithId = (name, providerID) =>
  core.createNode({ body: { metadata: { name }, spec: { providerID } } });

test("a two-NIC instance's Node is initialised, tainted when stopped, and deleted when terminated", async () => {
  const { id, name } = await launch("10.0.2.9", "10.0.1.7");
  await addNode(name, { isReady: true });
  const run = start();
  await run.rounds(1);
  const { spec, metadata, status } = await core.readNode({ name });
  expect(spec.providerID).toBe(`aws:///${ZONE}/${id}`);
  expect(metadata.labels).toMatchObject({
    "node.kubernetes.io/instance-type": "m5.large",
    "topology.kubernetes.io/zone": ZONE,
    "topology.kubernetes.io/region": REGION,
  });
  expect(status.addresses).toEqual([
    { type: "InternalIP", address: "10.0.2.9" },
    { type: "InternalIP", address: "10.0.1.7" },
    { type: "InternalDNS", address: name },
    { type: "Hostname", address: name },
  ]);
  expect(await taintsOf(name)).not.toContain(UNINITIALIZED);

  await ec2.stopInstances({ InstanceIds: [id] });
  await setReady(name, "Unknown");
  await run.rounds(2);
  expect(await taintsOf(name)).toContain(SHUTDOWN);

  await ec2.terminateInstances({ InstanceIds: [id] });
  await run.rounds(1);
  expect(await nodeNames()).toEqual([name]);
  await run.rounds(1);
  expect([await nodeNames(), await listEvents(name)]).toEqual([[], ["NodeHeld", "NodeDeleted"]]);
});

test("a Node whose instance EC2 has forgotten goes after an hour, and those that were never seen stay", async () => {
  const [alive, forgotten] = [await launch("10.0.0.5"), await launch("10.0.0.6")];
  await addNodeWithId("alive", `aws:///${ZONE}/${alive.id}`);
  await addNodeWithId("forgotten", `aws:///${ZONE}/${forgotten.id}`);
  await addNodeWithId("never-seen", `aws:///${ZONE}/i-0123456789abcdef0`);
  await addNodeWithId("other-cloud", "hcloud://42");
  await addNodeWithId("other-region", "aws:///us-east-2a/i-0123456789abcdef1");
  const run = start();
  await run.rounds(1);

  // EC2 drops a terminated instance within about an hour. moto never does.
  run.observe = async (nodes) => {
    const [{ Instances: instances }] = (await ec2.describeInstances({ InstanceIds: [alive.id] }))
      .Reservations;
    return observeNodes(nodes, { provider: "aws", instances, complete: true }, { region: REGION });
  };
  await run.rounds(3);
  expect(await nodeNames()).toContain("forgotten");
  await run.anHour();
  expect(await nodeNames()).toEqual(["alive", "never-seen", "other-cloud", "other-region"]);
});

test("a name that two instances share initialises no Node, until the cluster's tag tells them apart", async () => {
  await launch("10.0.0.5");
  const { id, name } = await launch("10.0.0.5");
  await addNode(name, { isReady: true });
  const run = start();
  await run.rounds(1);
  expect(await taintsOf(name)).toContain(UNINITIALIZED);

  await ec2.createTags({
    Resources: [id],
    Tags: [{ Key: "kubernetes.io/cluster/demo", Value: "owned" }],
  });
  const tagged = aws(REGION, ENDPOINT, "demo", ENV);
  onTestFinished(tagged.close);
  run.observe = tagged.observe;
  await run.rounds(1);
  expect((await core.readNode({ name })).spec.providerID).toBe(`aws:///${ZONE}/${id}`);
});

test("without a key in the environment, none is looked for", () => {
  expect(() => aws(REGION, ENDPOINT, undefined, {})).toThrow("AWS_ACCESS_KEY_ID");
});

test("the program serves AWS, and stops cleanly", async () => {
  const { name } = await launch("10.0.0.5");
  await addNode(name);
  const program = startProgram(account, ["aws", REGION, ENDPOINT], { env: ENV });
  await until(async () => !(await taintsOf(name)).includes(UNINITIALIZED));
  expect(await program.stop()).toBe(0);
});
