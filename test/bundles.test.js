import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { bundle } from "./support/bundle.js";

// The size is an alarm for a mistake, such as a stray import. It is no budget to be written around.
test.each(["errors", "providerid"])(
  "%s loads no other package, and gzips to under 40 kB",
  async (subpath) => {
    const { gzipped, packages } = await bundle("*", `cloud-provider-core/${subpath}`);
    expect(packages).toEqual([]);
    expect(gzipped).toBeLessThan(40_000);
  },
);

test.each([
  "detectConfig, parseGcfg",
  "selectNodeAddresses, openStackInstance, ociInstance, observeError",
  "awsInstance, gceInstance, azureInstance, hetznerInstance",
  "planNodeLifecycle, planNodeUpdate, planOwnedObject",
])("%s read no YAML, and leave its package out", async (names) => {
  expect((await bundle(`{ ${names} }`)).packages).not.toContain("yaml");
});

test.each([
  [
    "parseCloudConf, validateCloudConf, fixCloudConf, editCloudConf, planKeystoneLogin",
    "openstack",
  ],
  ["parseOciConfig", "oci"],
])("%s bundle the code of %s and of no other cloud", async (names, cloud) => {
  const { files } = await bundle(`{ ${names} }`);
  // A file is recognised by every cloud's table of keys.
  const code = files.filter((file) => !file.endsWith("keys.js"));
  const clouds = code.flatMap((file) => /config\/providers\/(\w+)\//.exec(file)?.[1] ?? []);
  expect([...new Set(clouds)]).toEqual([cloud]);
});

test("the root leaves undici out, and runs with nothing but the language", async () => {
  const { code, packages } = await bundle("*");
  expect(packages).toEqual(["fflate", "ini", "ipaddr.js", "yaml", "zod"]);

  const program = `${code}
    const cloudsYaml = "clouds: {a: {region_name: north, auth: {auth_url: 'keystone.example.org'}}}";
    const text = "[Global]\\nuse-clouds = true";
    [library.parseCloudConf(text, { cloudsYaml }).value.global.region, library.validateCloudConf(text, { cloudsYaml }).length > 0].join()`;
  expect(runInNewContext(program, {}, { contextCodeGeneration: { strings: false } })).toBe(
    "north,true",
  );
});
