CREATE TABLE `past_addresses` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source_id` text NOT NULL,
	`provider` text NOT NULL,
	`kind` text NOT NULL,
	`location` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `draft_checks` (
	`subscription_id` text PRIMARY KEY NOT NULL,
	`cleared` text NOT NULL,
	FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `findings` (
	`subscription_id` text NOT NULL,
	`spec_id` text NOT NULL,
	`change_id` text NOT NULL,
	`provider` text NOT NULL,
	`position` integer NOT NULL,
	`summary` text NOT NULL,
	`severity` text NOT NULL,
	`retired` text,
	`verdict` text NOT NULL,
	`sites` integer NOT NULL,
	`due` text,
	`exposure` text NOT NULL,
	`snoozed` integer NOT NULL,
	`places` text NOT NULL,
	`owners` text NOT NULL,
	`urgency` text NOT NULL,
	`raised_at` integer NOT NULL,
	PRIMARY KEY(`subscription_id`, `spec_id`, `change_id`),
	FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `findings_by_spec` ON `findings` (`spec_id`);--> statement-breakpoint
CREATE INDEX `findings_by_provider` ON `findings` (`provider`,`raised_at`);