/** As much of a reply as tells where it points. */
interface Head {
  readonly from: URL;
  readonly status: number;
  readonly headers: { readonly location?: unknown };
}

/** Only these two keep a POST a POST. The others turn it into a GET, which logs nobody in. */
const FOR_POST = [307, 308];
const FOR_GET = [301, 302, 303, ...FOR_POST];

/** Where a reply points, if it is a redirect. */
export function readLocation({ from, status, headers: { location } }: Head): URL | undefined {
  const isRedirect = FOR_GET.includes(status) && typeof location === "string";
  return isRedirect && URL.canParse(location, from.href) ? new URL(location, from) : undefined;
}

/** Where to repeat the request. Never at another origin, which must get no token or password. */
export function findNextHop(reply: Head, isPost: boolean): URL | undefined {
  const location = readLocation(reply);
  if (isPost && !FOR_POST.includes(reply.status)) return undefined;
  return location?.origin === reply.from.origin ? location : undefined;
}
