/** A map in which a key that was given two values has none. */
export class UniqueMap<Value> {
  private readonly values = new Map<string, Value | undefined>();

  add(key: string, value: Value): void {
    this.values.set(key, this.values.has(key) ? undefined : value);
  }

  get(key: string): Value | undefined {
    return this.values.get(key);
  }
}
