import { expect, test } from "vitest";

// Released names stay for ever, under the subpath that released them. api/ lists every export.
const RELEASED = {
  config:
    "Secret editCloudConf fixCloudConf formatCloudConf formatDiagnostics parseCloudConf parseGcfg parseOciConfig planKeystoneLogin validateCloudConf",
  addresses: "ociAddresses openStackAddresses selectNodeAddresses",
  providerid: "formatProviderId isSameMachine parseProviderId",
  errors: "classifyError classifyResponse retryDelayMs",
  observe: "observeError ociInstance ociInstanceFromList openStackInstance",
  reconcile:
    "compareZones defaultStorageClass planDegraded planNodeLifecycle planNodeUpdate planOwnedObject planStorageClass",
  client: "createOpenStackClient probeOpenStack",
};

test.each(Object.entries(RELEASED))("%s exports what it always has", async (subpath, names) => {
  const exported = await import(/* @vite-ignore */ `cloud-provider-core/${subpath}`);
  expect(Object.keys(exported)).toEqual(expect.arrayContaining(names.split(" ")));
});
