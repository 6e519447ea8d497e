// Pages describe what they want with `h`, and `render` changes only what differs. Elements that
// stay are the same elements, so an update never steals focus or wipes what someone has typed.

import { beforeChange, oneAtATime } from "./taps.js";

const SVG = "http://www.w3.org/2000/svg";
const TEXT_ONLY = ["OPTION", "TEXTAREA"];
const ISOLATED = /\u2068([^\u2069]*)\u2069/;
const described = new WeakMap();

/**
 * Describe an element: `h("button.primary", { onclick, disabled }, "Start")`.
 * Strings become text, never markup. `null`, `undefined` and `false` are left out. `key` keeps an
 * element with its item as a list changes, and `vars` sets CSS custom properties. `liveValue` is what
 * a field holds now, whatever has been typed in it.
 *
 * What a user typed goes in a `bdi`, or within a sentence through `isolate`. There it keeps its own
 * direction, stays in its own box, and is left alone by a browser's translator.
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ");
  const verbatim = (tag === "bdi" || classes.includes("code")) && { translate: "no" };
  return { tag, props: { ...verbatim, ...props, class: className || null }, children };
}

/** Make the children of `parent` match the descriptions. */
export function render(parent, ...children) {
  beforeChange();
  const wanted = children
    .flat(Infinity)
    .flatMap((child) => withNamesApart(child, parent))
    .filter((child) => child || child === 0);
  const spare = [...parent.childNodes].filter(isOurs);
  const nodes = wanted.map((child) => {
    const index = spare.findIndex((node) => fits(node, child));
    return update(index < 0 ? create(parent, child) : spare.splice(index, 1)[0], child);
  });
  for (const node of spare) node.remove();
  let next = [...parent.childNodes].find(isOurs) ?? null;
  for (const node of nodes) {
    // Moving an element takes its focus, so the others move around it.
    if (node === next || (next && node.contains(document.activeElement))) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

// The notices move into an open dialog, and stay there however it is drawn again.
const isOurs = (node) => !node.hasAttribute?.("data-keep");

function withNamesApart(child, parent) {
  if (typeof child !== "string" || TEXT_ONLY.includes(parent.tagName)) return [child];
  return child.split(ISOLATED).map((piece, index) => (index % 2 ? h("bdi", {}, piece) : piece));
}

function fits(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  const before = described.get(node);
  return before?.tag === child.tag && before.props.key === child.props.key;
}

function create(parent, child) {
  if (!child.tag) return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return node;
  }
  const before = described.get(node)?.props ?? {};
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (before[name] !== child.props[name]) setProp(node, name, child.props[name], before[name]);
  }
  described.set(node, { tag: child.tag, props: child.props });
  render(node, child.children);
  return node;
}

function setProp(element, name, value, before) {
  if (name === "key") return;
  if (name === "vars") {
    for (const property of Object.keys({ ...before, ...value })) {
      element.style.setProperty(`--${property}`, value?.[property] ?? "");
    }
  } else if (name === "liveValue") {
    // Setting the same text would still end a composition.
    if (element.value !== value) element.value = value;
  } else if (name === "onclick" || name === "onsubmit") {
    element[name] = value ? oneAtATime(value) : null;
  } else if (name.startsWith("on") || name === "checked" || name === "selected") {
    element[name] = value;
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}
