/** Type-level assertions for types.test.ts. */

/** Compiles only if a `From` can be used as a `To`. */
export type Assignable<From extends To, To> = From;

/** Compiles only for `never`. The error quotes what it was given. */
export type None<Paths extends never> = Paths;

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Callable = (...args: never) => unknown;
type Member<T, Key> = T extends unknown ? (Key extends keyof T ? T[Key] : never) : never;
type Keys<T> = T extends unknown ? keyof T : never;
type Arguments<T> = T extends (...args: infer List) => unknown ? List : never;
type Result<T> = T extends (...args: never) => infer Value ? Awaited<Value> : never;

/**
 * The paths of the members of `Old` that `New` lacks, six levels deep. Assignability does not show
 * these where they are optional, though a program that names one no longer compiles.
 */
export type Lost<
  Old,
  New,
  Path extends string,
  Depth extends unknown[] = [],
> = Depth["length"] extends 6
  ? never
  : Same<Old, New> extends true
    ? never
    : LostInside<Old, New, Path, [...Depth, unknown]>;

type LostInside<Old, New, Path extends string, Depth extends unknown[]> = Old extends string
  ? never
  : Old extends Callable
    ? LostInCall<Old, New, Path, Depth>
    : Old extends readonly unknown[]
      ? Lost<Old[number], Member<Extract<New, readonly unknown[]>, number>, `${Path}[]`, Depth>
      : Old extends object
        ? LostMembers<Old, New, Path, Depth>
        : never;

type LostInCall<Old, New, Path extends string, Depth extends unknown[]> =
  | Lost<Result<Old>, Result<New>, `${Path}()`, Depth>
  | {
      [Index in keyof Arguments<Old> & `${number}`]: Lost<
        Arguments<Old>[Index],
        Member<Arguments<New>, Index>,
        `${Path}(argument ${Index})`,
        Depth
      >;
    }[keyof Arguments<Old> & `${number}`];

type LostMembers<Old, New, Path extends string, Depth extends unknown[]> = {
  [Key in keyof Old & string]: Key extends Keys<New>
    ? Lost<Old[Key], Member<New, Key>, `${Path}.${Key}`, Depth>
    : `${Path}.${Key}`;
}[keyof Old & string];
