"use strict";
const byId = (id) => document.getElementById(id);
const chunks = [...document.querySelectorAll("template.chunk")];
const perChunk = Number(byId("rows").dataset.perChunk);
// In the order of a row's `chosen` values.
const filters = ["outcome", "reason", "category", "group", "mismatch", "time_sensitive"].map(byId);
const controls = [...filters, byId("search"), byId("order")];
const count = (number) => number.toLocaleString("en");
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const isBox = (control) => control.type === "checkbox";
const valueOf = (control) => (isBox(control) ? control.checked : control.value);

const rows = [];
let page = 1;
let latestDrawing = 0;
// The first rows come with the page, and the reader may have opened some.
let drawn = "";

function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

function fillFilter(filter, column) {
  const counts = new Map();
  for (const { chosen } of rows) if (chosen[column]) counts.set(chosen[column], (counts.get(chosen[column]) ?? 0) + 1);
  for (const value of [...counts.keys()].sort()) {
    if (isBox(filter)) filter.parentElement.append(` (${count(counts.get(value))})`);
    else filter.add(new Option(`${value} (${count(counts.get(value))})`, value));
  }
  (isBox(filter) ? filter.parentElement : filter).hidden = counts.size === 0;
}

function matching() {
  const wanted = filters.map(valueOf);
  const words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  const matches = rows.filter(({ chosen, text }) =>
    wanted.every((value, column) => !value || chosen[column] === value) && words.every((word) => text.includes(word)));
  return byId("order").value ? matches : matches.sort((one, other) => one.rank - other.rank);
}

async function draw() {
  const drawing = ++latestDrawing;
  const matches = matching();
  const pages = Math.max(Math.ceil(matches.length / perChunk), 1);
  page = Math.min(page, pages);
  const offset = (page - 1) * perChunk;
  const numbers = matches.slice(offset, offset + perChunk).map((row) => row.number);
  if (String(numbers) !== drawn) {
    const opened = new Map();
    const pieces = await Promise.all(numbers.map(async (number) => {
      const chunk = Math.floor(number / perChunk);
      if (!opened.has(chunk)) opened.set(chunk, unpack(chunks[chunk].dataset.rows));
      return (await opened.get(chunk))[number % perChunk];
    }));
    if (drawing !== latestDrawing) return;
    // The rows were escaped when the page was written.
    byId("rows").innerHTML = pieces.join("");
    drawn = String(numbers);
  }
  byId("shown").textContent = matches.length
    ? `Rows ${count(offset + 1)} to ${count(offset + numbers.length)} of ${count(matches.length)}`
    : "No rows match";
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === pages;
  byId("previous").hidden = byId("next").hidden = pages === 1;
}

// The address holds the filters and the page, so that Back, reload and a copied link all keep them.
function remember(how) {
  const state = new URLSearchParams(controls.filter(valueOf).map((control) => [control.id, valueOf(control)]));
  if (page > 1) state.set("page", page);
  history[how](null, "", `#${state}`);
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) {
    if (isBox(control)) control.checked = state.has(control.id);
    else control.value = state.get(control.id) ?? "";
  }
  page = Math.max(parseInt(state.get("page")) || 1, 1);
  return draw();
}

function filter(event) {
  const isTypingOn = event.target.id === "search" && new URLSearchParams(location.hash.slice(1)).has("search");
  page = 1;
  draw();
  remember(isTypingOn ? "replaceState" : "pushState");
}

async function turnPage(step) {
  page = Math.max(page + step, 1);
  remember("pushState");
  await draw();
  byId("listing").scrollIntoView();
}

async function start() {
  for (const chunk of await Promise.all(chunks.map((chunk) => unpack(chunk.dataset.keys)))) {
    for (const [chosen, text, rank] of chunk) rows.push({ number: rows.length, chosen, text: fold(text), rank });
  }
  drawn = String(rows.slice(0, perChunk).map((row) => row.number));
  filters.forEach(fillFilter);
  byId("order").hidden = rows.every((row) => row.rank === null);
  byId("filters").addEventListener("input", filter);
  byId("previous").addEventListener("click", () => turnPage(-1));
  byId("next").addEventListener("click", () => turnPage(1));
  addEventListener("popstate", restore);
  await restore();
  byId("filters").hidden = false;
}

start();
