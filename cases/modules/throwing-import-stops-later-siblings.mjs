// A static import that throws ends the process before later imports or the importer run.
// rules: module.errors, errors.fatal
import 'data:text/javascript,process.on("exit", (code) => console.log("exit " + code));';
import 'data:text/javascript,console.log("throwing"); throw new Error("boom");';
import 'data:text/javascript,console.log("sibling");';
console.log('main');
