// Importing a module that threw rejects with the same error and does not run it again.
// rules: module.errors, module.dynamic-import
const url = 'data:text/javascript,console.log("body"); throw new Error("boom");';
const first = await import(url).catch((error) => error);
const second = await import(url).catch((error) => error);
console.log('same error ' + (first === second));
