CREATE TABLE `mailings` (
	`id` text PRIMARY KEY NOT NULL,
	`message_id` text NOT NULL,
	`due_at` text NOT NULL,
	`recipients` integer NOT NULL,
	`webhook_ids` text NOT NULL
);
--> statement-breakpoint
DROP INDEX `findings_by_spec`;--> statement-breakpoint
CREATE INDEX `findings_by_urgency` ON `findings` (`urgency`);--> statement-breakpoint
CREATE INDEX `findings_by_age` ON `findings` (`raised_at`);--> statement-breakpoint
CREATE INDEX `findings_by_spec` ON `findings` (`spec_id`,`urgency`);--> statement-breakpoint
CREATE INDEX `revisions_by_date` ON `revisions` (`dated_on`,`position`);