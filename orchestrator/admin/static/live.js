// Every page works without this script. It keeps pages up to date, says when it
// cannot, asks before what cannot be undone, and remembers the theme.
"use strict";

const REFRESH_MS = 2000;
const STALE_MS = 7000;
const root = document.documentElement;

// Storage throws where a browser forbids it; the theme then lasts for one page.
try {
  root.dataset.theme = localStorage.getItem("pawl-theme") ?? "";
} catch {}

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem("pawl-theme", root.dataset.theme);
  } catch {}
}

// morph makes node like fresh with few changes, so that focus, scrolling and typing
// survive. An element with an id never turns into another: a button under the
// pointer cannot come to act on something else.
function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.matches("select, textarea")) return;
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  const key = (n) => `${n.nodeName} ${n.getAttribute?.("id") ?? ""}`;
  const spare = Map.groupBy(node.childNodes, key);
  const wanted = [...fresh.childNodes].map((child) => {
    const old = spare.get(key(child))?.shift();
    if (old) morph(old, child);
    return old ?? child;
  });
  for (const left of spare.values()) left.forEach((child) => child.remove());
  // Moving an element takes its focus, so the others are arranged around that one.
  const anchor = wanted.findIndex((child) => child.contains(document.activeElement));
  if (anchor >= 0) {
    wanted[anchor].before(...wanted.slice(0, anchor));
    wanted[anchor].after(...wanted.slice(anchor + 1));
  } else {
    wanted.forEach((child, i) => node.childNodes[i] === child || node.insertBefore(child, node.childNodes[i] ?? null));
  }
}

function keepLive() {
  const stale = document.getElementById("stale");
  const pause = document.getElementById("pause");
  let updated = Date.now();
  let due = updated + STALE_MS;
  let paused = false;
  let trouble = "";

  function showAge() {
    const old = paused || trouble !== "" || Date.now() > due;
    const why = paused ? "Updates are paused." : trouble || "The server is slow to answer.";
    const text = `${why} This page shows how things stood at ${new Date(updated).toISOString().slice(11, 19)} UTC.`;
    if (old && stale.textContent !== text) stale.textContent = text;
    stale.hidden = !old;
    pause.textContent = paused ? "Paused" : old ? "Stale" : "Live";
    pause.classList.toggle("off", old);
  }

  async function refresh() {
    const response = await fetch(location.href, {
      headers: { Accept: "text/html", "Pawl-Refresh": "1" },
      signal: AbortSignal.timeout(35000),
    });
    if (response.status === 401 || response.status === 403) return "You are signed out; reload to sign in.";
    if (response.status === 404) return "This no longer exists.";
    if (!response.ok) return "The server cannot read the job store.";
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (paused) return "";
    for (const id of ["main", "as-of"]) morph(document.getElementById(id), fresh.getElementById(id));
    document.title = fresh.title;
    updated = Date.now();
    return "";
  }

  async function loop() {
    const began = Date.now();
    if (!paused && !document.hidden) trouble = await refresh().catch(() => "The server cannot be reached.");
    // A slow store is asked less often.
    const wait = Math.min(Math.max(REFRESH_MS, 10 * (Date.now() - began)), 15000);
    due = Date.now() + wait + STALE_MS;
    showAge();
    setTimeout(loop, wait);
  }

  pause.hidden = false;
  pause.addEventListener("click", () => {
    paused = !paused;
    showAge();
  });
  setInterval(showAge, 1000);
  setTimeout(loop, REFRESH_MS / 4);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  // A double click must not add two jobs.
  if (Date.now() - (form.sentAt ?? 0) < 2000 || (form.dataset.confirm && !confirm(form.dataset.confirm))) event.preventDefault();
  else form.sentAt = Date.now();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  document.getElementById("find")?.focus();
});

document.addEventListener("DOMContentLoaded", () => {
  const theme = document.getElementById("theme");
  if (theme) {
    theme.hidden = false;
    theme.addEventListener("click", switchTheme);
  }
  const section = document.querySelector(".top [aria-current]"); // on a phone the menu scrolls
  section?.parentElement.scrollTo({ left: section.offsetLeft - 200 });
  if (document.getElementById("pause")) keepLive();
});
