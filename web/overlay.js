// The 2D canvas over the picture, in the form that src/web/browser.h declares.
/* exported Overlay */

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
   * @param {number} color
   * @param {[number, number, number, number]} rectangle
   */
  fill(color, ...rectangle) {
    this.dip(color);
    this.pen.fillRect(...rectangle);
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

  lift() {
    this.device.setBackdrop(this.pen.canvas);
    this.clear(this.pen.getTransform().a);
  }
}
