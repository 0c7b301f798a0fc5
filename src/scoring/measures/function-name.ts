import { thingMeasure } from "../thing-measure.js";

/** The function's own name. `func0` is what public test sets call every function, so it is nobody's choice. */
export const functionName = thingMeasure(
  ({ target }) => (/^func\d+$/.test(target) ? [] : [{ kind: "function", name: target }]),
  ({ target }) => [target.name],
);
