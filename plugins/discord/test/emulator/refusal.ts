/** An error answer of the API. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: number;
  readonly errors: object | undefined;

  constructor(status: number, code: number, message: string, errors?: object) {
    super(message);
    this.status = status;
    this.code = code;
    this.errors = errors;
  }
}

export function invalid(field: string, code: string): Refusal {
  const errors = { [field]: { _errors: [{ code, message: code }] } };
  return new Refusal(400, 50035, "Invalid Form Body", errors);
}

export function checkLength(field: string, value: unknown, min: number, max: number): string {
  if (typeof value === "string" && value.length >= min && value.length <= max) return value;
  throw invalid(field, "BASE_TYPE_BAD_LENGTH");
}
