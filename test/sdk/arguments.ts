// Compiled and never run. Each SDK's object fits its own adapter, and a mix-up does not compile.
import type * as ec2 from "@aws-sdk/client-ec2";
import type { VirtualMachine, VirtualMachineScaleSetVM } from "@azure/arm-compute";
import type { NetworkInterface, PublicIPAddress } from "@azure/arm-network";
import type { protos } from "@google-cloud/compute";
import type { models, responses } from "oci-core";
import * as lib from "../../dist/index.js";

declare const aws: ec2.Instance;
declare const awsReply: ec2.DescribeInstancesCommandOutput;
declare const awsReservation: ec2.Reservation;
declare const gce: protos.google.cloud.compute.v1.IInstance;
declare const gceReply: [typeof gce, undefined, undefined];
declare const vm: VirtualMachine;
declare const scaleSetVm: VirtualMachineScaleSetVM;
declare const nic: NetworkInterface;
declare const publicIp: PublicIPAddress;
declare const oci: models.Instance;
declare const ociPage: responses.ListInstancesResponse;
declare const vnic: models.Vnic;
declare const attachment: models.VnicAttachment;
declare const ociReply: responses.GetInstanceResponse;
declare const vnicReply: responses.GetVnicResponse;
declare const operation: protos.google.cloud.compute.v1.IOperation;
const listing = { instanceId: "id", complete: true };

lib.awsInstance({ instance: aws });
lib.awsInstance({ instance: awsReply });
lib.awsAddresses({ instance: aws });
lib.awsInstanceFromList({ ...listing, instances: [aws] });
// @ts-expect-error The instance goes under `instance`.
lib.awsInstance(aws);
// @ts-expect-error A reservation is no instance.
lib.awsInstance({ instance: awsReservation });
// @ts-expect-error The call was not awaited.
lib.awsInstance({ instance: Promise.resolve(aws) });
// @ts-expect-error Another cloud's instance.
lib.awsInstance({ instance: gce });
// @ts-expect-error A listing holds instances, not reservations.
lib.awsInstanceFromList({ ...listing, instances: [awsReservation] });
// @ts-expect-error A batch holds replies, not instances.
lib.awsInstancesFromBatch({ instanceIds: ["id"], pages: [aws], complete: true });

lib.gceInstance({ instance: gce });
lib.gceAddresses({ instance: gce });
// @ts-expect-error The instance is the first item of what `get` returns.
lib.gceInstance({ instance: gceReply });
// @ts-expect-error Another cloud's instance.
lib.gceInstance({ instance: aws });
// @ts-expect-error Another cloud's instance.
lib.gceInstance({ instance: vm });
// @ts-expect-error Another cloud's option.
lib.gceInstance({ instance: gce }, { ipFamilies: ["ipv6"] });

lib.azureInstance({ vm, networkInterfaces: [nic], publicIpAddresses: [publicIp] });
lib.azureAddresses({ vm: scaleSetVm, networkInterfaces: [nic] });
// @ts-expect-error A NIC is no VM.
lib.azureInstance({ vm: nic });
// @ts-expect-error Another cloud's instance.
lib.azureInstance({ vm: gce });
// @ts-expect-error The NICs go in a list.
lib.azureInstance({ vm, networkInterfaces: nic });
// @ts-expect-error A public IP is no NIC.
lib.azureInstance({ vm, networkInterfaces: [publicIp] });
// @ts-expect-error A NIC is no public IP.
lib.azureInstance({ vm, publicIpAddresses: [nic] });

lib.ociInstance({ instance: oci, vnics: [vnic] });
lib.ociInstanceFromList({ ...listing, instances: ociPage.items });
// @ts-expect-error The instance goes under `instance`.
lib.ociInstance(oci);
// @ts-expect-error A listing holds the items, not the page.
lib.ociInstanceFromList({ ...listing, instances: ociPage });
lib.ociInstance({ instance: ociReply, vnics: [vnicReply] });
lib.ociAddresses(vnicReply);
// @ts-expect-error A VNIC is no instance.
lib.ociInstance({ instance: vnic });
// @ts-expect-error The call was not awaited.
lib.ociInstance({ instance: Promise.resolve(ociReply) });
// @ts-expect-error Another cloud's instance.
lib.ociInstance({ instance: aws });
// @ts-expect-error An instance is no VNIC.
lib.ociAddresses([oci]);
// @ts-expect-error An attachment only names its VNIC.
lib.ociAddresses([attachment]);
// @ts-expect-error An ID is no VNIC.
lib.ociAddresses(vnic.id);

const whole = { complete: true };
lib.observeNodes(
  [],
  { ...whole, provider: "aws", instances: [aws] },
  { kubernetesClusterId: "prod" },
);
lib.observeNodes([], { ...whole, provider: "gce", instances: [gce], history: [operation] });
lib.observeNodes([], {
  ...whole,
  provider: "azure",
  instances: [vm, scaleSetVm],
  networkInterfaces: [nic],
});
lib.observeNodes([], {
  ...whole,
  provider: "oci",
  instances: [oci],
  vnics: [vnic],
  vnicAttachments: [attachment],
});
lib.observeNodes([], { provider: "vsphere", error: new Error() });
// @ts-expect-error Another cloud's instances.
lib.observeNodes([], { ...whole, provider: "aws", instances: [gce] });
// @ts-expect-error Another cloud's option.
lib.observeNodes([], { ...whole, provider: "gce", instances: [gce] }, { networkId: 1 });
// @ts-expect-error Nothing says whether the listing is complete.
lib.observeNodes([], { provider: "aws", instances: [aws] });
