// One take from the camera.

// Cheapest to decode first. Safari records only MP4.
const TYPES = ["video/webm;codecs=vp8", "video/mp4", "video/webm"];

/** Starts at once. The function returned stops it, and resolves to the file. */
export function record(stream) {
  const mimeType = TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 2_500_000 });
  const chunks = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));
  recorder.start();
  const type = recorder.mimeType.split(";")[0];
  return async () => {
    recorder.stop();
    await stopped;
    return new File(chunks, `camera.${type.split("/")[1]}`, { type });
  };
}
