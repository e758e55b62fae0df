// Keeps time and encodes pictures. Browsers slow a hidden tab's own timers to one a second, and
// during a call this tab is usually hidden; a worker keeps its pace.

const FRAME_MS = 100;
const LONG_SIDE = 640;
const QUALITY = 0.8;

setInterval(() => postMessage(null), FRAME_MS);

onmessage = async ({ data: { bitmap, time } }) => {
  const scale = Math.min(1, LONG_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.round(bitmap.width * scale), Math.round(bitmap.height * scale));
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  const stamp = new DataView(new ArrayBuffer(8));
  stamp.setFloat64(0, time);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY });
  postMessage(await new Blob([stamp, jpeg]).arrayBuffer());
};
