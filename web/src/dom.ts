// Makes and finds elements. Text goes in only as text, so a name from a user's file is never markup.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Fills a part of the page, and hides it with its heading if there is nothing to put there. */
export function fill(id: string, ...children: (Node | string)[]) {
  const part = byId(id, HTMLElement);
  part.replaceChildren(...children);
  (part.closest<HTMLElement>(".part") ?? part).hidden = !children.length;
}
