import { lantern, lanternDown, left, moved, owl, right, stride } from './poses.mjs';

const pondering = (dots, options) => [
  ...lanternDown,
  ...owl({ eye: 'eye-up', turn: 1, gaze: [0, -1], wings: right.down, inFront: moved(left.bent, 1, -1), ...options }),
  ['thought', 34, 1],
  ['puff', 39, 12],
  ...[36, 39, 42].slice(0, dots).map((x) => ['dot', x + 1, 4]),
];

const reading = (glance, page = []) => [
  ...lanternDown,
  ...owl({ eye: 'eye-small', gaze: [glance, 1], nod: 1, wings: [] }),
  ['spectacles', 15, 17],
  ...page,
  ['book', 14, 27],
  ['wing-tip', 11, 30],
  ['wing-tip', 32, 30, 'flip'],
];

const typing = (leftY, rightY, nod, code) => [
  ...owl({
    eye: 'eye-keen',
    nod,
    wings: [
      ['wing-bent', 9, leftY, 'flip'],
      ['wing-bent', 31, rightY],
    ],
  }),
  ['laptop', 15, 30],
  code,
];

const watching = (tilt, sand) => [
  ['hourglass', 2, 30],
  ...(sand ? [[sand, 3, 32]] : []),
  ...owl({ eye: 'eye-squeezed', otherEye: 'eye', turn: 1, wings: [...left.down, ...moved(right.up, -2, 2 + tilt)] }),
  ['spyglass', 29, 15 + tilt],
];

const cheering = (lift, wings, confettiY) => [
  ['confetti', 2, confettiY],
  ...moved(
    owl({
      eye: 'eye-happy',
      beak: 'beak-open',
      hat: [['cap', 17, 7 - lift]],
      wings: [...left[wings], ...right[wings]],
    }),
    0,
    -lift,
  ),
  ['tick', 37, 2],
];

const weeping = (tearY, options) => [
  ['lantern', 39, 28],
  ['lantern-out', 40, 33],
  ['smoke', 41, 21, tearY % 2 ? 'flip' : undefined],
  ...owl({
    eye: 'eye-sad',
    ears: 'down',
    nod: 1,
    hat: [['cap', 16, 7]],
    wings: [...moved(left.down, 0, 2), ...moved(right.down, 0, 2)],
    ...options,
  }),
  ['tear', 16, tearY],
  ['tear', 31, tearY],
  ['cross', 38, 4],
];

const ringing = (high) => [
  ...owl({
    beak: high ? 'beak-open' : 'beak',
    wings: high
      ? [...left.up, ...right.up, ['bell', 38, 12]]
      : [...left.wide, ['bell', 38, 25, 'flip'], ...moved(right.out, 0, -2)],
  }),
  ...(high ? [['ring', 44, 6]] : []),
  ['alert', 1, high ? 2 : 3],
];

const sweltering = (beat, dropY) => [
  ['thermometer', 3, 26],
  ...(beat ? [['mercury', 5, 27]] : []),
  ...owl({
    eye: 'eye-half',
    beak: 'beak-panting',
    cheeks: 'flush',
    ears: 'down',
    scarf: 'off',
    hat: [],
    nod: 1 + beat,
    wings: [...left.down, ...right.out],
    inFront: [['fan', 37 - beat * 2, 16 + beat]],
  }),
  ...[17, 23, 29].map((x, index) => ['heat', x, 2 - (index % 2), beat ? 'flip' : undefined]),
  ['drop', 11, dropY],
  ['drop', 32, 24 - dropY + 2],
];

const tending = (fire, flip, reach, eye = 'eye') => [
  ['glow', 35, 25],
  ...moved(
    owl({
      eye,
      turn: 2,
      gaze: [0, 1],
      wings: left.down,
      inFront: [['poker', 38 + reach, 28 + reach], ...moved(right.out, -2, reach + 2)],
    }),
    -9,
    0,
  ),
  [fire, 38, fire === 'fire-high' ? 26 : 29, flip],
  ['logs', 35, 36],
  ['ember', flip ? 44 : 39, 22 - reach],
  ['ember', flip ? 40 : 43, 18 + reach],
];

const sleeping = (breath, snores) => [
  ...lantern(3, 28, true),
  ...moved(owl({ eye: 'eye-shut', ears: 'down', hat: [['nightcap', 14, 7]], nod: breath, stance: [] }), 0, 2),
  ...[
    ['z-small', 37, 8],
    ['z', 41, 1],
  ].slice(0, snores),
];

export const moods = {
  thinking: [
    [900, pondering(3)],
    [600, pondering(1, { ears: 'twitch' })],
    [600, pondering(2)],
  ],
  reading: [
    [700, reading(-1)],
    [700, reading(0)],
    [700, reading(1)],
    [300, reading(0, [['page', 24, 23]])],
    [300, reading(-1, [['page', 18, 23, 'flip']])],
  ],
  typing: [
    [300, typing(27, 31, 1, ['code-tag', 35, 2])],
    [300, typing(31, 27, 1, ['code-tag', 35, 0])],
    [300, typing(27, 31, 2, ['code-braces', 1, 5])],
    [300, typing(31, 27, 1, ['code-braces', 1, 3])],
  ],
  watching: [
    [900, watching(0)],
    [900, watching(1, 'sand-half')],
    [900, watching(0, 'sand-spent')],
  ],
  celebrating: [
    [250, cheering(3, 'up', 1)],
    [250, cheering(1, 'wide', 6)],
    [250, cheering(2, 'up', 12)],
    [250, cheering(0, 'wide', 19)],
  ],
  dismayed: [
    [700, weeping(24)],
    [500, weeping(27)],
    [700, weeping(30, { eye: 'eye-squeezed', beak: 'beak-open' })],
  ],
  'needs-you': [
    [300, ringing(true)],
    [300, ringing(false)],
    [300, ringing(true)],
    [1500, ringing(false)],
  ],
  hot: [
    [400, sweltering(0, 12)],
    [400, sweltering(1, 14)],
    [400, sweltering(0, 16)],
    [400, sweltering(1, 18)],
  ],
  tending: [
    [500, tending('fire-high', undefined, 0)],
    [500, tending('fire-low', 'flip', 0)],
    [500, tending('fire-low', undefined, 2)],
    [500, tending('fire-high', 'flip', 1, 'eye-happy')],
  ],
  asleep: [
    [2500, sleeping(2, 2)],
    [2500, sleeping(1, 0)],
    [2500, sleeping(2, 1)],
  ],
  carrying: stride((gait, step) => [
    ...owl({ ...gait, wings: left.down }),
    ...moved(
      [
        ['notes', 34, 20],
        ['wing-bent', 31, 29],
      ],
      0,
      step % 2,
    ),
    ['sheet', 6 - step, 6 + step * 3],
  ]),
};
