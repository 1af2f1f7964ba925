/** First words that make a function's name an action or a question. The check is advice, as no list is whole. */
export const verbs = new Set(
  `accept add adjust advance announce append apply are ask assemble assign begin build calc calculate call can change
  check choose clean clear close collect combine compare complete compute confirm construct contains continue convert
  copy count create decide decode decrease decrement define delete describe detect determine display do does draw drop
  echo encode end ensure enter evaluate execute exit extract fetch fill filter find finish fix format gather generate
  get give go greet guess handle has have hide identify increase increment init initialise initialize input insert is
  join keep launch list load locate log look loop lose lower make manage map mark mask match merge move needs normalise
  normalize note notify open output parse perform pick place play populate prepare present print process prompt put
  query quit read receive record refresh register reload remove render repeat replace replay report request reset
  resolve restart restore retrieve return reveal reverse roll run sanitize save say scan score search select send set
  setup should show shuffle skip solve sort split start stop store strip sum swap take tell test toggle track transform
  translate trim try turn uncover update use validate verify wait wants warn was welcome win wrap write`.split(/\s+/),
);
