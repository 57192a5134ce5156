import { getCountries, getCountryCallingCode, Metadata } from "libphonenumber-js/min";
import { expect, it } from "vitest";
import { getNationalLengths } from "../../../src/redaction/detectors/phone.ts";

it("reads the same national lengths from the metadata as libphonenumber-js does", () => {
  const plans = new Metadata();
  const expected = new Map();
  for (const country of getCountries()) {
    plans.selectNumberingPlan(country);
    const callingCode = getCountryCallingCode(country);
    expected.set(callingCode, [
      ...(expected.get(callingCode) ?? []),
      ...plans.numberingPlan.possibleLengths(),
    ]);
  }
  expect(getNationalLengths()).toEqual(expected);
});
