// The server draws the page. This keeps it up to date, and sends taps back.
"use strict";

const LINK_ENDED = 4001;
const PING_EVERY = 4000, PING_TIMEOUT = 3000, RETRY_AFTER = 1000, DOUBLE_TAP = 300;
const FIT_PADDING = 20;
const page = document.getElementById("page");
const all = (selector) => page.querySelectorAll(selector);

let socket, retryTimer, pingTimer, noticeTimer, lastTap;
let ended = false;
// Messages that have had no answer, by id. They are sent once more after a reconnection.
const unanswered = new Map();
// The action whose targets are being chosen, and those chosen so far.
let aiming = null, chosen = [];

// The connection.

function connect() {
  hangUp();
  if (ended) return;
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  pingTimer = setTimeout(lost, PING_TIMEOUT);
  socket.onopen = () => {
    for (const [id, message] of unanswered) {
      if (message.resent) unanswered.delete(id);
      else socket.send(JSON.stringify(message.body));
      message.resent = true;
    }
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = (event) => (event.code === LINK_ENDED ? end() : lost());
}

function hangUp() {
  clearTimeout(retryTimer);
  clearTimeout(pingTimer);
  pingTimer = null;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

function lost() {
  hangUp();
  setStale(true);
  retryTimer = setTimeout(connect, RETRY_AFTER);
  // A refused socket does not say why, and a request does.
  fetch("icon.svg").then((response) => response.status === 404 && end(), () => {});
}

function end() {
  ended = true;
  hangUp();
  page.replaceChildren();
  setStale(true);
  document.getElementById("stale").textContent = "This link has ended. Ask the GM for the new one.";
}

function setStale(stale) {
  document.getElementById("stale").hidden = !stale;
  page.classList.toggle("stale", stale);
}

function ping() {
  if (pingTimer || socket.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ do: "ping", id: "ping" }));
  pingTimer = setTimeout(lost, PING_TIMEOUT);
}

function wake() {
  if (document.hidden) return;
  if (socket.readyState === WebSocket.OPEN) ping();
  else connect();
}

function receive({ html, answers }) {
  clearTimeout(pingTimer);
  pingTimer = null;
  setStale(false);
  if (html !== null) show(html);
  for (const [id, refusal] of Object.entries(answers)) {
    if (unanswered.delete(id) && refusal) notify(refusal);
  }
}

function send(body) {
  if (page.classList.contains("stale")) return notify("That was not sent: the table is out of reach.");
  const what = JSON.stringify(body);
  if ([...unanswered.values()].some((message) => message.what === what)) return;
  body.id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  unanswered.set(body.id, { what, body });
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(body));
}

function move(action, more) {
  send({ do: "move", moment: page.querySelector("[data-moment]").dataset.moment, action, ...more });
}

function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 4000);
}

// The page.

function show(html) {
  const asked = () => Boolean(page.querySelector("[data-asked=yes]"));
  const template = document.createElement("template"), wasAsked = asked();
  template.innerHTML = html;
  patch(page, template.content);
  if (asked() && !wasAsked) {
    aiming = null;
    showPanel("panel-play").scrollTop = 0;
  }
  showAim();
  markTab();
  fit();
}

// Changes only what differs, so that scrolling, a half-typed die and a finger on a button all survive.
function patch(old, fresh) {
  const ids = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  let at = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const keyed = wanted.id ? [...old.children].find((child) => child.id === wanted.id) : sameItem(at, wanted);
    while (keyed && at && at !== keyed && !at.id) at = discard(at);
    const kept = keyed || (!wanted.id && at && !at.id && at.nodeName === wanted.nodeName ? at : null);
    if (kept && kept === at) at = at.nextSibling;
    else old.insertBefore(kept || wanted, at);
    if (kept && !kept.isEqualNode(wanted)) update(kept, wanted);
  }
  while (at) at = discard(at);
}

// A log loses lines at its head, and the rest should not be written again.
function sameItem(from, wanted) {
  if (wanted.nodeName !== "LI" || wanted.parentNode.className !== "log") return null;
  while (from && !from.isEqualNode(wanted)) from = from.nextSibling;
  return from;
}

function discard(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.nodeValue = wanted.nodeValue);
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "style") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patch(node, wanted);
}

// Nobody scrolls a wall, so whatever overflows on the table screen is drawn smaller.
function fit() {
  for (const box of all(".fit")) {
    let size = parseFloat(box.style.fontSize) || 1;
    const resize = (to) => (box.style.fontSize = `${(size = Math.min(to, 1))}em`);
    const edge = (child) => child.getBoundingClientRect();
    const room = () => box.clientHeight / (edge(box.lastElementChild).bottom - edge(box.firstElementChild).top + FIT_PADDING);
    if (size < 1 && room() > 1.15) resize(size * room());
    while (size > 0.3 && box.scrollHeight > box.clientHeight + 1) resize(size * Math.min(0.96, Math.sqrt(room())));
  }
}

function showAim() {
  if (!document.getElementById(`aim-${aiming}`)) aiming = null;
  for (const dialog of all(".aim")) dialog.hidden = dialog.id !== `aim-${aiming}`;
  for (const seat of all(".seat")) seat.inert = aiming !== null;
  const targets = [...all(".aim:not([hidden]):not([data-most='1']) [data-target]")];
  chosen = chosen.filter((name) => targets.some((button) => button.dataset.target === name));
  for (const button of targets) button.setAttribute("aria-pressed", chosen.includes(button.dataset.target));
  for (const button of all("[data-confirm]")) button.disabled = !chosen.length;
}

function aim(action) {
  aiming = action;
  chosen = [];
  showAim();
}

function choose(name, most) {
  if (chosen.includes(name)) chosen = chosen.filter((other) => other !== name);
  else chosen = [...chosen, name].slice(-most);
  if (most === 1) confirmAim();
  else showAim();
}

function confirmAim() {
  move(aiming, { targets: chosen });
  aim(null);
}

function showPanel(id) {
  const panel = document.getElementById(id);
  panel.parentNode.scrollLeft = panel.offsetLeft;
  return panel;
}

function markTab() {
  const panels = document.getElementById("panels");
  const current = panels && Math.round(panels.scrollLeft / panels.clientWidth);
  all("[data-panel]").forEach((tab, at) => tab.setAttribute("aria-current", at === current));
}

// The second tap of a double tap would land on whatever the first has brought there.
function isSecondTap(event) {
  const last = lastTap;
  lastTap = event;
  if (event.detail > 1) return true;
  // A touch screen does not always count its taps.
  if (!last || !matchMedia("(pointer: coarse)").matches || event.timeStamp - last.timeStamp > DOUBLE_TAP) return false;
  return Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 12;
}

page.addEventListener("click", (event) => {
  const button = event.target.closest("button[type=button], .aim");
  if (!button || isSecondTap(event)) return;
  const data = button.dataset;
  if (data.panel) showPanel(data.panel);
  else if (data.sit) send({ do: "sit", fighter: data.sit });
  else if ("leave" in data) send({ do: "leave" });
  else if (data.action) move(data.action, data.face ? { face: Number(data.face) } : {});
  else if (data.aim) aim(data.aim);
  else if (data.target) choose(data.target, Number(button.closest(".aim").dataset.most));
  else if ("confirm" in data) confirmAim();
  else if ("cancel" in data || event.target === button) aim(null);
});
page.addEventListener("submit", (event) => {
  event.preventDefault();
  move(event.target.dataset.roll, { face: event.target.face.valueAsNumber });
});
page.addEventListener("scroll", markTab, true);
addEventListener("keydown", (event) => event.key === "Escape" && aim(null));
addEventListener("resize", fit);
addEventListener("offline", lost);
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
setInterval(ping, PING_EVERY);
connect();
markTab();
fit();
