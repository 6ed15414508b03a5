// Fifty milliseconds by Date.now() can be forty-nine of loop time.
setTimeout(() => console.log('timer'), 50);
for (const end = Date.now() + 50; Date.now() < end; );
setImmediate(() => console.log('immediate'));
