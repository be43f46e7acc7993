"use strict";
const byId = (id) => document.getElementById(id);
const chunks = [...document.querySelectorAll("template.chunk")];
const perChunk = Number(byId("rows").dataset.perChunk);
const selects = ["outcome", "reason", "category"].map(byId);
const count = (number) => number.toLocaleString("en");
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// One [outcome, reason, category, searched text] per row.
const keys = [];
let matches = [];
let offset = 0;
let latestDrawing = 0;

function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

function fillSelect(select, column) {
  const counts = new Map();
  for (const key of keys) if (key[column]) counts.set(key[column], (counts.get(key[column]) ?? 0) + 1);
  for (const value of [...counts.keys()].sort()) select.add(new Option(`${value} (${count(counts.get(value))})`, value));
  select.hidden = counts.size === 0;
}

async function draw() {
  const drawing = ++latestDrawing;
  const opened = new Map();
  const rows = await Promise.all(matches.slice(offset, offset + perChunk).map(async (row) => {
    const chunk = Math.floor(row / perChunk);
    if (!opened.has(chunk)) opened.set(chunk, unpack(chunks[chunk].dataset.rows));
    return (await opened.get(chunk))[row % perChunk];
  }));
  if (drawing !== latestDrawing) return;
  // The rows were escaped when the page was written.
  byId("rows").innerHTML = rows.join("");
  showPosition();
}

function showPosition() {
  byId("shown").textContent = matches.length
    ? `Rows ${count(offset + 1)} to ${count(Math.min(offset + perChunk, matches.length))} of ${count(matches.length)}`
    : "No rows match";
  byId("previous").disabled = offset === 0;
  byId("next").disabled = offset + perChunk >= matches.length;
  byId("previous").hidden = byId("next").hidden = matches.length <= perChunk;
}

function filter() {
  const wanted = selects.map((select) => select.value);
  const words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  matches = [];
  keys.forEach((key, row) => {
    const chosen = wanted.every((value, column) => !value || key[column] === value);
    if (chosen && words.every((word) => key[3].includes(word))) matches.push(row);
  });
  offset = 0;
  draw();
}

function turnPage(step) {
  offset += step * perChunk;
  draw();
}

async function start() {
  for (const chunk of await Promise.all(chunks.map((chunk) => unpack(chunk.dataset.keys)))) keys.push(...chunk);
  for (const key of keys) key[3] = fold(key[3]);
  selects.forEach(fillSelect);
  byId("filters").addEventListener("input", filter);
  byId("previous").addEventListener("click", () => turnPage(-1));
  byId("next").addEventListener("click", () => turnPage(1));
  // The first rows are already on the page, and the reader may have opened some.
  matches = [...keys.keys()];
  showPosition();
  byId("filters").hidden = false;
}

start();
