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
