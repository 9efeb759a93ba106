// Finding and making elements.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function all(selector, within = document) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T | null}
 */
export function find(selector, within = document) {
  return /** @type {T | null} */ (within.querySelector(selector));
}

/**
 * For an element that the template always has.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function get(selector, within = document) {
  const found = find(selector, within);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function targetIn({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * The JSON in a `data-` attribute.
 * @param {HTMLElement | null} element
 * @param {string} name
 */
export function dataOf(element, name) {
  return JSON.parse(element?.dataset[name] || "null");
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/** @param {string} html */
export function parse(html) {
  return element("template", { innerHTML: html }).content;
}

/**
 * A copy of its content, with text in place of each named slot.
 * @param {HTMLTemplateElement} template
 * @param {Record<string, string>} [texts]
 */
export function fill(template, texts = {}) {
  const copy = document.importNode(template.content, true);
  for (const slot of all("slot", copy))
    slot.replaceWith(texts[slot.getAttribute("name") ?? ""] ?? "");
  return copy;
}

/**
 * The one element in the page's template of that id, filled in.
 * @param {string} id
 * @param {Record<string, string>} [texts]
 */
export function fromTemplate(id, texts) {
  return get("*", fill(/** @type {HTMLTemplateElement} */ (get(`#${id}`)), texts));
}

/**
 * A button carries its command as a query string.
 * @param {HTMLButtonElement} button
 * @param {Record<string, string>} values
 */
export function addToCommand(button, values) {
  const command = new URLSearchParams(button.value);
  for (const [name, value] of Object.entries(values)) command.set(name, value);
  button.value = String(command);
}

/** @param {KeyboardEvent} event */
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;
