import { describe, expect, test } from "vitest";
import { compareZones, defaultStorageClass, planStorageClass } from "../../src/reconcile/index.js";
import { codesOf, deepFreeze } from "../support/values.js";

const DEFAULT = "storageclass.kubernetes.io/is-default-class";
const BETA_DEFAULT = "storageclass.beta.kubernetes.io/is-default-class";

describe("defaultStorageClass", () => {
  test.each([
    ["AWS", "gp3-csi", "ebs.csi.aws.com", { type: "gp3", encrypted: "true" }, { kmsKeyId: "key" }],
    [
      "GCP",
      "standard-csi",
      "pd.csi.storage.gke.io",
      { type: "pd-standard", "replication-type": "none" },
      { "disk-encryption-kms-key": "key" },
    ],
    [
      "azure",
      "managed-csi",
      "disk.csi.azure.com",
      { skuname: "Premium_LRS" },
      { diskEncryptionSetID: "key" },
    ],
    ["OpenStack", "standard-csi", "cinder.csi.openstack.org", undefined, {}],
    ["VSphere", "thin-csi", "csi.vsphere.vmware.com", undefined, { StoragePolicyName: "gold" }],
  ])("%s", (platform, name, provisioner, parameters, optional) => {
    expect(defaultStorageClass(platform, { encryptionKey: "" })).toEqual({
      apiVersion: "storage.k8s.io/v1",
      kind: "StorageClass",
      metadata: { name, annotations: { [DEFAULT]: "true" } },
      provisioner,
      parameters,
      reclaimPolicy: "Delete",
      volumeBindingMode: "WaitForFirstConsumer",
      allowVolumeExpansion: true,
    });
    const configured = defaultStorageClass(platform, {
      encryptionKey: "key",
      storagePolicy: "gold",
    });
    expect(configured.parameters ?? {}).toStrictEqual({ ...parameters, ...optional });
  });

  test.each(["None", "BareMetal", "", undefined, "constructor"])(
    "%j has none, which is a visible no-op",
    (platform) => {
      expect(planStorageClass({ desired: defaultStorageClass(platform), classes: [] })).toEqual({
        action: "keep",
        reason: "unsupported-platform",
        message: expect.stringContaining("platform"),
      });
    },
  );
});

describe("planStorageClass", () => {
  const desired = {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name: "gp3-csi", annotations: { [DEFAULT]: "true" } },
    provisioner: "ebs.csi.aws.com",
    parameters: { type: "gp3", encrypted: "true" },
    reclaimPolicy: "Delete",
    volumeBindingMode: "WaitForFirstConsumer",
    allowVolumeExpansion: true,
  };
  const ours = (annotations, changes) => ({
    ...desired,
    metadata: { name: "gp3-csi", uid: "u1", resourceVersion: "7", annotations },
    ...changes,
  });
  const theirs = (annotations) => ({ metadata: { name: "nfs", annotations }, provisioner: "nfs" });
  const plan = (...classes) => planStorageClass(deepFreeze({ desired, classes }));

  test("brings a deleted class back", () => {
    const others = [theirs({ [DEFAULT]: "false" }), theirs(undefined), { provisioner: "bare" }];
    expect(plan(...others)).toMatchObject({ action: "create", object: desired });
  });

  test.each([DEFAULT, BETA_DEFAULT])("makes no second default beside one marked %s", (mark) => {
    expect(plan(theirs({}), theirs({ [mark]: "true" })).object.metadata.annotations).toEqual({
      [DEFAULT]: "false",
    });
  });

  test.each([
    { [DEFAULT]: "false" },
    { [DEFAULT]: "" },
    { [BETA_DEFAULT]: "false" },
    {},
    { [DEFAULT]: "true" },
  ])("leaves the user's choice %j, through updates and recreations", (annotations) => {
    expect(plan(ours(annotations)).action).toBe("keep");
    for (const changes of [{ allowVolumeExpansion: false }, { provisioner: "old" }]) {
      expect(plan(ours(annotations, changes)).object.metadata.annotations).toEqual(annotations);
    }
  });

  test("does not let a recreated class take the default from another", () => {
    const marks = { [DEFAULT]: "true", [BETA_DEFAULT]: "true" };
    const rival = theirs({ [DEFAULT]: "true" });
    expect(plan(ours(marks), rival).action).toBe("keep");
    expect(
      plan(ours(marks, { allowVolumeExpansion: false }), rival).object.metadata.annotations,
    ).toEqual(marks);
    expect(plan(ours(marks, { provisioner: "old" }), rival).object.metadata.annotations).toEqual({
      [DEFAULT]: "false",
      [BETA_DEFAULT]: "false",
    });
  });

  test.each([
    { provisioner: "kubernetes.io/aws-ebs" },
    { parameters: undefined },
    { parameters: { ...desired.parameters, type: "gp2" } },
    { parameters: { Type: "gp3", encrypted: "true" } },
    { provisioner: "kubernetes.io/aws-ebs", parameters: { zones: "a" } },
    { reclaimPolicy: "Retain" },
    { volumeBindingMode: "Immediate" },
  ])("recreates a class with %j", (changes) => {
    const { action, object } = plan(ours(desired.metadata.annotations, changes));
    expect(action).toBe("recreate");
    expect(object).toStrictEqual(desired);
  });

  test.each([
    ["aws", { kmsKeyId: "key" }],
    ["gce", { "disk-encryption-kms-key": "key" }],
    ["azure", { diskEncryptionSetID: "key" }],
    ["vsphere", { storagepolicyname: "encrypted" }],
    ["openstack", { type: "LUKS" }],
  ])("on %s keeps %j, which was not stated, also in a new class", (platform, more) => {
    const desired = defaultStorageClass(platform);
    const old = { ...desired, parameters: { ...desired.parameters, ...more } };
    const planFor = (changes) => planStorageClass({ desired, classes: [{ ...old, ...changes }] });
    expect(planFor({}).action).toBe("keep");
    for (const changes of [{ volumeBindingMode: "Immediate" }, { provisioner: "in-tree" }]) {
      expect(planFor(changes)).toMatchObject({ action: "recreate", object: old });
    }
  });

  test.each([
    ["new", { kmsKeyId: "new" }],
    [null, {}],
  ])("follows a key that is stated as %j", (kmsKeyId, more) => {
    const withKey = (kmsKeyId) => ({ ...desired, parameters: { ...desired.parameters, kmsKeyId } });
    const { object } = planStorageClass({ desired: withKey(kmsKeyId), classes: [withKey("old")] });
    expect(object.parameters).toStrictEqual({ ...desired.parameters, ...more });
  });

  test("updates a mutable field in place, and keeps what others added", () => {
    const mountOptions = ["noatime"];
    const { action, object } = plan(
      ours({ note: "x" }, { allowVolumeExpansion: false, mountOptions }),
    );
    expect(action).toBe("update");
    expect(object).toStrictEqual(ours({ note: "x" }, { mountOptions }));
  });

  test("keeps a class that has no parameters", () => {
    const cinder = defaultStorageClass("OpenStack");
    expect(planStorageClass({ desired: cinder, classes: [cinder] }).action).toBe("keep");
    // The API server refuses an update that turns no parameters into `{}`.
    const classes = [{ ...cinder, allowVolumeExpansion: false }];
    expect(planStorageClass({ desired: cinder, classes }).object).toStrictEqual(cinder);
  });

  test("waits for a class that is being deleted", () => {
    const metadata = { name: "gp3-csi", deletionTimestamp: new Date(0) };
    expect(plan({ ...desired, metadata }).action).toBe("wait");
  });
});

describe("compareZones", () => {
  test.each([
    [["a", "b"], ["b", "a", "extra"], true, []],
    [["a", "b", "b", "c"], ["a", "B"], false, ["b", "c"]],
  ])("%j and %j", (compute, volume, topology, missing) => {
    expect(compareZones(compute, volume)).toEqual({
      ok: true,
      value: { topology, missing },
      diagnostics: [],
    });
  });

  test.each([
    [[], ["a"], "no-compute-zones"],
    [["a"], [], "no-volume-zones"],
  ])("%j and %j is an error, not topology off", (compute, volume, code) => {
    const result = compareZones(compute, volume);
    expect(result.ok).toBe(false);
    expect(codesOf(result)).toEqual([code]);
  });
});

test.each(["gce", "GCE", "gcp"])("%s names the platform GCP", (name) => {
  expect(defaultStorageClass(name).provisioner).toBe("pd.csi.storage.gke.io");
});

test("planStorageClass warns of a misspelt option", () => {
  const plan = planStorageClass({ desierd: defaultStorageClass("aws"), classes: [] });
  expect(codesOf(plan)).toEqual(["unknown-option"]);
});
