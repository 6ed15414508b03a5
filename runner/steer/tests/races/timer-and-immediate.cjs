setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
