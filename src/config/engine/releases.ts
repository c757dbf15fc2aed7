// OLD: remove once the clouds have moved
import { RELEASE } from "../../shared/releases.js";
export { RELEASE };
export function minorOf(version: string | undefined): number {
  return Number(RELEASE.exec(version ?? "")?.[2] ?? Infinity);
}
