import type { Mood } from '@core/view';
import { clips } from '../../../../assets/companion/atlas.json';

export type Clip = keyof typeof clips;

/** What the companion is asked to show, and how many of its own pixels it may walk. */
export interface Scene {
  mood: Mood;
  span: number;
}

export interface Pose {
  mood: Mood;
  clip: Clip;
  frame: number;
  /** When this frame ends. */
  until: number;
  x: number;
  heading: 1 | -1;
  /** Times the clip plays again before another is chosen. */
  repeats: number;
  /** Gestures made since its mood changed or it was clicked. */
  gesturesMade: number;
  seed: number;
}

const stepLength = 3;
const longestWalkInStrides = 4;
const longestExtraRest = 5000;
/** It calms down: each rest is longer than the last, up to a limit. That keeps an idle companion nearly free. */
const calming = { step: 8000, limit: 24_000 };
/** Added after a mood's last frame, so that it does not loop like a metronome. */
const longestPause = 600;

/** Repeats are weights. */
const gestures: Clip[] = ['blink', 'blink', 'blink', 'look-around', 'look-around', 'sip', 'moth'];
const gesturesWithRoom: Clip[] = [...gestures, 'walk', 'walk'];

const travels = (clip: Clip) => clip === 'walk' || clip === 'carrying';
const isLastFrame = ({ clip, frame }: Pose) => frame === clips[clip].durations.length - 1;

// The Park–Miller generator, whose whole state fits in the pose.
const modulus = 2 ** 31 - 1;
function roll(pose: Pose, sides: number): [Pose, number] {
  const seed = (pose.seed * 48_271) % modulus;
  return [{ ...pose, seed }, seed % sides];
}

function longestHold(pose: Pose): number {
  if (pose.clip === 'idle') return longestExtraRest;
  return pose.clip === pose.mood && !travels(pose.clip) && isLastFrame(pose) ? longestPause : 0;
}

function show(pose: Pose, clip: Clip, frame: number, now: number): Pose {
  const next = { ...pose, clip, frame };
  const [rolled, hold] = roll(next, longestHold(next) + 1);
  const calm = clip === 'idle' ? Math.min(pose.gesturesMade * calming.step, calming.limit) : 0;
  return { ...rolled, until: now + (clips[clip].durations[frame] ?? 0) + hold + calm };
}

function takeStep(pose: Pose, span: number): Pose {
  if (!travels(pose.clip) || span < stepLength * 2) return pose;
  const ahead = pose.x + pose.heading * stepLength;
  const heading = ahead < 0 ? 1 : ahead > span ? -1 : pose.heading;
  return { ...pose, heading, x: pose.x + heading * stepLength };
}

function startGesture(pose: Pose, span: number, now: number): Pose {
  const choices = span < stepLength * 2 ? gestures : gesturesWithRoom;
  const [chosen, choice] = roll({ ...pose, gesturesMade: pose.gesturesMade + 1 }, choices.length);
  const clip = choices[choice] ?? 'blink';
  if (clip !== 'walk') return show(chosen, clip, 0, now);
  const [measured, repeats] = roll(chosen, longestWalkInStrides);
  // Mostly it keeps its heading, and so gets along the whole lane.
  const [aimed, whim] = roll(measured, 4);
  const heading = whim > 0 ? pose.heading : pose.heading === 1 ? -1 : 1;
  return show({ ...aimed, repeats, heading }, clip, 0, now);
}

function nextFrame(pose: Pose, span: number, now: number): Pose {
  if (!isLastFrame(pose)) return show(pose, pose.clip, pose.frame + 1, now);
  if (pose.repeats > 0) return show({ ...pose, repeats: pose.repeats - 1 }, pose.clip, 0, now);
  return pose.clip === 'idle' ? startGesture(pose, span, now) : show(pose, pose.mood, 0, now);
}

/** The first frame of the mood, where the companion stands. */
export const settle = (pose: Pose, mood: Mood, now: number): Pose =>
  show({ ...pose, mood, repeats: 0, gesturesMade: 0 }, mood, 0, now);

export function firstPose(mood: Mood, seed: number, now: number): Pose {
  const start = (Math.abs(Math.trunc(seed)) % (modulus - 1)) + 1;
  return settle(
    { mood, clip: mood, frame: 0, until: now, x: 0, heading: 1, repeats: 0, gesturesMade: 0, seed: start },
    mood,
    now,
  );
}

/** The pose at `now`. However late the call, it moves one frame: nothing is caught up after a sleep. */
export function advance(previous: Pose, { mood, span }: Scene, now: number): Pose {
  const pose = { ...previous, x: Math.min(previous.x, span) };
  // A click often changes the mood too, and its greeting should still be seen.
  if (mood !== pose.mood && pose.clip !== 'greet') return settle(pose, mood, now);
  return now < pose.until ? pose : takeStep(nextFrame({ ...pose, mood }, span, now), span);
}

export const greet = (pose: Pose, now: number): Pose => show({ ...pose, repeats: 0, gesturesMade: 0 }, 'greet', 0, now);

/** Moods with writing in them, such as Zs or a tick, never face left. */
export const isMirrored = ({ mood, heading }: Pose) => heading === -1 && (mood === 'idle' || mood === 'carrying');
