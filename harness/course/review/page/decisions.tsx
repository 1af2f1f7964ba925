import type { JSX } from 'preact';
import { attemptsForm, policyForm, undoForm } from './forms.js';
import { linkTo, useReview } from './state.js';

export function Decisions(): JSX.Element {
  const { view, fits, propose } = useReview();
  const decisions = view.decisions.filter(({ student, text }) => fits(student, text)).toReversed();
  return (
    <article class="wide">
      <div class="strip">
        {[policyForm(view), attemptsForm(view)].map((form) => (
          <button key={form.title} type="button" onClick={() => propose(form)}>
            {form.title}…
          </button>
        ))}
        <small>All decisions are in adjustments.yaml, which you can also edit.</small>
      </div>
      <div class="pane scrolls">
        <table>
          <tbody>
            {decisions.map((decision, index) => (
              <tr key={`${decision.id} ${index}`}>
                <td>
                  {decision.student ? (
                    <a href={linkTo({ tab: 'students', student: decision.student })}>{decision.student}</a>
                  ) : (
                    'Everyone'
                  )}
                </td>
                <td>{decision.text}</td>
                <td>
                  <small>{decision.at && new Date(decision.at).toLocaleString()}</small>
                </td>
                <td>
                  <button type="button" onClick={() => propose(undoForm(decision))}>
                    Undo…
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {decisions.length === 0 && <p class="empty">There is no decision to show.</p>}
      </div>
    </article>
  );
}
