// Pages describe what they want with `h`, and `render` changes only what differs. Elements that
// stay are the same elements, so an update never steals focus or wipes what someone has typed.

const SVG = "http://www.w3.org/2000/svg";
const described = new WeakMap();

/**
 * Describe an element: `h("button.primary", { onclick, disabled }, "Start")`.
 * Strings become text, never markup. `null`, `undefined` and `false` are left out. `key` keeps an
 * element with its item as a list changes, and `vars` sets CSS custom properties.
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children };
}

/** Make the children of `parent` match the descriptions. */
export function render(parent, ...children) {
  const wanted = children.flat(Infinity).filter((child) => child || child === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const index = spare.findIndex((node) => fits(node, child));
    return update(index < 0 ? create(parent, child) : spare.splice(index, 1)[0], child);
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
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
  } else if (name.startsWith("on") || name === "checked" || name === "selected") {
    element[name] = value;
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}
