// A dynamically imported module that awaits for ever does not cause exit code 13 when nothing awaits the import.
// rules: entry.exit-13, module.dynamic-import
process.on('exit', (code) => console.log('exit ' + code));
import('data:text/javascript,console.log("waiting"); await new Promise(() => {});')
  .then(() => console.log('imported'));
