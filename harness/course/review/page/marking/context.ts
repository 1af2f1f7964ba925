import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Flag, MarkingView, WorkLine } from '../../marking/shapes.js';
import type { Place } from '../state.js';
import type { Desk } from './desk.js';

export const MarkingContext = createContext<{ view: MarkingView; desk: Desk }>(undefined as never);
export const useMarking = (): { view: MarkingView; desk: Desk } => useContext(MarkingContext);

export const flagsOf = ({ steps }: WorkLine): Flag[] => [...new Set(steps.flatMap(({ flags }) => flags))];

export const placeOf = (student: string, step?: string): Place => ({ tab: 'marking', student, step });
