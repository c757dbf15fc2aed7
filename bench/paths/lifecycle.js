import { planNodeLifecycle } from "cloud-provider-core/reconcile";

const NOW = Date.UTC(2026, 5, 1);

/** A round, with the state of the one before, in a cluster where one Node in ten is gone. */
function roundOf(size) {
  const entries = Array.from({ length: size }, (_, index) => {
    const isGone = index % 10 === 0;
    const uid = `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`;
    const labels = { "topology.kubernetes.io/region": `region-${index % 3}` };
    const providerID = `openstack:///${uid}`;
    const node = {
      metadata: {
        name: `node-${index}`,
        uid,
        resourceVersion: "1",
        creationTimestamp: "2026-01-01T00:00:00Z",
        labels,
        annotations: {
          "cloud-provider-core/seen": JSON.stringify({
            version: 1,
            machine: providerID,
            group: "first",
          }),
        },
      },
      spec: { providerID },
      status: { conditions: [{ type: "Ready", status: isGone ? "Unknown" : "True" }] },
    };
    const observation = isGone
      ? { state: "absent", about: providerID }
      : { state: "present", value: { providerId: providerID, shutdown: false } };
    return JSON.parse(JSON.stringify({ node, observation }));
  });
  const { state } = planNodeLifecycle(entries, { now: NOW });
  return () => planNodeLifecycle(entries, { now: NOW + 150_000, state, absentForMs: 120_000 });
}

const small = roundOf(5_000);
const large = roundOf(50_000);

export const comparisons = [
  {
    name: "planNodeLifecycle, 50,000 Nodes",
    run: large,
    peerName: "5,000 Nodes",
    peer: small,
    atMost: 12,
  },
];

/** The heap that a round's plans and state keep alive, averaged over ten that are kept at once. */
function bytesKept(round) {
  const heapUsed = () => (globalThis.gc(), process.memoryUsage().heapUsed);
  const before = heapUsed();
  const kept = Array.from({ length: 10 }, round);
  return (heapUsed() - before) / kept.length;
}

export function report() {
  const [many, few] = [large, small].map(bytesKept);
  const shown = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
  console.log(
    `  its memory: ${shown(many)}; 5,000 Nodes: ${shown(few)}; ${(many / few).toFixed(2)}x (at most 12x)`,
  );
  if (many / few > 12) process.exitCode = 1;
}
