// Finding and making elements, and the page's messages. Strings only ever become text, never markup.

/** @import { Offer } from "./types.js" */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Like `replaceChildren`, but a child that is already right stays, so the browser paints only what has changed.
 *
 * @param {Element} parent
 * @param {Element[]} children
 */
export function redraw(parent, children) {
  const markup = children.map((child) => child.outerHTML);
  const wanted = new Set(markup);
  for (const old of [...parent.children]) if (!wanted.has(old.outerHTML)) old.remove();
  children.forEach((child, index) => {
    const old = parent.children[index] ?? null;
    if (old?.outerHTML !== markup[index]) parent.insertBefore(child, old);
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Offer} offer */
const offerButton = ({ label, act }) => Object.assign(html("button", {}, label), { onclick: act });

/**
 * Says why something has just failed. It goes with the user's next action.
 *
 * @param {string} text Empty to clear the message.
 * @param {Offer[]} offers The ways out.
 */
export function showMessage(text, offers = []) {
  if (!text && part("message").hidden) return;
  part("message").hidden = !text;
  part("message-text").textContent = text;
  part("offers").replaceChildren(...offers.map(offerButton));
}

/**
 * Tells of a condition for as long as it lasts.
 *
 * @param {"server" | "port" | "storage" | "version" | "network" | "update"} topic
 * @param {string} text Empty when it has passed.
 * @param {Offer[]} offers The ways out.
 */
export function showWarning(topic, text, offers = []) {
  const warning = part(`${topic}-warning`);
  if (!text) warning.replaceChildren();
  else if (warning.firstChild?.textContent !== text) warning.replaceChildren(text, ...offers.map(offerButton));
}

/** @param {string} text What a screen reader should say. */
export function announce(text) {
  part("announcer").textContent = text;
}
