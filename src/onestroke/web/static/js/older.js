// What the page uses and iOS 15.0 lacks. `.ci/browsers` refuses anything else that it lacks.

Array.prototype.at ??= function (index) {
  return this[index < 0 ? this.length + index : index];
};

AbortSignal.prototype.throwIfAborted ??= function () {
  if (this.aborted) throw new DOMException("Aborted", "AbortError");
};

CanvasRenderingContext2D.prototype.roundRect ??= function (x, y, width, height, radius) {
  const [right, bottom] = [x + width, y + height];
  this.moveTo(x + radius, y);
  this.arcTo(right, y, right, bottom, radius);
  this.arcTo(right, bottom, x, bottom, radius);
  this.arcTo(x, bottom, x, y, radius);
  this.arcTo(x, y, right, y, radius);
  this.closePath();
};

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.showModal ??= () => dialog.setAttribute("open", "");
  dialog.close ??= () => {
    dialog.removeAttribute("open");
    dialog.dispatchEvent(new Event("close"));
  };
}
