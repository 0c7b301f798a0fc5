import { castMask } from "../../c/casts.js";
import { codeTokens } from "../../c/tokens.js";
import { thingMeasure } from "../thing-measure.js";

const NUMBER_TYPE = /^(?:u?int(?:\d+|ptr|max)|s?size|ptrdiff|off|wchar)_t$/;

/** The structs that the function uses, against the named types in the reply's declarations and casts. */
export const structNames = thingMeasure(
  ({ variables }) => variables.filter(({ kind }) => kind === "struct"),
  ({ code, target }) => {
    const declared = [target.returnType, ...[...target.parameters, ...target.locals].map(({ type }) => type)];
    const tokens = codeTokens(code.slice(target.start, target.end));
    const inCast = castMask(tokens);
    const types = [
      ...codeTokens(declared.join(" ").replace(/\[[^\]]*\]/g, "")),
      ...tokens.filter((_, at) => inCast[at]),
    ];
    return types.flatMap(({ kind, text }) => (kind === "identifier" && !NUMBER_TYPE.test(text) ? text : []));
  },
);
