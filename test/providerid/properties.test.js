import fc from "fast-check";
import { expect, it } from "vitest";
import { formatProviderId, isSameMachine, parseProviderId } from "../../src/providerid/index.js";

const word = fc.stringMatching(/^[A-Za-z0-9][\w-]{0,8}$/);
const digits = fc.bigInt({ min: 0n, max: 2n ** 63n - 1n }).map(String);
const like = (pattern) => fc.stringMatching(pattern);
const shape = (providers, parts) =>
  fc.record(
    { provider: fc.constantFrom(...providers.split(" ")), instanceId: word, ...parts },
    { noNullPrototype: true },
  );

const anyId = fc.oneof(
  shape("openstack exoscale vultr nutanix kubevirt metal3 k3s rke2 harvester huaweicloud other"),
  shape("vsphere scaleway packet equinixmetal cloudstack external-cloudstack"),
  shape("hcloud hrobot digitalocean linode proxmox", { instanceId: digits }),
  shape("openstack", { region: word }),
  shape("proxmox", { region: word, instanceId: digits }),
  shape("aws", { zone: word, instanceId: like(/^(i|fargate)-[a-f\d]{8}$/) }),
  shape("eks-hybrid", { region: word, cluster: word }),
  shape("gce", { project: word, zone: word }),
  shape("azure", { subscriptionId: word, resourceGroup: word }),
  shape("azure", { subscriptionId: word, resourceGroup: word, scaleSet: word, instanceId: digits }),
  shape("ibm", { accountId: word, cluster: word }),
  shape("ibmpowervs", { region: word, zone: word, serviceInstanceId: word }),
  shape("alicloud", { region: word }),
  shape("scaleway", { product: fc.constantFrom("instance", "baremetal"), zone: word }),
  shape("metal3", { namespace: word, host: word }),
  shape("kind", { runtime: word, cluster: word }),
  shape("tencentcloud qcloud", { zone: digits, instanceId: like(/^ins-[a-z\d]{8}$/) }),
);

const holds = (...args) => fc.assert(fc.property(...args), { numRuns: 2000 });

it("round-trips, and an ID is the same machine as itself", () => {
  holds(anyId, (id) => {
    const text = formatProviderId(id);
    expect(parseProviderId(text).value).toStrictEqual(id);
    expect(isSameMachine(text, text)).toBe(true);
  });
});

const awkward = fc.string({ unit: fc.constantFrom("/", ".", ":", "://", " ", "a", "i-1", "7") });

it("never writes text that reads as other parts", () => {
  holds(anyId, fc.nat(), awkward, (sound, choice, value) => {
    const names = Object.keys(sound).filter((name) => name !== "provider");
    const id = { ...sound, [names[choice % names.length]]: value || "/" };
    let text;
    try {
      text = formatProviderId(id);
    } catch (error) {
      expect(error).toBeInstanceOf(RangeError);
      return;
    }
    expect(parseProviderId(text, { provider: id.provider }).value).toEqual(id);
    expect(parseProviderId(text).value ?? id).toEqual(id);
  });
});

it("compares symmetrically", () => {
  holds(anyId, anyId, (a, b) => {
    const first = formatProviderId(a);
    const relatives = [first.toUpperCase(), `${a.provider}://${a.instanceId}`, formatProviderId(b)];
    for (const second of [...relatives, `${a.provider}:///${a.instanceId}`]) {
      expect(isSameMachine(first, second)).toBe(isSameMachine(second, first));
    }
  });
});

it("never throws, and gives a reason for every refusal", () => {
  const text = fc.oneof(fc.anything(), fc.string({ unit: "binary" }), awkward);
  const options = fc.oneof(fc.anything(), anyId);
  holds(text, options, (value, each) => {
    const { ok, diagnostics } = parseProviderId(value, each);
    expect(diagnostics.some(({ severity }) => severity === "error")).toBe(!ok);
    expect(isSameMachine(value, value)).toBe(parseProviderId(value).ok);
  });
});
