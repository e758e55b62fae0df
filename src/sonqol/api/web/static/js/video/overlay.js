// Draws tracked hands and arms on a canvas that lies over the picture.

const HEIGHT = 720;
const HAND_BONES = [
  [0, 1, 2, 3, 4], [0, 5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16], [0, 17, 18, 19, 20], [5, 9, 13, 17],
];
const ARM_BONES = [[4, 2, 0, 1, 3, 5]];
const COLOURS = { left: "#ffc857", right: "#4de8d5", arms: "#ffffff99", rim: "#00000066" };

/** `look` has `left`, `right` and `arms`: points from 0 to 1 across the picture, or null. */
export function drawLook(canvas, aspect, look) {
  // Setting the size also clears the canvas.
  canvas.height = HEIGHT;
  canvas.width = Math.round(HEIGHT * aspect);
  const pen = canvas.getContext("2d");
  pen.lineCap = pen.lineJoin = "round";

  function trace(points, bones, width, colour) {
    pen.beginPath();
    for (const bone of bones) {
      const path = bone.map((index) => [points[index][0] * canvas.width, points[index][1] * HEIGHT]);
      pen.moveTo(...path[0]);
      for (const point of path) pen.lineTo(...point);
    }
    Object.assign(pen, { lineWidth: width, strokeStyle: colour }).stroke();
  }

  if (look.arms) trace(look.arms, ARM_BONES, 4, COLOURS.arms);
  for (const side of ["left", "right"].filter((name) => look[name])) {
    trace(look[side], HAND_BONES, 7, COLOURS.rim);
    trace(look[side], HAND_BONES, 4, COLOURS[side]);
  }
}

/** The look at any moment of a clip, blended from the two that the tracker took around it. */
export function lookAt(landmarks, time) {
  const { times } = landmarks;
  const before = Math.max(0, times.findLastIndex((each) => each <= time));
  const after = Math.min(before + 1, times.length - 1);
  const share = after > before ? (time - times[before]) / (times[after] - times[before]) : 0;

  function blend({ [before]: from, [after]: to }) {
    if (!from || !to) return share < 0.5 ? from : to;
    return from.map((point, index) => point.map((value, axis) => value + share * (to[index][axis] - value)));
  }

  return { left: blend(landmarks.left), right: blend(landmarks.right), arms: blend(landmarks.arms) };
}
