/** A seeded source of random choices (a 32-bit linear congruential generator, with its output mixed). */
export function createRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const fraction = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)],
  };
}
