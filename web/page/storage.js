// The config folder, as texts in the browser's storage.

const PREFIX = "thunderhead/";
/** In the tab's own storage: its address, and the files that it wrote there. */
const TAB = `${PREFIX}tab-1`;

/** Storage that is forbidden or full throws. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
const before = attempt(() => JSON.parse(sessionStorage.getItem(TAB)));
const carriedOver = isReload && before?.address === location.href ? before.written : [];
const tab = { address: location.href, written: [...carriedOver] };

const noteTab = () => attempt(() => sessionStorage.setItem(TAB, JSON.stringify(tab)));
noteTab();

export const canStore = () => Boolean(attempt(() => localStorage));
export const recall = (name) => attempt(() => localStorage.getItem(PREFIX + name));
export const forget = (name) => attempt(() => localStorage.removeItem(PREFIX + name));
/** Whether this tab wrote the file, and has since been reloaded at the same address. */
export const isCarriedOver = (name) => carriedOver.includes(name);

/** Says whether there was room. */
export function remember(name, text) {
  const isStored = attempt(() => (localStorage.setItem(PREFIX + name, text), true)) ?? false;
  if (isStored && !tab.written.includes(name)) {
    tab.written.push(name);
    noteTab();
  }
  return isStored;
}

/** Changes the address without loading it. */
export function moveTo(address) {
  history.replaceState(null, "", address);
  tab.address = location.href;
  noteTab();
}
