// A pose is a list of layers, back to front. A layer is [part, x, y], with 'flip' to mirror the part.

export const frameSize = { width: 48, height: 40 };

export const moved = (layers, dx, dy) => layers.map(([part, x, y, flip]) => [part, x + dx, y + dy, flip]);

/** A layer mirrored to the owl's other side. Wings and tufts are drawn once, as the left one. */
const opposite = (part, x, y, width) => [part, frameSize.width - x - width, y, 'flip'];

export const left = {
  down: [['wing', 11, 28]],
  out: [['wing-out', 6, 25]],
  up: [['wing-up', 4, 19]],
  wide: [['wing-wide', 3, 24]],
  bent: [['wing-bent', 12, 26]],
};

export const right = {
  down: [opposite('wing', 11, 28, 5)],
  out: [opposite('wing-out', 6, 25, 10)],
  up: [opposite('wing-up', 4, 19, 10)],
  wide: [opposite('wing-wide', 3, 24, 11)],
  bent: [opposite('wing-bent', 12, 26, 8)],
};

export const lantern = (x, y, flicker = false) => [
  ['glow', x - 3, y + 1],
  ['lantern', x, y],
  ...(flicker ? [['lantern-flicker', x + 1, y + 5]] : []),
];

export const heldLantern = (swing = 0, flicker = false) => [
  ...lantern(37 + swing, 26, flicker),
  ...moved(right.out, 0, -1),
];

export const feet = {
  planted: [
    ['foot', 17, 37],
    ['foot', 26, 37],
  ],
  leftUp: [
    ['foot', 15, 35],
    ['foot', 25, 37],
  ],
  rightUp: [
    ['foot', 19, 37],
    ['foot', 29, 35],
  ],
};

const tufts = {
  up: [['tuft', 11, 7], opposite('tuft', 11, 7, 8)],
  twitch: [['tuft-droop', 9, 12], opposite('tuft', 11, 7, 8)],
  down: [['tuft-droop', 9, 12], opposite('tuft-droop', 9, 12, 7)],
};

// Painted over the head's outline, so that an upright tuft grows out of it.
const [leftRoot, rightRoot] = [['tuft-root', 13, 10], opposite('tuft-root', 13, 10, 4)];
const roots = { up: [leftRoot, rightRoot], twitch: [rightRoot], down: [] };

const scarves = {
  hanging: [
    ['scarf', 13, 24],
    ['scarf-end', 17, 28],
  ],
  flying: [
    ['scarf-flying', 5, 23],
    ['scarf', 13, 24],
  ],
  falling: [
    ['scarf-falling', 5, 25],
    ['scarf', 13, 24],
  ],
  off: [],
};

// These slant, so the right eye mirrors the left. The rest keep their highlight on the side of the light.
const slantedEyes = new Set(['eye-keen', 'eye-sad', 'eye-squeezed']);

/** `turn` slides the face round the head, `gaze` the eyes within the face, and `nod` sinks the head into the scarf. */
export function owl({
  eye = 'eye',
  otherEye = eye,
  beak = 'beak',
  cheeks = 'blush',
  ears = 'up',
  hat = [['cap', 17, 7]],
  scarf = 'hanging',
  stance = feet.planted,
  wings = [...left.down, ...right.down],
  inFront = [],
  turn = 0,
  gaze = [0, 0],
  nod = 0,
}) {
  const eyes = [
    [eye, 15, 16],
    [otherEye, 27, 16, slantedEyes.has(otherEye) ? 'flip' : undefined],
  ];
  const face = [['face', 14, 14], [cheeks, 15, 22], [cheeks, 30, 22], ...moved(eyes, ...gaze)];
  const head = [...tufts[ears], ['head', 12, 10], ...roots[ears], ...moved(face, turn, 0), ...hat];
  return [
    ['body', 14, 26],
    ...stance,
    ...wings,
    ...moved(head, 0, nod),
    ...scarves[scarf],
    [beak, 22 + turn, 20 + nod],
    ...inFront,
  ];
}

export const lanternDown = lantern(38, 28);

/** Four steps, facing right; the player mirrors them. */
export const stride = (draw) =>
  [feet.leftUp, feet.planted, feet.rightUp, feet.planted].map((stance, step) => [
    250,
    draw({ stance, turn: 2, nod: step % 2, scarf: step % 2 ? 'falling' : 'flying' }, step),
  ]);
