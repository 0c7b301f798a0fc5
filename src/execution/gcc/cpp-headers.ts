import { withoutSpaces } from "../../base/text.js";
import { codeTokens } from "../../c/tokens.js";

/** The common names of each header of the C++ library. */
const HEADERS: Record<string, string> = {
  algorithm: `(stable_|partial_)?sort|is_(sorted|permutation)|reverse|rotate|unique|(find|count|copy|remove|replace)(_if)?
    |(min|max|minmax)(_element)?|(all|any|none)_of|(lower|upper)_bound|binary_search|(next|prev)_permutation|nth_element
    |transform|for_each|fill(_n)?|equal|merge|clamp|search|shuffle|(stable_)?partition|(make|push|pop|sort)_heap
    |set_(union|intersection|(symmetric_)?difference)`,
  any: "any|any_cast",
  array: "array",
  bitset: "bitset",
  cmath: "f?abs|sqrt|cbrt|pow|exp|log(2|10)?|floor|ceil|l?l?round|trunc|fmod|hypot|a?(sin|cos|tan)|atan2|is(nan|inf)",
  complex: "complex",
  deque: "deque",
  functional: "function|greater|less|plus|minus|multiplies|bind|hash",
  iomanip: "setw|setfill|setprecision",
  iostream: "c(in|out|err)|endl",
  iterator: "(back_)?inserter|distance|advance|[io]stream_iterator",
  limits: "numeric_limits",
  list: "list",
  map: "(multi)?map",
  memory: "(unique|shared|weak)_ptr|make_(unique|shared)",
  numeric: "accumulate|iota|gcd|lcm|partial_sum|inner_product|reduce|adjacent_difference",
  optional: "optional|nullopt",
  queue: "(priority_)?queue",
  regex: "regex(_\\w+)?|smatch|sregex_iterator",
  set: "(multi)?set",
  sstream: "[io]?stringstream",
  stack: "stack",
  stdexcept: "(runtime|logic|domain|length|range|overflow)_error|invalid_argument|out_of_range",
  string: "string|to_string|sto(i|u?ll?|f|l?d)|getline",
  string_view: "string_view",
  tuple: "tuple|make_tuple|tie",
  unordered_map: "unordered_(multi)?map",
  unordered_set: "unordered_(multi)?set",
  utility: "pair|make_pair|swap|move",
  variant: "variant",
  vector: "vector",
};

const FORMS = Object.entries(HEADERS).map(([header, names]) => ({
  header,
  form: new RegExp(`^(?:${withoutSpaces(names)})$`),
}));

export const isCppLibraryName = (name: string): boolean => FORMS.some(({ form }) => form.test(name));

/** The lines that `code` needs for its names from the C++ library, when it is compiled after `headers`. */
export function missingCppIncludes(code: string, headers: string): string {
  const names = [...new Set(codeTokens(code).map(({ text }) => text))];
  const present = `${headers}\n${code}`;
  const used = FORMS.filter(({ form }) => names.some((name) => form.test(name)));
  const lines = used.flatMap(({ header }) => (present.includes(`<${header}>`) ? [] : `#include <${header}>\n`));
  const lacksNamespace = used.length > 0 && !present.includes("using namespace std") && !names.includes("std");
  return lines.join("") + (lacksNamespace ? "using namespace std;\n" : "");
}
