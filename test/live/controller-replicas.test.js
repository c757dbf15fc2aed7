/** The example as a program, on OpenStack, under the account of its own rbac.yaml. */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { beforeEach, expect, test } from "vitest";
import { cloudFile, fixtures, until } from "./cloud.js";
import { installExample, listEvents, PLACE, startProgram } from "./example.js";
import {
  addNode,
  core,
  nodeNames,
  objects,
  readManifest,
  taintsOf,
  UNINITIALIZED,
} from "./kube.js";

const locate = (path) => fileURLToPath(new URL(path, import.meta.url));
const OPENSTACK = ["openstack", cloudFile("cloud.conf")];
const LEASE = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata: PLACE };

let account;
beforeEach(async () => {
  account = await installExample();
});

const isInitialised = async (name) => !(await taintsOf(name)).includes(UNINITIALIZED);
const startReplica = () =>
  startProgram(account, [cloudFile("cloud.conf")], { main: locate("replica.js") });

/** A new Node is initialised, and a dead one is deleted once. */
async function expectWork(newName, deadName) {
  await addNode(newName);
  await addNode(deadName, { server: fixtures.deleted_server });
  await until(
    async () =>
      (await isInitialised(newName)) && (await listEvents(deadName)).includes("NodeDeleted"),
  );
  expect(await nodeNames()).not.toContain(deadName);
  expect((await listEvents(deadName)).filter((reason) => reason === "NodeDeleted")).toHaveLength(1);
}

test("two replicas work through a killed leader and a restart of the API server", async () => {
  const replicas = [startReplica(), startReplica()];
  const follower = await until(() =>
    replicas.find((each) => each.output().includes("Another replica holds")),
  );
  const leader = replicas.find((each) => each !== follower);
  await expectWork("four-nic", "dead-1");
  expect(follower.output()).not.toMatch(/four-nic|dead-1/);

  await leader.stop("SIGKILL");
  await expectWork("trunk", "dead-2");
  expect(follower.output()).toContain("dead-2: delete");

  const survivors = [follower, startReplica()];
  await until(() => survivors[1].output().includes("Another replica holds"));
  await promisify(execFile)(locate("stacks/testkube"), ["restart", process.env.TESTKUBE_DIR]);
  await expectWork("floating", "dead-3");
  expect(follower.output()).toContain("Could not");
  expect(await Promise.all(survivors.map((each) => each.stop()))).toEqual([0, 0]);
  expect(await nodeNames()).toEqual(["floating", "four-nic", "trunk"]);
});

test("the example initialises a Node, and hands the Lease back on SIGTERM", async () => {
  await addNode("four-nic");
  const program = startProgram(account, OPENSTACK);
  await until(() => isInitialised("four-nic"));
  expect(await program.stop()).toBe(0);
  expect(program.output()).not.toMatch(/Could not|may not/);
  expect((await objects.read(LEASE)).spec.holderIdentity).toBe("");
});

test("--dry-run writes nothing", async () => {
  const { metadata } = await addNode("four-nic");
  const program = startProgram(account, [...OPENSTACK, "--dry-run"]);
  await until(() => program.output().includes("four-nic: would initialize"));
  expect(await program.stop()).toBe(0);
  expect((await core.readNode({ name: "four-nic" })).metadata.resourceVersion).toBe(
    metadata.resourceVersion,
  );
  expect([
    (await core.readNamespacedConfigMap(PLACE)).data,
    (await objects.read(LEASE)).spec.renewTime,
  ]).toEqual([undefined, undefined]);
});

test("the account can read no Secret and no other ConfigMap", async () => {
  const denied = { code: 403 };
  await expect(account.core.listNamespacedSecret(PLACE)).rejects.toMatchObject(denied);
  await expect(account.core.listNamespacedConfigMap(PLACE)).rejects.toMatchObject(denied);
});

test("the API server accepts deployment.yaml", async () => {
  const [deployment] = readManifest("examples/node-controller/deployment.yaml");
  const { spec } = await objects.create(deployment, undefined, "All");
  expect(spec.template.spec.serviceAccountName).toBe(PLACE.name);
});

test.each([
  [["openstack", "cloud.conf", "--dryrun"], "--dryrun"],
  [["aws", "eu-west-1"], "Usage:"],
])("the arguments %j end the program with a message", async (args, message) => {
  const program = startProgram(account, args);
  expect(await program.exitCode).toBe(1);
  expect(program.output()).toContain(message);
});
