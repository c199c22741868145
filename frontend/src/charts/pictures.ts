/** Files of what the browser draws by itself: the network and the embedding. */

import { font } from "~/styles/tokens";

/** A full page width at 600 dots an inch. */
const PNG_LONG_SIDE = 4400;

export function svgFile(element: SVGSVGElement, canvas?: HTMLCanvasElement | null): Blob {
  const copy = element.cloneNode(true) as SVGSVGElement;
  copy.setAttribute("font-family", font.figure);
  if (canvas) {
    const image = document.createElementNS(element.namespaceURI, "image");
    image.setAttribute("width", String(canvas.clientWidth));
    image.setAttribute("height", String(canvas.clientHeight));
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
    copy.prepend(image);
  }
  // XML cannot hold control characters, even escaped, and a name may have one.
  const text = new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
  return new Blob([text], { type: "image/svg+xml" });
}

export async function pngFile(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = PNG_LONG_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
