// `check` on large streams, at two sizes, to show that time and memory grow in proportion; and on a large directory.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const CONFIG = readFileSync(new URL("../inputs/cloud-1k.conf", import.meta.url), "base64");
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => process.stderr.write(JSON.stringify(process.resourceUsage())))`;

const secret = (name, data) => ({ apiVersion: "v1", data, kind: "Secret", metadata: { name } });
const holder = secret("cloud-config", { "cloud.conf": CONFIG });

function deployments(count) {
  const containers = [{ name: "web", image: "web:1", ports: [{ containerPort: 80 }] }];
  const template = { metadata: { labels: { app: "web" } }, spec: { containers } };
  const spec = { replicas: 2, selector: { matchLabels: { app: "web" } }, template };
  const deployment = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" }, spec };
  return `${stringify(deployment)}---\n`.repeat(count) + stringify(holder);
}

function secrets(count) {
  const certificate = Buffer.from(`${"A".repeat(64)}\n`.repeat(40)).toString("base64");
  const items = Array.from({ length: count }, (_, n) => secret(`s${n}`, { crt: certificate }));
  return { apiVersion: "v1", items: [...items, holder], kind: "List" };
}

const STREAMS = {
  "Deployments in YAML": deployments,
  "Secrets in a YAML List": (count) => stringify(secrets(count), { lineWidth: 0 }),
  "Secrets in a JSON List": (count) => JSON.stringify(secrets(count), null, 4),
};

/** A repository of 5,000 manifests, of which one holds a config. */
function writeRepository() {
  const root = mkdtempSync(path.join(tmpdir(), "cloud-provider-core-"));
  const manifests = deployments(10).replace(stringify(holder), "");
  for (let index = 0; index < 5_000; index++)
    writeFileSync(path.join(root, `${index}.yaml`), manifests);
  writeFileSync(path.join(root, "secret.yaml"), stringify(holder));
  return root;
}

function measure(name, argument, input) {
  const args = ["--import", REPORT_USAGE, CLI, "check", argument];
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const { stdout, stderr } = spawnSync(process.execPath, args, { input, env, encoding: "utf8" });
  if (!stdout.includes("Checked 1 config")) throw new Error(stdout + stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
  console.log(`check, ${name}: ${seconds} s of CPU, ${maxRSS >> 10} MiB`);
}

export function report() {
  for (const [name, make] of Object.entries(STREAMS)) {
    for (const count of [2_000, 10_000]) {
      const input = make(count);
      measure(`${count} ${name} (${(input.length / 1e6).toFixed(1)} MB)`, "-", input);
    }
  }
  const root = writeRepository();
  try {
    measure("a directory of 5,000 manifests", root);
  } finally {
    rmSync(root, { recursive: true });
  }
}
