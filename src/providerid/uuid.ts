export const UUID_PATTERN = "[\\da-fA-F]{8}(?:-[\\da-fA-F]{4}){3}-[\\da-fA-F]{12}";

// 3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384
export const UUID = /* @__PURE__ */ new RegExp(`^${UUID_PATTERN}$`);

/**
 * One spelling of a vSphere VM's UUID, which must be in lower case. A guest may report the first
 * three groups with their bytes reversed, and vSphere's controller looks for both orders.
 */
export function unifyByteOrder(uuid: string): string {
  // The bytes of the first three groups are 3f 2b 8c 1e - 7a 45 - 4d 09. A pattern takes several times as long.
  const takeByte = (at: number) => uuid.slice(at, at + 2);
  if (takeByte(0) < takeByte(6)) return uuid;
  const first = takeByte(6) + takeByte(4) + takeByte(2) + takeByte(0);
  const swapped = `${first}-${takeByte(11)}${takeByte(9)}-${takeByte(16)}${takeByte(14)}${uuid.slice(18)}`;
  return uuid < swapped ? uuid : swapped;
}
