// Stands for `Promise` in one `new` expression, or in one call of the static method `name`.
(constructor, name) =>
  name === undefined
    ? function (...args) {
        return Reflect.construct(constructor, args);
      }
    : { [name]: (...args) => Reflect.apply(constructor[name], constructor, args) };
