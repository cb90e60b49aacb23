// A radix sort on the upper half of each double (sign, exponent and 20 bits), which leaves little for a comparison sort.
const FEWEST_FOR_RADIX = 1000;
const LONGEST_INSERTION = 24;
const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;

// Flips the bits so that they count up as the numbers do.
const keyOf = (word: number): number => word ^ ((word >> 31) | 0x80000000);
const digitOf = (word: number, shift: number): number => (keyOf(word) >>> shift) & (DIGITS - 1);

function upperWords({ buffer, byteOffset, length }: Float64Array): Int32Array {
  const upper = new Int32Array(Float64Array.of(1).buffer)[0] === 0 ? 1 : 0;
  return new Int32Array(buffer, byteOffset, 2 * length).subarray(upper);
}

// For each of the three digits, where the values that have it will start.
function digitStarts(words: Int32Array): Int32Array[] {
  const starts = [0, 1, 2].map(() => new Int32Array(DIGITS + 1));
  const [low, middle, high] = starts;
  for (let i = 0; i < words.length; i += 2) {
    const word = words[i];
    low[digitOf(word, 0) + 1]++;
    middle[digitOf(word, DIGIT_BITS) + 1]++;
    high[digitOf(word, 2 * DIGIT_BITS) + 1]++;
  }
  for (const next of starts) for (let digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
  return starts;
}

function sortByDigit(from: Float64Array, to: Float64Array, shift: number, next: Int32Array): void {
  const words = upperWords(from);
  // Each digit is read a turn early, as some processors would make it wait for the write before it.
  let coming = digitOf(words[0], shift);
  const last = from.length - 1;
  for (let i = 0; i < last; i++) {
    const digit = coming;
    coming = digitOf(words[2 * i + 2], shift);
    to[next[digit]++] = from[i];
  }
  to[next[coming]] = from[last];
}

// Each value that is out of order is among those that share its upper half.
function finishRuns(values: Float64Array): void {
  const words = upperWords(values);
  for (let i = 1; i < values.length; i++) {
    const value = values[i];
    if (value >= values[i - 1]) continue;
    const word = words[2 * i];
    let place = i;
    for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
    if (i - place <= LONGEST_INSERTION) continue;
    while (place > 0 && words[2 * place - 2] === word) place--;
    while (i + 1 < values.length && words[2 * i + 2] === word) i++;
    values.subarray(place, i + 1).sort();
  }
}

/** The values, which must hold no NaN, in rising order. The array given is used up. */
export function sortNumbers(values: Float64Array): Float64Array {
  if (values.length < FEWEST_FOR_RADIX) return values.sort();
  const sorted = new Float64Array(values.length);
  const [low, middle, high] = digitStarts(upperWords(values));
  sortByDigit(values, sorted, 0, low);
  sortByDigit(sorted, values, DIGIT_BITS, middle);
  sortByDigit(values, sorted, 2 * DIGIT_BITS, high);
  finishRuns(sorted);
  return sorted;
}

/** The negative rows' scores and the positive rows', in no set order. */
export function partByClass(truth: Float64Array, scores: Float64Array): [Float64Array, Float64Array] {
  const parted = new Float64Array(scores.length);
  let negatives = 0;
  let last = scores.length - 1;
  // Each score is written at both ends, and only its own end moves on, so there is no branch to mispredict.
  for (let i = 0; i < scores.length; i++) {
    const label = truth[i] | 0;
    parted[negatives] = parted[last] = scores[i];
    negatives += 1 - label;
    last -= label;
  }
  return [parted.subarray(0, negatives), parted.subarray(negatives)];
}

/** The same, each in rising order. */
export function sortByClass(truth: Float64Array, scores: Float64Array): [Float64Array, Float64Array] {
  const [negatives, positives] = partByClass(truth, scores);
  return [sortNumbers(negatives), sortNumbers(positives)];
}
