// Shows the page that the address names.

import { api } from "./api.js";
import { fill } from "./dom.js";
import { assistant } from "./pages/assistant.js";
import { explore } from "./pages/explore.js";
import { play } from "./pages/play.js";
import { reference } from "./pages/reference.js";
import { review } from "./pages/review.js";
import { speedrun } from "./pages/speedrun.js";
import { stats } from "./pages/stats.js";
import { notice } from "./widgets.js";

const PAGES = {
  "/": assistant,
  "/play": play,
  "/speedrun": speedrun,
  "/review": review,
  "/explore": explore,
  "/stats": stats,
  "/reference": reference,
};

const root = document.getElementById("page");
let visit;

/** Each page is a function of its root element and a signal that aborts when it is left. */
async function show() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
  }
  const focused = root.contains(document.activeElement) && document.activeElement.name;
  fill(root);
  try {
    await PAGES[location.pathname](root, signal);
  } catch (error) {
    if (!signal.aborted) root.append(notice("bad", error.message));
  }
  if (signal.aborted) return;
  // A setting that redraws the page keeps the focus, so the keyboard can go on from there.
  if (focused) root.querySelector(`[name="${focused}"]`)?.focus();
  document.title = `${root.querySelector("h1")?.textContent} · greenrow`;
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.hash || link.download || !(link.pathname in PAGES)) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  scrollTo(0, 0);
  root.focus({ preventScroll: true });
  show();
}

async function watchWarmUp(first = true) {
  const { ready } = await api("status").catch(() => ({ ready: true }));
  // Loading kernels that are already compiled is over too soon to be worth a banner.
  document.getElementById("warming").hidden = ready || first;
  if (!ready) setTimeout(watchWarmUp, 1500, false);
}

addEventListener("click", followLink);
addEventListener("redraw", show);
addEventListener("popstate", () => location.hash || show());
show();
watchWarmUp();
