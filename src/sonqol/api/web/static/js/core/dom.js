// Builds elements. Strings only ever become text nodes, so users' words cannot become markup.

export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== undefined) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replace an element's children. Lists are flattened, and anything false is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, use] = [make("svg"), make("use")];
  use.setAttribute("href", new URL(`../../icons.svg#${name}`, import.meta.url));
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  return fill(svg, use);
}

export function button(classes, attributes, ...children) {
  return el(`button${classes}`, { type: "button", ...attributes }, ...children);
}

/** The elements marked `data-part="some-name"` under the one with this id, as `.someName`. */
export function partsOf(id) {
  const parts = { root: document.getElementById(id) };
  for (const part of parts.root.querySelectorAll("[data-part]")) {
    parts[part.dataset.part.replace(/-(\w)/g, (dash, letter) => letter.toUpperCase())] = part;
  }
  return parts;
}

/** Show only the descendants whose `data-when` names this state, and keep the focus in view. */
export function enter(root, state) {
  const hadFocus = root.contains(document.activeElement);
  root.dataset.state = state;
  for (const part of root.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
  if (hadFocus) root.querySelector(".actions:not([hidden]) button:enabled")?.focus();
}

/** Redraw under `root`, then give the focus back to the element with the same `data-key`. */
export function keepingFocus(root, redraw) {
  const key = root.contains(document.activeElement) && document.activeElement.dataset.key;
  redraw();
  if (key) focusKey(root, key);
}

export function focusKey(root, key) {
  root.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}
