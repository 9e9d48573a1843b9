// Makes the page match a newer one from the server, touching only what differs. Focus, scrolling, open folds and
// the text field's keyboard all stay as they are.

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** The words of a page that refuses something. */
export const troubleIn = (html) => parsed(html).getElementById("trouble")?.textContent.trim() ?? "";

// The browser sets these, not the server.
const OWN_ATTRIBUTES = ["open"];

const alike = (one, other) =>
  one.nodeName === other.nodeName && one.id === other.id && one.dataset?.key === other.dataset?.key;

function matchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

export function redraw(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  matchAttributes(old, fresh);
  const unused = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const at = unused.findIndex((candidate) => alike(candidate, child));
    if (at < 0) return child;
    const [kept] = unused.splice(at, 1);
    redraw(kept, child);
    return kept;
  });
  for (const child of unused) child.remove();
  // Only text and new nodes are moved where that is enough, since moving an element takes the focus from it.
  const staying = new Set(children.filter((child) => child.parentNode === old && child instanceof Element));
  let next = null;
  for (const child of children.reverse()) {
    const follows = next === null || child.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!(staying.has(child) && follows)) old.insertBefore(child, next);
    next = child;
  }
}
