// Passes an iterable on as it is, except that it cannot be closed.
(refuse) => (iterable) => {
  const openAsync = iterable[Symbol.asyncIterator];
  const iterator = Reflect.apply(openAsync ?? iterable[Symbol.iterator], iterable, []);
  const forward = (method) => (method == null ? undefined : (...args) => Reflect.apply(method, iterator, args));
  const watched = {
    next: forward(iterator.next),
    get throw() {
      return forward(iterator.throw) ?? refuse();
    },
    get return() {
      return refuse();
    },
  };
  return { [openAsync == null ? Symbol.iterator : Symbol.asyncIterator]: () => watched };
};
