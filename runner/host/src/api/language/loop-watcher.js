// Follows one run of a loop, so as to close its iterator if the engine leaves it open.
() => {
  let iterator, finish;
  let isOpen = false;
  let unwraps = false;
  const watch = (key, open, iterable) => {
    iterator = Reflect.apply(open, iterable, []);
    const next = iterator['next'];
    isOpen = true;
    const watched = {
      next: () => Reflect.apply(next, iterator, []),
      get return() {
        isOpen = false;
        const method = iterator['return'];
        return method == null ? undefined : () => Reflect.apply(method, iterator, []);
      },
    };
    return { [key]: () => watched };
  };
  const open = (iterable) => watch(Symbol.iterator, iterable[Symbol.iterator], iterable);
  const callFinish = () => (finish == null ? {} : Reflect.apply(finish, iterator, []));
  // `in` throws the TypeError that a result which is no object calls for.
  const checked = (result) => ('done' in result, result);
  return {
    open,
    openAsync(iterable) {
      const method = iterable[Symbol.asyncIterator];
      unwraps = method == null;
      return unwraps ? open(iterable) : watch(Symbol.asyncIterator, method, iterable);
    },
    leave() {
      isOpen = false;
    },
    mustClose() {
      if (isOpen) finish = iterator['return'];
      return isOpen && (unwraps || finish != null);
    },
    close: () => (unwraps && finish != null ? (async () => (await checked(callFinish()).value, {}))() : callFinish()),
    checked,
  };
};
