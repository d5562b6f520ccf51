// The text beside the picture, through which both games can be played without sight or a mouse.

import { element, field } from "./elements.js";

/** @import {Bridge, Update} from "./types.js" */

const NEWS_KEPT = 100;

/** @param {string} line */
function paragraph(line) {
  return Object.assign(document.createElement("p"), { textContent: line });
}

export class TextPanel {
  #bridge;

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.#bridge = bridge;
    element("typing").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = field("typed").value;
      field("typed").value = "";
      bridge.typed(text);
    });
    element("describe").addEventListener("click", () => {
      this.show({ position: JSON.parse(bridge.describe()) });
      element("position").focus();
    });
  }

  /** @param {Update} update */
  show({ heading, hushes, speech, choices, position }) {
    if (heading !== undefined) {
      element("heading").textContent = heading;
      document.title = `${heading} - Brainware`;
    }
    if (hushes) {
      element("news").replaceChildren();
      field("typed").value = "";
    }
    if (choices) this.#offer(choices);
    if (position) element("position").replaceChildren(...position.map(paragraph));
    if (speech) this.#tell(speech); // last, since scrolling it has the page laid out
  }

  /** @param {string[]} lines */
  #tell(lines) {
    const news = element("news");
    for (const old of news.querySelectorAll(".latest")) old.className = "";
    news.append(...lines.map((line) => Object.assign(paragraph(line), { className: "latest" })));
    while (news.childElementCount > NEWS_KEPT) news.firstElementChild?.remove();
    news.scrollTop = news.scrollHeight;
  }

  /** @param {string[]} labels */
  #offer(labels) {
    const group = element("choices");
    const hadFocus = group.contains(document.activeElement);
    // Most buttons outlast an action, and laying them all out again would take a sixth of a frame.
    const old = new Map([...group.children].map((button) => [button.textContent, button]));
    for (const [label, button] of old) if (!labels.includes(label)) button.remove();
    labels.forEach((label, n) => {
      const button = old.get(label) ?? this.#button(label);
      if (button !== group.children[n]) group.insertBefore(button, group.children[n] ?? null);
    });
    // Whoever was among the choices stays there, and is not thrown back to the top of the page.
    if (hadFocus && !group.contains(document.activeElement)) group.focus({ preventScroll: true });
  }

  /** @param {string} label */
  #button(label) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.addEventListener("click", (event) => {
      this.#bridge.typed(label);
      // Whoever points at a choice wants to see what it did, and with a mouse to have the keys back.
      if (!event.detail) return;
      scrollTo(0, 0);
      element("beside").scrollTo(0, 0);
      if (matchMedia("(hover: hover)").matches && button.matches(":hover")) element("picture").focus();
    });
    return button;
  }
}
