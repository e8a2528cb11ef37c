// Finding the page's elements, and reading what the export put into them.
/* exported find, readBlock */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Blocks are in Base64, so no text in a scene can end its element.
 * @param {string} selector
 */
function readBlock(selector) {
  const letters = atob(find(selector, HTMLScriptElement).text);
  const bytes = new Uint8Array(letters.length);
  for (let k = 0; k < bytes.length; k++) bytes[k] = letters.charCodeAt(k);
  return bytes;
}
