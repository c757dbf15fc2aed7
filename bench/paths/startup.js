import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const resolvePath = (file) => fileURLToPath(new URL(file, import.meta.url));
const check = [
  resolvePath("../../dist/cli/main.js"),
  "check",
  resolvePath("../inputs/cloud-1k.conf"),
];
// Loading these certificates slows every start of Node, which would flatter the ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function runNode(args) {
  const { stderr } = spawnSync(process.execPath, args, { env });
  if (stderr.length > 0) throw new Error(String(stderr));
}

export const comparisons = [
  {
    name: "the command `check`, 1 KB, from start to exit",
    run: () => runNode(check),
    peerName: "node -e 0",
    peer: () => runNode(["-e", "0"]),
    atMost: 2.5,
  },
];
