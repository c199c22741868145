import { type ComponentProps, render } from "preact";
import { svgFile } from "~/charts/Figure";
import { NetworkFigure } from "./NetworkFigure";

type Subject = ComponentProps<typeof NetworkFigure>;

/** A full page width at 600 dots an inch. */
const PNG_LONG_SIDE = 4400;

export function svgPicture(subject: Subject): Blob {
  const holder = document.createElement("div");
  render(<NetworkFigure {...subject} />, holder);
  return svgFile(holder.firstElementChild as SVGSVGElement);
}

export async function pngPicture(subject: Subject): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgPicture(subject));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = PNG_LONG_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
