// Digits and a power of ten, as the nearest double.

// Every one of these is exact.
const POWERS_OF_TEN = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
];
const EXACT_BELOW = 2 ** 53;
// Up to here, summing digits in a double errs by less than 2^31.
const MENDABLE_BELOW = 1e21;
const SPLITTER = 2 ** 27 + 1;

const upperHalf = (value: number): number => SPLITTER * value - (SPLITTER * value - value);

// What rounding takes from a x b (Dekker 1971).
function productError(a: number, b: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function longQuotient(digits: number, lowBits: number, power: number): number {
  const quotient = digits / power;
  const lost = (lowBits - (digits | 0)) | 0;
  const rest = (digits - quotient * power - productError(quotient, power) + lost) / power;
  // All but a near tie between two doubles round the same way with a little more or less.
  const value = quotient + rest * (1 + 1e-9);
  return value === quotient + rest * (1 - 1e-9) ? value : NaN;
}

/**
 * A whole number over 10^places, correctly rounded; NaN where that takes the engine's own parser. The number is given
 * twice: as summed in a double, which may have rounded, and by its exact lowest 32 bits.
 */
export function decimalValue(digits: number, lowBits: number, places: number): number {
  if (places < 0 || places >= POWERS_OF_TEN.length) return NaN;
  if (digits < EXACT_BELOW) return digits / POWERS_OF_TEN[places];
  return digits < MENDABLE_BELOW ? longQuotient(digits, lowBits, POWERS_OF_TEN[places]) : NaN;
}
