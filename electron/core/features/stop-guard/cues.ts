const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'im');

/** Asks for a go-ahead that it does not need. */
export const asksToGoOn = anyOf(
  /\b(shall|should|may|can) I (now )?(continue|proceed|go on|go ahead|keep going|carry on|move on|start on)\b/,
  /\b(want|like) me to (continue|proceed|go on|go ahead|keep going|carry on|move on|finish)\b/,
  /\b(say|reply|type) ["“']?(continue|go)\b/,
  /(続け|進め|続行し)(ますか|ましょうか|ても(よろしい|いい|良い))/,
  /(要|需要|是否)我?(继续|接着)|继续吗/,
);

/** Names work that is still to do. */
export const leavesWork = anyOf(
  /^[\s#*>-]*(next steps?|remaining( work| tasks| steps| items)?|still to do|left to do|what'?s left)[\s*]*(:|$)/,
  /\b(next|now),? I('ll| will| am going to|'m going to)\b/,
  /\bI('ll| will) (now|next)\b|\bthe next step (is|would be)\b/,
  /\bstill (needs?|have|has) to\b|\bremains? to be (done|written|implemented|fixed)\b/,
  /\b(not yet|haven't yet|yet to be) (implemented|written|finished|done|fixed)\b/,
  /次のステップ|残りの(作業|タスク)|残作業|未実装|次[はに].{0,40}(します|進みます)/,
  /下一步|接下来我|剩余(的)?(工作|任务)|尚未(完成|实现)|还需要/,
);

/** Mentions a loose end, or offers more. */
export const hintsAtWork = anyOf(
  /\b(haven't|have not|didn't|did not) (run|test|tested|verify|verified)\b|\b(untested|for now|placeholder|stubbed|follow-up)\b/,
  /\byou('ll| will)? (need|should|may want|might want) to\b|\bif you('d| would)? (like|want),? I can\b/,
  /未確認|未検証|とりあえず|必要であれば|実行してください/,
  /未(测试|验证)|暂时|如果需要|请运行/,
);

export const claimsDone = anyOf(
  /\b(all|everything)( \w+){0,2} (done|complete|completed|finished|implemented)\b|^[\s#*]*(done|finished)\b/,
  /\b(task|work|implementation|feature|fix) is (now )?(done|complete|finished)\b/,
  /(すべて|全て).{0,12}完了|作業は完了/,
  /(全部|均|都)已?完成|任务已?完成/,
);

/** Waits for the user, or for time to pass. */
export const waits = anyOf(
  /\bI(('m| am) (blocked|stuck)| (can't|cannot) (continue|proceed))\b|\bblocked (on|by)\b/,
  /\b(need|needs|waiting for|waiting on|awaiting|requires?) (your|you to|the user)\b/,
  /\bplease (provide|confirm|choose|tell me|decide|approve)\b|\blet me know (which|what|how)\b/,
  /\bcheck (back|again)\b|\bI('ll| will) (wait|check\b.{0,60}\b(later|in \d+|once|when))/,
  /教えてください|ご(確認|判断|指示)(ください|を|が)|(後で|後ほど|分後に).{0,20}確認|お?待ち(して|ます)/,
  /请(提供|确认|选择|告诉)|需要[你您]|(稍后|分钟后).{0,20}(检查|查看)|等待[你您]/,
);

export const question = /[?？][\s*_)）」"”]*$|(ますか|ですか|でしょうか)。?\s*$/;
export const offersChoice = /\bor\b|それとも|还是/i;
