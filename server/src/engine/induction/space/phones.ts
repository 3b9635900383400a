/** Forms in the codes of one inventory, which are quick to compare and to cut. */

/** Segments as a string: each is the character whose code is its place in the inventory. */
export type Phones = string;

/** A prefix, a stem and a suffix. */
export type Parts = readonly [Phones, Phones, Phones];
export const STEM = 1;

/** For each syllable after the first: the places where it may begin, the earliest first. */
export type Starts = readonly (readonly number[])[];

/** No segment: what a deleted one becomes, and what an inserted one comes from. */
export const NO_SEGMENT = -1;

/** One step of the correspondence between an input and its output. */
export type CodedLink = readonly [from: number, to: number];

export const isUnfaithful = ([from, to]: CodedLink): boolean => from !== to;

export const codesOf = (phones: Phones): number[] => Array.from(phones, (phone) => phone.charCodeAt(0));

export const phonesOf = (codes: readonly number[]): Phones =>
  String.fromCharCode(...codes.filter((code) => code !== NO_SEGMENT));
