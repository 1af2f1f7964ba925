import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { At, CommentView, RubricView, WorkLine } from '../../marking/shapes.js';
import { go, useInSight, useKeys } from '../state.js';
import { useWarning } from '../turns.js';
import { Comment } from './comment.js';
import { CommentBox, type Draft } from './comment-box.js';
import { CommentedCode } from './commented-code.js';
import { placeOf, useMarking } from './context.js';
import { Results } from './results.js';
import { Rubric } from './rubric.js';

interface Props {
  line: WorkLine;
  /** The one on which keys act. */
  step: RubricView;
  children: ComponentChildren;
}

interface Made {
  of: RubricView;
  comment: CommentView;
}

/** One student's code, beside the rubric and the automatic results. */
export function Work({ line: { id, name, alias, share }, step, children }: Props): JSX.Element {
  const { view, desk } = useMarking();
  const { view: work, problem } = desk.works.get(id);
  // A comment that is left unfinished waits with its student.
  const [drafts, setDrafts] = useState(new Map<string, Draft | undefined>());
  const draft = drafts.get(id);
  const setDraft = (next?: Draft): void => setDrafts((old) => new Map(old).set(id, next));
  useWarning([...drafts.values()].some((other) => other?.text.trim()));

  // Line 0 is none, where a comment is about the whole work.
  const [pointed, point] = useState({ id, cursor: { file: 0, line: 0 } });
  const cursor = draft?.cursor ?? (pointed.id === id ? pointed.cursor : { file: 0, line: 0 });
  const start = { ...cursor, line: 0 };
  const at = cursor.line > 0 ? cursor : undefined;
  const moveTo = (to: At): void => {
    point({ id, cursor: to });
    if (draft) setDraft({ ...draft, cursor: to });
  };

  const made = desk.steps.flatMap((of) => (desk.markOf(id, of.id)?.comments ?? []).map((comment) => ({ of, comment })));
  const here = made.filter(({ comment }) => comment.at?.file === at?.file && comment.at?.line === at?.line);
  const change = ({ of, comment }: Made): void => {
    const to = comment.at ?? (comment.lostFrom === undefined ? start : cursor);
    setDraft({ step: of.id, text: comment.text, replaces: comment, ...draft, cursor: draft?.cursor ?? to });
  };
  const write = (to = cursor): void => {
    moveTo(to);
    setDraft({ step: step.id, text: '', ...draft, cursor: to });
  };
  const save = ({ step: of, text, ...rest }: Draft): void => {
    // Words on a line join the item that is there with none.
    const replaces = rest.replaces ?? here.findLast((one) => one.of.id === of && !one.comment.text)?.comment;
    const add = text.trim() || replaces?.item ? [{ text: text.trim(), item: replaces?.item, at }] : [];
    if (text.trim() || rest.replaces) desk.edit(id, of, { add, remove: replaces && [replaces] });
    setDraft();
  };
  const last = here.at(-1);
  useKeys({ c: () => write(), e: last && (() => change(last)), Escape: () => (draft ? write() : moveTo(start)) });

  const notes = made.map(({ of, comment }, index) => ({
    at: comment.at,
    note: (
      <Comment
        key={index}
        comment={comment}
        item={of.items.find((item) => item.id === comment.item)}
        step={desk.steps.length > 1 ? of.title : undefined}
        onChange={() => change({ of, comment })}
        onRemove={() => desk.edit(id, of.id, { remove: [comment] })}
      />
    ),
  }));
  const rubrics = useInSight<HTMLDivElement>('[aria-current]', JSON.stringify([id, step.id, !work]));
  const about = [name !== id && name && id, alias, share && share !== view.marker && `${share}’s share`];
  return (
    <article class="marking">
      <div class="heading">
        <h2>
          {name || id} <small>{about.filter(Boolean).join(' · ')}</small>
        </h2>
        <div class="strip">{children}</div>
      </div>
      {problem && <p class="problem">{problem}</p>}
      <div class="panes">
        <CommentedCode
          key={id}
          files={work?.files}
          cursor={cursor}
          notes={notes}
          onMove={moveTo}
          onComment={write}
          isWriting={draft !== undefined}
        >
          {draft && <CommentBox draft={draft} onInput={setDraft} onSave={save} onCancel={() => setDraft()} />}
        </CommentedCode>
        <div class="side">
          <div class="rubrics scrolls" ref={rubrics}>
            {desk.steps.map((other, index) => (
              <Rubric
                key={other.id}
                student={id}
                step={other}
                details={work?.steps[index]}
                at={at}
                isCurrent={other === step}
                onChoose={() => go(placeOf(id, other.id), 'replaceState')}
                onMove={moveTo}
              />
            ))}
          </div>
          {work && <Results student={id} automatic={work.automatic} onMove={moveTo} />}
        </div>
      </div>
    </article>
  );
}
