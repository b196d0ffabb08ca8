/** @returns {<Result>(work: () => Promise<Result>) => Promise<Result>} Runs work after all earlier work. */
export function makeQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
