// The 2D canvas over the picture, in the form that src/web/browser.h declares.
/* exported Overlay */

const FONT = "'DejaVu Sans', system-ui, sans-serif";

class Overlay {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Device} device
   */
  constructor(canvas, device) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.device = device;
  }

  /** @param {number} density */
  clear(density) {
    const {pen} = this;
    pen.resetTransform();
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.scale(density, density);
    pen.lineCap = "round";
  }

  /** @param {number} bytes */
  dip(bytes) {
    this.pen.fillStyle = this.pen.strokeStyle =
        `rgba(${bytes & 255}, ${bytes >> 8 & 255}, ${bytes >> 16 & 255}, ${(bytes >>> 24) / 255})`;
  }

  /**
   * Patches end on whole pixels, so that those of a colour bar meet without seams.
   * @param {number} color
   * @param {number[]} sides
   */
  fill(color, ...sides) {
    const density = this.pen.getTransform().a;
    const [left, top, right, bottom] = sides.map(side => Math.round(side * density) / density);
    this.dip(color);
    this.pen.fillRect(left, top, right - left, bottom - top);
  }

  /**
   * @param {number} color
   * @param {number} width
   * @param {number[]} ends
   */
  line(color, width, ...ends) {
    const {pen} = this;
    this.dip(color);
    pen.lineWidth = width;
    pen.beginPath();
    pen.moveTo(ends[0], ends[1]);
    pen.lineTo(ends[2], ends[3]);
    pen.stroke();
  }

  /**
   * @param {number} color
   * @param {number} em
   * @param {number} address
   * @param {number} x
   * @param {number} y
   * @param {number} isTurned
   */
  text(color, em, address, x, y, isTurned) {
    const {pen} = this;
    this.dip(color);
    pen.save();
    pen.font = `${em}px ${FONT}`;
    pen.translate(x, y);
    pen.rotate(isTurned ? -Math.PI / 2 : 0);
    pen.fillText(this.device.core.string(address), 0, 0);
    pen.restore();
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  measure(address, length) {
    this.pen.font = `100px ${FONT}`;
    return this.pen.measureText(new TextDecoder().decode(this.device.core.bytes(address, length))).width / 100;
  }

  lift() {
    this.device.setBackdrop(this.pen.canvas);
    this.clear(this.pen.getTransform().a);
  }
}
