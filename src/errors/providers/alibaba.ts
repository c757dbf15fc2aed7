import { CAUSES_OF_REFUSAL } from "../common/status-codes.js";
import type { ErrorSource } from "../rule-types.js";

/** Alibaba Cloud. Its not-found names only a kind of thing. */
export const alibaba: ErrorSource = {
  name: "alicloud",
  isRpc: true,
  absentStatuses: [400, 403, 404],
  shapes: [{ when: { Code: /./, Recommend: /./ }, codes: ["Code"], message: "Message" }],
  formats: [
    // Its cloud controller: [SDKError] API: CreateListener, StatusCode: 400, ErrorCode: Conflict.Lock, RequestId: 0A, Message: No.
    {
      marker: "[SDKError] API: ",
      pattern: new RegExp(
        String.raw`\[SDKError\] API: (?<operation>\w+), (StatusCode: (?<status>\d{3}), )?` +
          String.raw`ErrorCode: (?<code>[\w.]+), RequestId: [^,]*, Message: (?<message>.*)`,
        "dg",
      ),
    },
    // SDK.ServerError ErrorCode: Throttling Recommend: https://a.test RequestId: 0A Message: No.
    {
      marker: "SDK.ServerError",
      pattern:
        /SDK\.ServerError\s+ErrorCode: (?<code>[\w.]+)([^]{0,400}?\bMessage: (?<message>.*))?/dg,
    },
    // Aliyun API Error: RequestId: 0A Status Code: 400 Code: Throttling Message: No.
    {
      marker: "liyun ",
      pattern:
        /Aliyun API Error: RequestId: \S* Status Code: (?<status>\d{3}) (Code: (?<code>[\w.]+) )?Message: +(?<message>.*)/dgi,
    },
    // aliyungo, as Go dumps it: Code:"Throttling", Message:"No."}, StatusCode:400}
    {
      marker: "}, StatusCode:",
      pattern:
        /\bCode:(?<code>[\w.]{1,80})\s, Message:(?<message>.{0,600})\s\}, StatusCode:(?<status>\d{3})/dg,
    },
    // SDKError: StatusCode: 400 Code: Throttling Message: code: 400, No.
    {
      marker: "SDKError:",
      pattern:
        /SDKError:\s+(StatusCode: (?<status>\d{3})\s+)?Code: (?<code>[\w.]+)\s+Message: (?<message>.*)/dg,
    },
  ],
  rules: [
    {
      reason: "unauthenticated",
      codes: [
        "InvalidAccessKeyId*",
        "InvalidSecurityToken*",
        "InvalidTimeStamp.Expired",
        "IncompleteSignature",
      ],
    },
    {
      reason: "forbidden",
      codes: ["Forbidden.RAM"],
      hint: "Allow this action in the RAM user's or role's policy.",
    },
    {
      reason: "blocked",
      codes: ["*NotEnoughBalance*", "*Arrearage*", "InsufficientBalance"],
      hint: "The account's balance is too low. Pay, and try again.",
    },
    { reason: "no-capacity", codes: ["*NoStock*", "Zone.NotOnSale", "ResourceNotAvailable"] },
    { reason: "addresses-exhausted", codes: ["*IpNotEnough*"] },
    {
      reason: "busy",
      codes: [
        "*TokenProcessing",
        "*DistibuteLock", // Alibaba's own spelling
        "InvalidStatus*",
        "*OperationConflict*",
        "Conflict.Lock",
        "TaskConflict*",
        "*IsConfiguring",
        "ServiceIsStopping",
        "BackendServer.configuring",
        "OperationDenied*Status",
      ],
    },
    { reason: "in-use", codes: ["DependencyViolation*"] },
    {
      reason: "unproven-not-found",
      codes: [
        "InvalidInstanceId.NotFound",
        "Invalid*InstanceId.NotFound",
        "Forbidden.InstanceNotFound",
        "InvalidDiskId.NotFound",
        "InvalidLoadBalancerId.NotFound",
      ],
      absentIfAsked: true,
    },
    { reason: "dependency-not-found", codes: ["Invalid*NotFound", "Forbidden*NotFound"] },
    {
      reason: "blocked",
      codes: ["OperationDenied*"],
      yieldsTo: ["busy", "no-capacity", "temporary"],
    },
    // It sends 403 for most requests that it refuses: The specified disk is not portable.
    {
      reason: "blocked",
      statuses: [403],
      says: [/^(the|this) specified /],
      yieldsTo: CAUSES_OF_REFUSAL,
    },
  ],
  wordings: [
    { reason: "busy", says: ["current status of the resource does not support this operation"] },
  ],
};
