// The revisions that a finding can be about: those in force, and those that await review.
import { and, eq, or } from 'drizzle-orm';
import type { Tables } from '../../schema/tables/tables.ts';

export const awaitsReview = ({ revisions }: Tables) => and(eq(revisions.latest, true), eq(revisions.status, 'draft'));
export const isStanding = (tables: Tables) => or(eq(tables.revisions.inForce, true), awaitsReview(tables));
