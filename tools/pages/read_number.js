// Reads a number as people type it. It follows course/marking/typed.py, whose patterns it is given
// as `rules`. tests/browser/test_page_marking.py holds the two together.

// The value of + - * / and brackets, or NaN. A token is a number or one of those signs.
function calculate(tokens) {
  const take = (...signs) => signs.includes(tokens[0]) && tokens.shift();
  function factor() {
    if (take("-")) return -factor();
    if (take("+")) return factor();
    if (!take("(")) return typeof tokens[0] === "number" ? tokens.shift() : NaN;
    const inside = sum();
    return take(")") ? inside : NaN;
  }
  function product() {
    let value = factor();
    for (let sign; (sign = take("*", "/")); ) value *= sign === "*" ? factor() : 1 / (factor() || NaN);
    return value;
  }
  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-")); ) value += sign === "+" ? product() : -product();
    return value;
  }
  const value = sum();
  return tokens.length ? NaN : value;
}

// One side of an equals sign, as its value and its decimal places. The value may be NaN.
function readSide(text, isShare, rules) {
  if (!isShare && RegExp(`^(?:${rules.thousands})$`).test(text)) text = text.replaceAll(",", "");
  const hasPercent = text.includes("%");
  if (hasPercent && (!isShare || /\/[0-9., ]+%/.test(text))) return { value: NaN };
  const tokens = [...text.matchAll(RegExp(`${rules.number}|\\S`, "g"))].map(([token, digits, percent]) =>
    digits ? Number(digits.replace(",", ".")) / (percent ? 100 : 1) : token,
  );
  const value = calculate(tokens);
  const alone = text.match(RegExp(`^[+-]*${rules.number}$`));
  if (value < 0 && !alone) return { value: NaN }; // a range, such as 50-60
  let places = /[.,%]/.test(text) ? rules.mostPlaces : 0;
  if (alone) {
    const [, decimals = "", exponent = 0] = alone[1].match(/^\d*(?:[.,](\d*))?(?:e(.+))?$/);
    places = Math.max(0, decimals.length - exponent + (hasPercent ? 2 : 0));
  }
  const isBarePercentage = isShare && !hasPercent && value > 1.0001;
  return isBarePercentage ? { value: value / 100, places: places + (alone ? 2 : 0) } : { value, places };
}

// The one number that a text plainly means, as {value, places}, or null.
function readNumber(text, isShare, rules) {
  if (text.length > rules.mostCharacters || /\p{No}/u.test(text)) return null;
  text = text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
  for (const [written, read] of rules.spellings) text = text.replace(RegExp(written, "g"), read);
  const sides = text.split("=").map((side) => readSide(side.trim(), isShare, rules));
  // In "7/9 = 0.78" the most exact side is the answer, and the others must be roundings of it.
  const lastPlace = ({ places }) => (places ? 10 ** -places : 0);
  const best = sides.reduce((one, other) => (lastPlace(other) < lastPlace(one) ? other : one));
  const floatError = 1e-13 * Math.max(1, Math.abs(best.value));
  const isShortForBest = (side) => {
    const gap = best.value - side.value + floatError;
    return gap >= -lastPlace(side) / 2 && gap < Math.max(lastPlace(side), 2 * floatError);
  };
  return sides.every(isShortForBest) ? best : null;
}
