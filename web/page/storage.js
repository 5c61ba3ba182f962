// The game's files, as texts in the browser's storage. `src/platform/web/files.rs` uses them.

const PREFIX = "thunderhead/";
/** The key under which a tab notes its own address. */
const ADDRESS = `${PREFIX}address`;

/** Returns `undefined` where `action` throws, as it does if storage is forbidden or full. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const storage = (isTabOnly) => (isTabOnly ? sessionStorage : localStorage);
const noteAddress = () => attempt(() => sessionStorage.setItem(ADDRESS, location.href));

const navigation = performance.getEntriesByType("navigation")[0]?.type;
const isSameAddress = attempt(() => sessionStorage.getItem(ADDRESS)) === location.href;
noteAddress();

/** Returns whether this tab has come back to the page that it showed before. */
export const isReload = () => isSameAddress && ["reload", "back_forward"].includes(navigation);
export const canStore = (isTabOnly) => Boolean(attempt(() => storage(isTabOnly)));
export const getItem = (isTabOnly, name) => attempt(() => storage(isTabOnly).getItem(PREFIX + name));
export const removeItem = (isTabOnly, name) => attempt(() => storage(isTabOnly).removeItem(PREFIX + name));

/** Returns whether there was room. */
export const setItem = (isTabOnly, name, text) =>
  attempt(() => (storage(isTabOnly).setItem(PREFIX + name, text), true)) ?? false;

export function itemNames(isTabOnly) {
  const keys = attempt(() => Object.keys(storage(isTabOnly))) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** Changes the address without loading it. */
export function moveTo(address) {
  history.replaceState(null, "", address);
  noteAddress();
}
