// Numbers and words as people read them.

export const whole = (number) => number.toLocaleString("en-US");
export const fixed = (number, digits = 2) => (number == null ? "–" : number.toFixed(digits));
export const plural = (count, noun, nouns = `${noun}s`) =>
  `${whole(count)} ${count === 1 ? noun : nouns}`;

export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 - 1e-9 && share > 0.999) return ">99.9%";
  return `${(100 * share).toFixed(1)}%`;
}

export function signed(number, digits = 2) {
  const size = Math.abs(number).toFixed(digits);
  return `${number < 0 && Number(size) ? "−" : "+"}${size}`;
}

export function clock(seconds) {
  const hundredths = Math.round(seconds * 100);
  const rest = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
  return `${Math.floor(hundredths / 6000)}:${rest}`;
}

export const day = (stamp) =>
  new Date(stamp).toLocaleDateString(undefined, { dateStyle: "medium" });

const graphemes = new Intl.Segmenter();

export const lettersOf = (word) => Array.from(graphemes.segment(word), (part) => part.segment);

let language;

/** Use a list's own case rules from now on: Turkish has two kinds of i. */
export function useLanguage(code) {
  language = code ?? "en";
}

export const lower = (text) => text.toLocaleLowerCase(language ?? "en");

/** Upper case, except where that would make another letter or two of them, as with ß. */
export function capitals(word) {
  const capital = (letter) => {
    const upper = letter.toLocaleUpperCase(language ?? "en");
    return lower(upper) === letter ? upper : letter;
  };
  return Array.from(word, capital).join("");
}
