/** By what cut the work short. */
export const carryOnAfter = {
  recovery:
    'Sentinel here: your process ended in mid-turn and has been resumed. Check what your last step really did, then carry on.',
  restart:
    'Sentinel here: I restarted your process to change its sandbox or model, ' +
    'so the calls that you had just asked for did not run. Repeat them, and carry on.',
  limit:
    'Sentinel here: your last request failed, and it is time to try again. Carry on where you stopped, beginning with any message that you have not answered.',
  budget: 'Sentinel here: the budget allows more work now. Carry on where you stopped.',
  cascade:
    'Sentinel here: the notes are saved, and this conversation goes on with another model. Carry on with the work.',
  handoff: 'Sentinel here: the handoff is off for now. Carry on with the work.',
};
