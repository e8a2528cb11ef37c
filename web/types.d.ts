// Types that the scripts share. Only tsc reads this file.

/** From document_describe in src/web/document.c. */
interface Description {
  title: string;
  definitions: string;
  objects: {name: string, formula: string, file: string, color: string, isHidden: number, hasFixedColor: number}[];
  params: {name: string, value: number, min: number, max: number, step: number}[];
  time: number;
  speed: number;
  moves: number;
}

/** Angles are in radians, and places in the picture's heights from its middle. */
interface CameraMove {
  around?: number;
  upward?: number;
  right?: number;
  up?: number;
  zoom?: number;
  anchor?: {right: number, up: number};
}

// TypeScript 4 does not know this one.
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: string);
}

interface Window {
  wavegrid: Promise<object>;
}
