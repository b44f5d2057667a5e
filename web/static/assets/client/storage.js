// What the page remembers between visits. Where the browser refuses to store it, it lasts until a reload.

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(`pig.${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** What follows a prefix, in each stored name that has it. @param {string} prefix */
export function namesAfter(prefix) {
  const names = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) names.add(key.replace(/^pig\./, ""));
  } catch {
    // The browser stores nothing for this page.
  }
  return [...names].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

/** Keeps a value, or forgets it if it is undefined. @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(`pig.${name}`);
    else localStorage.setItem(`pig.${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, JSON.stringify(value ?? null));
  }
}
