import { codeTokens, isFreeName } from "../../c/tokens.js";
import { thingMeasure } from "../thing-measure.js";

/** The fields that the function uses, against the members that the reply's function uses, as in `strm->avail_in`. */
export const fieldNames = thingMeasure(
  ({ variables }) => variables.filter(({ kind }) => kind === "field"),
  ({ code, target }) =>
    codeTokens(code.slice(target.start, target.end)).flatMap(({ kind, text }, at, tokens) =>
      kind === "identifier" && !isFreeName(tokens, at) ? text : [],
    ),
);
