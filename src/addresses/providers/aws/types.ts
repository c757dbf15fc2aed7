import type { Maybe } from "../../../shared/maybe.js";

/**
 * The public side of a private IP on EC2.
 * @inline
 */
export interface AwsAssociation {
  /** A public or Elastic IP. */
  readonly PublicIp?: Maybe<string>;
  /** A mobile carrier's IP, in a Wavelength zone. */
  readonly CarrierIp?: Maybe<string>;
}

/**
 * One NIC of an EC2 instance.
 * @inline
 */
export interface AwsNetworkInterface {
  /** Only `in-use` gives addresses. */
  readonly Status?: Maybe<string>;
  /** Serves as the ID of its network. */
  readonly SubnetId?: Maybe<string>;
  /** Where it is attached. */
  readonly Attachment?: Maybe<{
    /** Orders the NICs. */
    readonly DeviceIndex?: Maybe<number>;
    /** Device 0 of card 0 is the primary NIC. */
    readonly NetworkCardIndex?: Maybe<number>;
  }>;
  /** Its primary private IP. */
  readonly PrivateIpAddress?: Maybe<string>;
  /** All its private IPv4 addresses. */
  readonly PrivateIpAddresses?: Maybe<
    readonly {
      /** The IP. */
      readonly PrivateIpAddress?: Maybe<string>;
      /** Its public side. */
      readonly Association?: Maybe<AwsAssociation>;
    }[]
  >;
  /** The public side of its primary private IP. */
  readonly Association?: Maybe<AwsAssociation>;
  /** Its IPv6 addresses. */
  readonly Ipv6Addresses?: Maybe<
    readonly {
      /** The IP. */
      readonly Ipv6Address?: Maybe<string>;
    }[]
  >;
}

/**
 * The fields that we read of an EC2 instance. The SDK's `Instance` fits.
 * @group AWS
 */
export interface AwsInstance {
  /** Such as `i-0123456789abcdef0`. */
  readonly InstanceId?: Maybe<string>;
  /** Such as `m6i.large`. */
  readonly InstanceType?: Maybe<string>;
  /** Its state. */
  readonly State?: Maybe<{
    /** Such as `running`. */
    readonly Name?: Maybe<string>;
  }>;
  /** Where it runs. */
  readonly Placement?: Maybe<{
    /** Such as `eu-west-1a`. */
    readonly AvailabilityZone?: Maybe<string>;
    /** Such as `euw1-az1`. */
    readonly AvailabilityZoneId?: Maybe<string>;
  }>;
  /** Its NICs, in any order. */
  readonly NetworkInterfaces?: Maybe<readonly AwsNetworkInterface[]>;
  /** Its primary private IP. */
  readonly PrivateIpAddress?: Maybe<string>;
  /** Its public IP. */
  readonly PublicIpAddress?: Maybe<string>;
  /** Its IPv6 address. */
  readonly Ipv6Address?: Maybe<string>;
  /** Gives the InternalDNS and the Hostname. */
  readonly PrivateDnsName?: Maybe<string>;
  /** Gives the ExternalDNS. */
  readonly PublicDnsName?: Maybe<string>;
  /** Its tags, which say whose cluster it is in. */
  readonly Tags?: Maybe<
    readonly {
      /** Such as `kubernetes.io/cluster/prod`. */
      readonly Key?: Maybe<string>;
      /** Such as `owned`. */
      readonly Value?: Maybe<string>;
    }[]
  >;
}

/**
 * One reply to DescribeInstances, or the output of `aws ec2 describe-instances`.
 * @group AWS
 */
export interface AwsDescribeOutput {
  /** The instances, grouped by the call that launched them. */
  readonly Reservations?: Maybe<
    readonly {
      /** The instances. */
      readonly Instances?: Maybe<readonly AwsInstance[]>;
    }[]
  >;
  /** Set if more pages follow. */
  readonly NextToken?: Maybe<string>;
}

/**
 * What EC2 said of one instance.
 * @group AWS
 */
export interface AwsReplies {
  /** The instance, or a whole reply that holds it and no other. */
  readonly instance: AwsInstance | AwsDescribeOutput | undefined;
}

/**
 * The settings of the AWS controller that decide a Node's addresses. A parsed AWS config fits.
 * @group AWS
 */
export interface AwsAddressOptions {
  /** Which of `ipv4` and `ipv6` the Node gets, in this order. Default: `["ipv4"]`. */
  readonly ipFamilies?: readonly string[] | undefined;
  /** The parsed config's name for the same. It counts if `ipFamilies` is missing or empty. */
  readonly nodeIpFamilies?: readonly string[] | undefined;
}
