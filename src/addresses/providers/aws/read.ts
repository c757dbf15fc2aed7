import * as z from "zod/mini";
import { type Result, resultOf } from "../../../shared/result.js";
import { listOf } from "../../../shared/schema.js";
import { compiled } from "../../compiled.js";
import {
  converted,
  inside,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  onlyItem,
  readReplies,
  recognisedBy,
} from "../../replies.js";
import type { AwsInstance } from "./types.js";

const NAME = "one EC2 instance";

function instanceSchema(): z.ZodMiniType<AwsInstance> {
  const Association = maybeObject({ PublicIp: maybeText, CarrierIp: maybeText });
  const networkInterface = z.object({
    Status: maybeText,
    SubnetId: maybeText,
    Attachment: maybeObject({ DeviceIndex: maybeNumber, NetworkCardIndex: maybeNumber }),
    PrivateIpAddress: maybeText,
    PrivateIpAddresses: maybeList(z.object({ PrivateIpAddress: maybeText, Association })),
    Association,
    Ipv6Addresses: maybeList(z.object({ Ipv6Address: maybeText })),
  });
  const instance = z.object({
    InstanceId: maybeText,
    InstanceType: maybeText,
    State: maybeObject({ Name: maybeText }),
    Placement: maybeObject({ AvailabilityZone: maybeText, AvailabilityZoneId: maybeText }),
    NetworkInterfaces: maybeList(networkInterface),
    PrivateIpAddress: maybeText,
    PublicIpAddress: maybeText,
    Ipv6Address: maybeText,
    PrivateDnsName: maybeText,
    PublicDnsName: maybeText,
  });
  return recognisedBy(["InstanceId", "NetworkInterfaces"], NAME, instance);
}

/** The `Reservations` of a reply to DescribeInstances, as one list of their instances. */
export function reservationsOf<T>(instance: z.ZodMiniType<T>) {
  const reservations = listOf(z.object({ Instances: listOf(instance) }));
  return converted(reservations, (each) => each.flatMap(({ Instances }) => Instances));
}

const repliesSchema = compiled(() => {
  const instance = instanceSchema();
  const wholeReply = inside("Reservations", onlyItem(reservationsOf(instance), "instance"));
  return z.object({ instance: z.union([instance, wholeReply], NAME) });
});

export function readAwsInstance(replies: unknown): Result<AwsInstance> {
  const read = readReplies(repliesSchema(), replies);
  return read.ok ? resultOf(read.value.instance) : read;
}
