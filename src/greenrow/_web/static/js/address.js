// The query of the address holds what a page shows, so that it can be bookmarked and shared.

export const query = () => Object.fromEntries(new URLSearchParams(location.search));

/** The address of a page. Empty values are left out. */
export function address(path, values) {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  const text = String(new URLSearchParams(given)).replaceAll("%3D", "=").replaceAll("%2C", ",");
  return text ? `${path}?${text}` : path;
}

/** Change part of the query. With `step`, the browser's Back button undoes the change. */
export function remember(changes, { step = false } = {}) {
  const next = address(location.pathname, { ...query(), ...changes });
  if (next === location.pathname + location.search) return;
  history[step ? "pushState" : "replaceState"](null, "", next);
}

/** Change part of the query, and show the page afresh. */
export function go(changes) {
  remember(changes, { step: true });
  dispatchEvent(new Event("redraw"));
}
