import { heldLantern, lanternDown, left, moved, owl, right, stride } from './poses.mjs';

const onWatch = (options = {}) => owl({ wings: [...left.down, ...heldLantern()], ...options });

const sipping = (y, eye) => [
  ...lanternDown,
  ...owl({ eye, wings: right.down, inFront: [['mug', 22, y], ...moved(left.bent, 1, y - 25)] }),
];

export const gestures = {
  idle: [[4000, onWatch()]],
  blink: [[180, onWatch({ eye: 'eye-shut' })]],
  'look-around': [
    [900, onWatch({ turn: -2 })],
    [900, onWatch({ turn: 2, ears: 'twitch' })],
  ],
  sip: [
    [600, sipping(28, 'eye')],
    [1100, sipping(22, 'eye-shut')],
    [900, sipping(28, 'eye-happy')],
  ],
  moth: [
    [600, [...onWatch({ eye: 'eye-up', turn: 2 }), ['moth', 41, 12]]],
    [600, [...onWatch({ turn: 2, gaze: [0, 1] }), ['moth-folded', 42, 19]]],
    [900, [...onWatch({ eye: 'eye-up', gaze: [0, -1] }), ['moth', 22, 3]]],
    [700, [...onWatch({ eye: 'eye-happy', turn: -1 }), ['moth-folded', 5, 4]]],
  ],
  walk: stride((gait, step) => owl({ ...gait, wings: [...left.down, ...heldLantern([1, 0, -1, 0][step], step % 2)] })),
  greet: [
    [250, moved(owl({ eye: 'eye-wide', hat: [['cap', 17, 3]], wings: [...left.wide, ...heldLantern()] }), 0, -2)],
    [
      450,
      [
        ...owl({
          eye: 'eye-happy',
          beak: 'beak-open',
          hat: [],
          wings: [...left.up, ...heldLantern()],
          inFront: [['cap', 1, 13]],
        }),
        ['heart', 38, 7],
      ],
    ],
    [600, [...onWatch({ eye: 'eye', otherEye: 'eye-happy' }), ['heart', 39, 3]]],
  ],
};
