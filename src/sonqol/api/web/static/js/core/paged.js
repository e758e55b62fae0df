// A list that comes from the server a page at a time.

import { fill, keepingFocus } from "./dom.js";
import { action, report } from "./notices.js";

const TYPING_MS = 250;

/**
 * `load(cursor)` gets a page, and `draw(item)` makes its element.
 * Returns the function that starts the list afresh.
 */
export function pagedList({ list, more, empty, search }, load, draw) {
  let next, typing;
  let newest = 0;

  async function show(cursor) {
    const turn = ++newest;
    const page = await load(cursor);
    if (turn !== newest) return;
    const items = page.items.map(draw);
    if (cursor) {
      list.append(...items);
      items[0]?.querySelector("a, button").focus();
    } else {
      keepingFocus(list, () => fill(list, items));
    }
    next = page.next;
    more.hidden = !next;
    empty.hidden = list.children.length > 0;
  }

  const refresh = () => show().catch(report);
  more.onclick = action(() => show(next));
  search?.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(refresh, TYPING_MS);
  });
  return refresh;
}
