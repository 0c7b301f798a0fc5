import type { Progress } from "../base/progress.js";
import { escapeControls } from "../base/text.js";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
/** A step that takes less time than this prints no final line. */
const NOTABLE_MS = 1000;
/** Where stderr is not a terminal, a line is printed this often instead of a bar. */
const LOG_MS = 10_000;

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s left`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min left` : `${(seconds / 3600).toFixed(1)} h left`;
}

/** Progress on stderr: a bar on a terminal, occasional lines elsewhere. */
export function terminalProgress(): Progress & { close(): void } {
  const { stderr } = process;
  let step = { label: "", startedAt: 0, startedWith: 0, shownAt: 0 };
  let barShown = false;
  const close = (): void => {
    if (barShown) stderr.write("\r\x1b[K");
    barShown = false;
  };
  return {
    close,
    notice(message) {
      close();
      stderr.write(`${escapeControls(message)}\n`);
    },
    advance(label, done, total, detail) {
      const now = Date.now();
      if (label !== step.label) step = { label, startedAt: now, startedWith: done, shownAt: now };
      if (done >= total) {
        step.label = "";
        if (now - step.startedAt < NOTABLE_MS) return close();
      }
      if (done < total && now - step.shownAt < (stderr.isTTY ? REDRAW_MS : LOG_MS)) return;
      step.shownAt = now;
      const rate = (done - step.startedWith) / ((now - step.startedAt) / 1000);
      const left = done < total && rate > 0 ? timeLeft((total - done) / rate) : undefined;
      const counts = [`${done}/${total}`, detail, left].filter(Boolean).join(", ");
      const name = escapeControls(label);
      close();
      if (stderr.isTTY && done < total) {
        const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
        stderr.write(`${name} ${bar} ${counts}`.slice(0, (stderr.columns || 80) - 1));
        barShown = true;
      } else {
        stderr.write(`${name}: ${counts}\n`);
      }
    },
  };
}
