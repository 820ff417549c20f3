/** Sets the main process's clock ahead of the client's, and has the run look at it. */
export async function setClockAhead(sentinel, runId, ms) {
  await sentinel.app.evaluate((_electron, ahead) => (Date.now = () => new Date().getTime() + ahead), ms);
  await sentinel.value('notice.dismiss', { runId, noticeId: '' });
}
