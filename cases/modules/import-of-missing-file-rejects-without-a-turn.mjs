// import() of a missing file returns normally and rejects before a waiting immediate.
// rules: entry.import-no-turn, module.dynamic-import
setImmediate(() => console.log('immediate'));
import('./no-such-module.mjs').catch(() => console.log('rejected'));
console.log('import returned');
