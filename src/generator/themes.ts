/** What a function is about: things that each have an amount. */
export interface Theme {
  thing: string;
  things: string;
  amount: string;
  amounts: string;
  /** Said of a thing with a large amount, and of one with a small amount. */
  high: string;
  low: string;
}

export const THEMES: readonly Theme[] = `
  parcel parcels weight weights heavy light
  item items price prices costly cheap
  room rooms temperature temperatures hot cold
  task tasks duration durations slow quick
  file files size sizes large small
  trip trips distance distances distant nearby
  player players score scores strong weak
  tank tanks volume volumes full empty
  server servers load loads busy idle
  request requests latency latencies slow fast
  tree trees height heights tall short
  well wells depth depths deep shallow
  car cars speed speeds fast slow
  cell cells voltage voltages charged drained
  pixel pixels brightness intensities bright dark
  worker workers wage wages senior junior
  patient patients age ages old young
  student students grade grades passing failing
  valve valves pressure pressures strained slack
  account accounts deposit deposits rich poor
  plank planks width widths wide narrow
  field fields yield yields fertile barren
  flight flights delay delays late punctual
  invoice invoices amount amounts large small
  shelf shelves stock stocks full sparse
  sample samples amplitude amplitudes loud quiet
  storm storms rainfall rainfalls wet dry
  job jobs priority priorities urgent minor
  peak peaks altitude altitudes high low
  motor motors torque torques strong weak
  meal meals energy energies rich lean
  bid bids offer offers generous modest
  town towns population populations crowded sparse
  signal signals strength strengths strong faint
  product products rating ratings popular poor
  beam beams stress stresses strained relaxed
  plot plots area areas large small
  ticket tickets fare fares costly cheap
  meter meters usage usages heavy light
  pill pills dose doses strong mild
  note notes pitch pitches high low
  pipe pipes flow flows fast slow
  enemy enemies damage damages deadly harmless
  sensor sensors reading readings high low
  loan loans payment payments large small
  crate crates mass masses heavy light
  route routes cost costs costly cheap
  batch batches output outputs large small`
  .trim()
  .split("\n")
  .map((line) => {
    const [thing = "", things = "", amount = "", amounts = "", high = "", low = ""] = line.trim().split(" ");
    return { thing, things, amount, amounts, high, low };
  });

export const TEXTS = "label line message path title word name token password address comment header".split(" ");
export const NUMERALS = "serial code pin barcode account_number order_id zip_code ticket_number".split(" ");
export const BIT_SETS = "flags permissions options status features switches".split(" ");
export const PERIODS = "day week month year hour round turn lap stage cycle".split(" ");
export const CATEGORIES = "tier zone mode kind category plan".split(" ");
