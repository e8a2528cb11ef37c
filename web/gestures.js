// Turning the mouse, fingers and keys into moves of the camera.
/* exported watchGestures */

/**
 * @param {HTMLElement} view
 * @param {(move: CameraMove) => void} move
 */
function watchPointers(view, move) {
  /** @type {Map<number, {right: number, up: number}>} */
  const pointers = new Map();
  /** @param {MouseEvent} event */
  const placeOf = event => {
    const box = view.getBoundingClientRect();
    return {right: (event.clientX - box.left - box.width / 2) / box.height, up: (box.top - event.clientY) / box.height + 0.5};
  };
  const measure = () => {
    const [a, b = a] = pointers.values();
    return {right: (a.right + b.right) / 2, up: (a.up + b.up) / 2, gap: Math.hypot(a.right - b.right, a.up - b.up)};
  };

  view.onpointerdown = event => {
    view.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
  };
  view.onpointerup = view.onpointercancel = event => pointers.delete(event.pointerId);
  view.onpointermove = event => {
    if (!pointers.has(event.pointerId)) return;
    const before = measure();
    pointers.set(event.pointerId, placeOf(event));
    const anchor = measure(), right = anchor.right - before.right, up = anchor.up - before.up;
    if (!right && !up) return;
    if (pointers.size > 1) move({right, up, anchor, zoom: anchor.gap && before.gap / anchor.gap || 1});
    else if (event.buttons & 6 || event.shiftKey) move({right, up});
    else move({around: -Math.PI * right, upward: -Math.PI * up});
  };
  view.oncontextmenu = event => event.preventDefault();
  view.addEventListener("wheel", event => {
    event.preventDefault();
    // A pinch on a touchpad comes as a slow wheel with Ctrl.
    const pixels = event.deltaY * (event.deltaMode ? 33 : event.ctrlKey ? 8 : 1);
    move({zoom: Math.exp(Math.min(Math.max(pixels, -300), 300) / 700), anchor: placeOf(event)});
  }, {passive: false});
}

/**
 * @param {HTMLElement} view
 * @param {(move: CameraMove) => void} move
 */
function watchGestures(view, move) {
  /** @type {Record<string, number[]>} */
  const arrows = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};
  /** @type {Record<string, number>} */
  const zooms = {"+": 1 / 1.15, "=": 1 / 1.15, "-": 1.15};
  /** @type {Record<string, string>} */
  const buttons = {" ": "#play", "Home": "#home"};
  watchPointers(view, move);
  view.onkeydown = event => {
    const arrow = arrows[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && event.shiftKey) move({right: 0.04 * arrow[0], up: 0.04 * arrow[1]});
    else if (arrow) move({around: -0.1 * arrow[0], upward: -0.1 * arrow[1]});
    else if (zooms[event.key]) move({zoom: zooms[event.key]});
    else if (buttons[event.key]) find(buttons[event.key], HTMLButtonElement).click();
    else return;
    event.preventDefault();
  };
}
