CREATE TABLE "mailings" (
	"id" text PRIMARY KEY NOT NULL,
	"message_id" text NOT NULL,
	"due_at" text NOT NULL,
	"recipients" bigint NOT NULL,
	"webhook_ids" text NOT NULL
);
--> statement-breakpoint
DROP INDEX "findings_by_spec";--> statement-breakpoint
CREATE INDEX "revisions_by_date" ON "revisions" USING btree ("dated_on","position");--> statement-breakpoint
CREATE INDEX "findings_by_urgency" ON "findings" USING btree ("urgency");--> statement-breakpoint
CREATE INDEX "findings_by_age" ON "findings" USING btree ("raised_at");--> statement-breakpoint
CREATE INDEX "findings_by_spec" ON "findings" USING btree ("spec_id","urgency");