// The metrics by the API's names: a heading, a meaning, and whether less is better.

export const METRICS = {
  remaining: { name: "Left", meaning: "Expected answers left", digits: 2, rising: true },
  reduction: { name: "Cut %", meaning: "Percent of answers ruled out", digits: 2 },
  largest: { name: "Largest", meaning: "Largest group", digits: 0, rising: true },
  entropy: { name: "Bits", meaning: "Entropy in bits", digits: 3 },
  groups: { name: "Groups", meaning: "Number of groups", digits: 0 },
  singletons: { name: "Singles", meaning: "Groups of one answer", digits: 0 },
  greens: { name: "Greens", meaning: "Mean green tiles", digits: 3 },
  yellows: { name: "Yellows", meaning: "Mean yellow tiles", digits: 3 },
  frequency: { name: "Frequency", meaning: "Letter-frequency score", digits: 0 },
  entropy2: {
    name: "Bits in two",
    meaning: "Entropy of two guesses (a search)",
    digits: 3,
    slow: true,
  },
  total: {
    name: "Total",
    meaning: "Optimal total (a search)",
    digits: 0,
    rising: true,
    slow: true,
  },
  depth: {
    name: "Depth",
    meaning: "Optimal worst case (a search)",
    digits: 0,
    rising: true,
    slow: true,
  },
};

export const METRIC_OPTIONS = Object.entries(METRICS).map(([key, { meaning }]) => [key, meaning]);
