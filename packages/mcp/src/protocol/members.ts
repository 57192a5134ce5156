/** Applies `convert` to each member of an object or an array. It is copied only if a member changes. */
export function mapMembers(container: object, convert: (member: unknown, key: string) => unknown): object {
  let copy: object | undefined;
  for (const key of Object.keys(container)) {
    const member = Reflect.get(container, key);
    const converted = convert(member, key);
    if (Object.is(converted, member)) continue;
    copy ??= Array.isArray(container) ? [...container] : { ...container };
    // The copy has `key` as its own property, so this is safe for `__proto__` too.
    Reflect.set(copy, key, converted);
  }
  return copy ?? container;
}
