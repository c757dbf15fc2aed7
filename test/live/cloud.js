/** The running OpenStack: its fixtures, its outages, and the writes that the client never makes. */
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { createOpenStackClient } from "../../src/client/index.js";
import { parseCloudConf } from "../../src/config/index.js";
import { owned, valueOf } from "../client/helpers.js";

const TESTCLOUD = fileURLToPath(new URL("stacks/testcloud", import.meta.url));
const DIRECTORY = process.env.TESTCLOUD_DIR;
if (!DIRECTORY) throw new Error("Run the live tests with: npm run test:live");

export const cloudFile = (name) => join(DIRECTORY, name);
export const fixtures = JSON.parse(readFileSync(cloudFile("fixtures.json"), "utf8"));

export const until = (check) => vi.waitUntil(check, { timeout: 180_000, interval: 250 });

/** The member's config, with `lines` added to its [Global] section. */
export function configWith(lines = "") {
  const text = readFileSync(cloudFile("cloud.conf"), "utf8") + lines;
  return valueOf(parseCloudConf(text));
}

export const clientWith = (lines, options) =>
  owned(valueOf(createOpenStackClient(configWith(lines), options)));

const NO_PASSWORD = "username=\npassword=\ntenant-id=\ndomain-name=\n";

export const byCredential = ({ id, secret }) =>
  `${NO_PASSWORD}application-credential-id=${id}\napplication-credential-secret=${secret}\n`;

export const byToken = (token) =>
  `${NO_PASSWORD}token=${token}\ntenant-id=${fixtures.project.id}\n`;

export const byTrust = ({ id, trustee }) =>
  `${NO_PASSWORD}trust-id=${id}\ntrustee-id=${trustee.id}\ntrustee-password=${trustee.password}\n`;

export const byPassword = ({ user, project }) =>
  `username=${user.name}\npassword=${user.password}\ntenant-id=${project.id}\n`;

async function send(url, { method, token, body }) {
  const headers = { "content-type": "application/json", ...(token && { "x-auth-token": token }) };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  if (!response.ok)
    throw new Error(`${method} ${url}: ${response.status} ${await response.text()}`);
  return response;
}

export async function tokenOf({ user, project }) {
  const domain = { id: fixtures.domain.id };
  const identity = {
    methods: ["password"],
    password: { user: { name: user.name, password: user.password, domain } },
  };
  const body = { auth: { identity, scope: { project: { name: project.name, domain } } } };
  const response = await send(`${fixtures.auth_url}/auth/tokens`, { method: "POST", body });
  return response.headers.get("x-subject-token");
}

/** Calls an API as the member, or as `account`. */
export async function call(service, method, path, body, account = fixtures) {
  const token = await tokenOf(account);
  const text = await (
    await send(fixtures.endpoints[service] + path, { method, token, body })
  ).text();
  return text && JSON.parse(text);
}

/** Creates a resource that is deleted, if it is still there, when the test ends. */
export async function create(service, path, kind, fields, account) {
  const { [kind]: made } = await call(service, "POST", path, { [kind]: fields }, account);
  onTestFinished(() =>
    call(service, "DELETE", `${path}/${made.id}`, undefined, account).catch(ignoreNotFound),
  );
  return made;
}

function ignoreNotFound(error) {
  if (!error.message.includes(": 404 ")) throw error;
}

async function awaitStatus(id, status) {
  const statusNow = async () =>
    (await call("nova", "GET", `/servers/${id}`).catch(ignoreNotFound))?.server.status;
  await until(async () => (await statusNow()) === status);
}

/** Boots a server for this test alone, so that the fixtures stay as they are. */
export async function bootServer(name, flavor = fixtures.flavor) {
  const networks = [{ uuid: fixtures.networks.mgmt.id }];
  const fields = { name, imageRef: fixtures.image.id, flavorRef: flavor.id, networks };
  const { id } = await create("nova", "/servers", "server", fields);
  await awaitStatus(id, "ACTIVE");
  const act = async (method, path, body, status) => {
    await call("nova", method, `/servers/${id}${path}`, body);
    await awaitStatus(id, status);
  };
  return {
    id,
    stop: () => act("POST", "/action", { "os-stop": null }, "SHUTOFF"),
    delete: () => act("DELETE", "", undefined, undefined),
  };
}

/** Whether every service works, down to Nova's database. */
async function isHealthy() {
  try {
    await call("nova", "GET", `/servers/${fixtures.servers.four_nic.id}`);
    await call("cinder", "GET", "/volumes");
    return true;
  } catch {
    return false;
  }
}

/** Runs `work` while a service is stopped, and then waits for the cloud to recover. */
export async function whileDown(service, work) {
  const control = (verb) => promisify(execFile)(TESTCLOUD, [verb, DIRECTORY, service]);
  await control("stop");
  try {
    return await work();
  } finally {
    await control("start");
    await until(isHealthy);
  }
}
