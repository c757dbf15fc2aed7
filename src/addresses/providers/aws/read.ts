import * as z from "zod/mini";
import { listOf } from "../../../shared/schema.js";
import {
  converted,
  inside,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  onlyItem,
  recognisedBy,
} from "../../../shared/replies.js";
import type { AwsInstance } from "./types.js";

const NAME = "one EC2 instance";

function buildInstanceSchema(): z.ZodMiniType<AwsInstance> {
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
    // Only a match by name reads them, and checks them then.
    Tags: z.optional(z.custom<AwsInstance["Tags"]>()),
  });
  return recognisedBy(["InstanceId", "NetworkInterfaces"], NAME, instance);
}

/** The `Reservations` of a reply to DescribeInstances, as one list of their instances. */
export function buildReservationsSchema<T>(instance: z.ZodMiniType<T>) {
  const reservations = listOf(z.object({ Instances: listOf(instance) }));
  return converted(reservations, (each) => each.flatMap(({ Instances }) => Instances));
}

/** One instance, or a whole reply that holds it and no other. */
export function buildAwsMachineSchema(): z.ZodMiniType<AwsInstance> {
  const instance = buildInstanceSchema();
  const wholeReply = inside(
    "Reservations",
    onlyItem(buildReservationsSchema(instance), "instance"),
  );
  return z.union([instance, wholeReply], NAME);
}
