/** Thrown by a check when what it can see neither confirms nor contradicts the study. */
export class Unknowable extends Error {}
