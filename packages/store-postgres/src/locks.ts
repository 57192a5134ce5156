export const SHARED = 1;
export const EXCLUSIVE = 2;
export type LockMode = typeof SHARED | typeof EXCLUSIVE;
/** The name is a key, or the prefix of a group of keys. */
export type Lock = [name: string, mode: LockMode];
export type Locks = Map<string, LockMode>;

/** The server's lock table is shared by every session, and holds 6,400 locks by default. */
const MAX_READ_LOCKS_PER_PREFIX = 100;

/** Marks the name of a list. No key contains NUL. */
const LIST_MARKER = "\0";

/** A list is read, cached and validated like one entry, under this name. */
export const getListName = (prefix: string): string => LIST_MARKER + prefix;

export const isListName = (name: string): boolean => name.startsWith(LIST_MARKER);

/** A list's prefix, or a key up to its last slash. It is empty for a key without one. */
export function getPrefix(name: string): string {
  return name.slice(isListName(name) ? LIST_MARKER.length : 0, name.lastIndexOf("/") + 1);
}

export function addLock(locks: Locks, name: string, mode: LockMode): void {
  if (locks.get(name) !== EXCLUSIVE) locks.set(name, mode);
}

/**
 * Each writer shares the lock of its key's prefix. So a reader of a list, or of many keys with one prefix,
 * excludes their writers with that one lock.
 */
export function computeLocks(readNames: Iterable<string>, writtenKeys: Iterable<string>): Locks {
  const locks: Locks = new Map();
  const namesByPrefix = new Map<string, string[]>();
  for (const name of readNames) {
    const prefix = getPrefix(name);
    const names = namesByPrefix.get(prefix);
    if (names) names.push(name);
    else namesByPrefix.set(prefix, [name]);
  }
  for (const [prefix, names] of namesByPrefix) {
    if (prefix && (names.length > MAX_READ_LOCKS_PER_PREFIX || names.some(isListName)))
      locks.set(prefix, EXCLUSIVE);
    else for (const name of names) addLock(locks, name, SHARED);
  }
  for (const key of writtenKeys) {
    const prefix = getPrefix(key);
    if (prefix) addLock(locks, prefix, SHARED);
    locks.set(key, EXCLUSIVE);
  }
  return locks;
}

export function hasConflict(locks: Locks, heldLocks: Locks): boolean {
  for (const [name, mode] of locks) {
    const heldMode = heldLocks.get(name);
    if (heldMode && (heldMode === EXCLUSIVE || mode === EXCLUSIVE)) return true;
  }
  return false;
}
