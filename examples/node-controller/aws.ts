import { EC2Client, paginateDescribeInstances } from "@aws-sdk/client-ec2";
import { type KubeNode, observeNodes } from "cloud-provider-core";

export function aws(
  region: string,
  endpoint: string,
  kubernetesClusterId?: string,
  env = process.env,
) {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!accessKeyId || !secretAccessKey)
    throw new Error("Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
  // With all of these given, the SDK looks for no credentials and asks no metadata service.
  const client = new EC2Client({
    region,
    endpoint,
    credentials: { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN ?? "" },
    defaultsMode: "standard",
    requestHandler: { requestTimeout: 30_000, throwOnRequestTimeout: true },
  });

  /** Lists with no filter, since a filter could hide a live machine. If a page fails, this throws and the round is skipped. */
  async function observe(nodes: readonly KubeNode[], abortSignal: AbortSignal) {
    const instances = [];
    for await (const page of paginateDescribeInstances(
      { client, pageSize: 1000 },
      {},
      { abortSignal },
    )) {
      instances.push(
        ...(page.Reservations ?? []).flatMap((reservation) => reservation.Instances ?? []),
      );
    }
    return observeNodes(
      nodes,
      { provider: "aws", instances, complete: true },
      { region, kubernetesClusterId },
    );
  }
  return { observe, close: client.destroy.bind(client) };
}
