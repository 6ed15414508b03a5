// A reason that is not an error reaches uncaughtException wrapped in one with the code ERR_UNHANDLED_REJECTION.
// rules: errors.rejection-default
process.on('uncaughtException', (error) => console.log(error instanceof Error, error.code));
Promise.reject(42);
