import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { buildAwsMachineSchema } from "../../src/addresses/providers/aws/read.js";
import {
  buildAzureMachineSchema,
  buildAzureNetworkSchema,
} from "../../src/addresses/providers/azure/read.js";
import { buildGceMachineSchema } from "../../src/addresses/providers/gce/read.js";
import { buildHetznerMachineSchema } from "../../src/addresses/providers/hetzner/read.js";
import { buildVnicsSchema } from "../../src/addresses/providers/oci/adapter.js";
import {
  buildInventoryFields,
  buildNovaMachineSchema,
} from "../../src/addresses/providers/openstack/read.js";
import { buildVSphereMachineSchema } from "../../src/addresses/providers/vsphere/read.js";
import { buildQuickSchema } from "../../src/shared/quick-schema.js";
import { looseText } from "../../src/shared/replies.js";
import { readCases, recorded } from "../support/cases.js";
import { deepFreeze } from "../support/values.js";
import { damaged } from "./support.js";

const last = (name) =>
  readCases(name).findLast(({ expect: wanted }) => wanted.addresses?.length > 2);
const azure = last("instances-azure").input;

/** What is left of the quick way's result, which keeps the caller's other fields, in the shape of zod's. */
function trim(quick, slow) {
  if (slow instanceof Map)
    return new Map([...quick].map(([key, value]) => [key, trim(value, slow.get(key))]));
  if (Array.isArray(slow)) return quick.map((item, index) => trim(item, slow[index]));
  if (typeof slow === "function") return slow;
  if (typeof slow !== "object" || slow === null) return quick;
  return Object.fromEntries(Object.keys(slow).map((key) => [key, trim(quick[key], slow[key])]));
}

test.each([
  ["EC2's instance", buildAwsMachineSchema, last("instances-aws").input.instance],
  ["Azure's VM", buildAzureMachineSchema, azure.vm],
  ["Azure's NICs", buildAzureNetworkSchema, { ...azure, vm: undefined }],
  ["GCE's instance", buildGceMachineSchema, last("instances-gce").input.instance],
  ["Hetzner's server", buildHetznerMachineSchema, last("addresses-hetzner").server],
  [
    "OCI's VNICs",
    buildVnicsSchema,
    { data: [{ id: "v", "private-ip": "10.0.0.5", "ipv6-addresses": ["fd00:0::5"] }] },
  ],
  [
    "Nova's server",
    () => buildNovaMachineSchema({ name: looseText }),
    recorded("nova.server-floating").body,
  ],
  ["Neutron's ports", () => z.object(buildInventoryFields()), recorded("neutron.ports-trunk").body],
  ["vSphere's VM", buildVSphereMachineSchema, last("addresses-vsphere").vm],
])("the quick way reads %s as zod does, however it is damaged", (_, build, sample) => {
  const [slow, quick] = [build(), buildQuickSchema(build)()];
  expect(slow.safeParse(sample).success).toBe(true);
  const junk = fc.oneof(
    fc.anything({ maxDepth: 1 }),
    fc.constantFrom("x".repeat(1025), NaN, "10.0.0.9"),
  );
  const property = fc.property(fc.array(fc.nat(), { maxLength: 7 }), junk, (path, value) => {
    const input = deepFreeze(damaged(sample, path, value));
    const [wanted, got] = [slow.safeParse(input), quick.safeParse(input)];
    expect(got.success).toBe(wanted.success);
    expect(trim(got.data, wanted.data)).toEqual(wanted.data);
  });
  fc.assert(property, { numRuns: 150 });
});

afterEach(() => vi.unstubAllGlobals());

test("nothing makes code from text, or tries to, which a strict Content-Security-Policy would report", async () => {
  const attempts = vi.fn();
  vi.stubGlobal("Function", new Proxy(Function, { construct: attempts, apply: attempts }));
  vi.stubGlobal("eval", attempts);
  vi.resetModules();
  const { CLOUDS } = await import("../observe/machines.js");
  const { ociAddresses, selectNodeAddresses } = await import("../../src/addresses/index.js");
  for (const { id, machine, observe, fromList } of CLOUDS) {
    expect(observe(machine, { addressPolicy: { dropLinkLocal: true } }).state).toBe("present");
    expect(fromList({ instanceId: id, instances: [{}], complete: true }).state).toBe("unknown");
  }
  expect(
    selectNodeAddresses(ociAddresses([{ privateIp: "10.0.0.5" }]).value).addresses,
  ).toHaveLength(1);
  expect(attempts).not.toHaveBeenCalled();
});
