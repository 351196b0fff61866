// A burst of colour for a finished level.

import { $ } from "../dom.js";
import { calm } from "../theme.js";
import { ramp } from "./palette.js";

const PIECES = 56;

export function celebrate() {
  if (calm()) return;
  const box = $("confetti");
  for (let i = 0; i < PIECES; i++) {
    const piece = box.appendChild(document.createElement("i"));
    const x = (Math.random() - 0.5) * box.clientWidth;
    const y = -Math.random() * box.clientHeight * 0.5;
    const turn = Math.random() * 4 - 2;
    piece.style.background = ramp(i / PIECES);
    const flight = [
      { translate: "0 0", rotate: "0turn", easing: "cubic-bezier(.1, .8, .4, 1)" },
      { translate: `${x * 0.8}px ${y}px`, opacity: 1, offset: 0.35, easing: "ease-in" },
      { translate: `${x}px ${y + box.clientHeight * 0.7}px`, rotate: `${turn}turn`, opacity: 0 },
    ];
    piece.animate(flight, 1300 + Math.random() * 900).onfinish = () => piece.remove();
  }
}
