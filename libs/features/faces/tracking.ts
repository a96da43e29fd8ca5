import { dot, overlapOf } from '#inference/models';
import { joinSpans, type Span } from './appearance.js';
import type { NewFace } from './face.repository.js';
import { leastLinkage, likelySamePerson } from './matching.js';

/** What was found in one key frame of a video. */
export interface FrameFaces {
  time: number;
  /** The part of the video that the frame stands for. */
  span: Span;
  isPoster: boolean;
  faces: NewFace[];
}

/** One face in one frame. */
interface View {
  face: NewFace;
  vector: Float32Array;
  frame: FrameFaces;
  frameNumber: number;
}

/** The views of one person. */
interface Track {
  best: View;
  byFrameNumber: Map<number, View>;
  /** Of the views' vectors. */
  sum: Float32Array;
}

/** The frames of a long video are far apart. A span begins no earlier than this before its first, so that it leads to the person. */
const maxLeadSeconds = 2;
/** Of a frame's width. A face that is wider than this is no easier to recognize. */
const ampleWidth = 0.15;

/** A large face, seen from the front. */
function clarityOf({ face: { box, yaw, score } }: View): number {
  const facing = Math.cos((Math.min(80, Math.abs(yaw)) * Math.PI) / 180);
  return Math.min(box.width, ampleWidth) * facing * score;
}

/** The mean cosine to the track's views, if that makes the view one of them. */
function likenessOf(view: View, { byFrameNumber, sum }: Track): number | undefined {
  if (byFrameNumber.has(view.frameNumber)) return undefined;
  const likeness = dot(view.vector, sum) / byFrameNumber.size;
  const neighbours = [-1, 1].flatMap((step) => byFrameNumber.get(view.frameNumber + step) ?? []);
  // A head that turns is less like itself, but stays where it was.
  const staysInPlace = neighbours.some(({ face }) => overlapOf(face.box, view.face.box) > 0.5);
  return likeness >= (staysInPlace ? likelySamePerson : leastLinkage.unnamed) ? likeness : undefined;
}

function likeliestTrack(view: View, tracks: Track[]): Track | undefined {
  const candidates = tracks.flatMap((track) => {
    const likeness = likenessOf(view, track);
    return likeness === undefined ? [] : { track, likeness };
  });
  return candidates.sort((a, b) => b.likeness - a.likeness)[0]?.track;
}

function spanOf({ frame: { time, span }, frameNumber }: View, { byFrameNumber }: Track): Span {
  if (byFrameNumber.has(frameNumber - 1)) return span;
  const lead = Math.round(100 * (time - maxLeadSeconds)) / 100;
  return { start: Math.max(span.start, lead), end: span.end };
}

function faceOf(track: Track): NewFace {
  const views = [...track.byFrameNumber.values()];
  const spans = joinSpans(views.map((view) => spanOf(view, track)));
  const posterBox = views.find(({ frame }) => frame.isPoster)?.face.box;
  return { ...track.best.face, appearance: { time: track.best.frame.time, spans, posterBox } };
}

/**
 * One face for each person in a video's frames, which are given in order. Those who are seen most come first. A face
 * with no vector is left out, since nothing tells whether it is someone who has been counted already.
 */
export function trackFaces(frames: FrameFaces[]): NewFace[] {
  const views = frames.flatMap((frame, frameNumber) =>
    frame.faces.flatMap((face) => (face.vector ? { face, vector: face.vector, frame, frameNumber } : [])),
  );
  const tracks: Track[] = [];
  // The clearest go first, so that a track begins with its best view, and poor views are judged against good ones.
  for (const view of views.sort((a, b) => clarityOf(b) - clarityOf(a))) {
    const track = likeliestTrack(view, tracks);
    if (track) {
      track.byFrameNumber.set(view.frameNumber, view);
      track.sum = track.sum.map((value, at) => value + (view.vector[at] ?? 0));
    } else tracks.push({ best: view, byFrameNumber: new Map([[view.frameNumber, view]]), sum: view.vector });
  }
  return tracks.sort((a, b) => b.byFrameNumber.size - a.byFrameNumber.size).map(faceOf);
}
