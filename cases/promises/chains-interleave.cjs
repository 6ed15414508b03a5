// Two chains advance one link each in turn.
// rules: promise.chain-hop
for (const name of ['a', 'b']) {
  Promise.resolve()
    .then(() => console.log(name + ' 1'))
    .then(() => console.log(name + ' 2'))
    .then(() => console.log(name + ' 3'));
}
