CREATE TABLE `sources` (
	`id` text PRIMARY KEY NOT NULL,
	`provider` text NOT NULL,
	`kind` text NOT NULL,
	`location` text NOT NULL,
	`options` text NOT NULL,
	`schedule` text NOT NULL,
	`since` text,
	`installed` text NOT NULL,
	`paused` integer NOT NULL,
	`created_at` text NOT NULL,
	`next_run_at` text NOT NULL,
	`last_success_at` text,
	`last_error` text,
	`last_error_at` text,
	`failures` integer NOT NULL,
	`news_days` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sources_identity` ON `sources` (`provider`,`kind`,`location`);--> statement-breakpoint
CREATE INDEX `sources_due` ON `sources` (`next_run_at`);--> statement-breakpoint
CREATE TABLE `baselines` (
	`source_id` text PRIMARY KEY NOT NULL,
	`state` text,
	`artifacts` text NOT NULL,
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `jobs` (
	`source_id` text PRIMARY KEY NOT NULL,
	`run_at` text NOT NULL,
	`queued_at` text NOT NULL,
	`tries` integer NOT NULL,
	`attempt_id` integer,
	`again` integer NOT NULL,
	`activity` text,
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `jobs_due` ON `jobs` (`run_at`);--> statement-breakpoint
CREATE TABLE `attempts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source_id` text NOT NULL,
	`started_at` text NOT NULL,
	`finished_at` text,
	`outcome` text NOT NULL,
	`error` text,
	`drafted` integer NOT NULL,
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `attempts_by_source` ON `attempts` (`source_id`,`id`);--> statement-breakpoint
CREATE TABLE `captures` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source_id` text NOT NULL,
	`sha256` text NOT NULL,
	`url` text NOT NULL,
	`captured_at` text NOT NULL,
	`etag` text,
	`last_modified` text
);
--> statement-breakpoint
CREATE INDEX `captures_by_artifact` ON `captures` (`sha256`);--> statement-breakpoint
CREATE INDEX `captures_by_source` ON `captures` (`source_id`,`id`);--> statement-breakpoint
CREATE TABLE `specs` (
	`id` text PRIMARY KEY NOT NULL,
	`provider` text NOT NULL,
	`source_id` text,
	`collected_digest` text,
	`release_id` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `specs_by_release` ON `specs` (`release_id`);--> statement-breakpoint
CREATE TABLE `revisions` (
	`position` integer PRIMARY KEY NOT NULL,
	`spec_id` text NOT NULL,
	`revision` integer NOT NULL,
	`provider` text NOT NULL,
	`status` text NOT NULL,
	`latest` integer NOT NULL,
	`in_force` integer NOT NULL,
	`rank` integer NOT NULL,
	`breaking` integer NOT NULL,
	`risky` integer NOT NULL,
	`info` integer NOT NULL,
	`headline` text NOT NULL,
	`dated_on` text NOT NULL,
	`last_sunset_on` text,
	`created_at` text NOT NULL,
	`head` text NOT NULL,
	FOREIGN KEY (`spec_id`) REFERENCES `specs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `revisions_by_spec` ON `revisions` (`spec_id`,`revision`);--> statement-breakpoint
CREATE INDEX `revisions_by_status` ON `revisions` (`status`,`position`);--> statement-breakpoint
CREATE INDEX `revisions_by_provider` ON `revisions` (`provider`,`status`,`position`);--> statement-breakpoint
CREATE TABLE `contents` (
	`position` integer PRIMARY KEY NOT NULL,
	`bytes` integer NOT NULL,
	`changes` text NOT NULL,
	`reach` text,
	FOREIGN KEY (`position`) REFERENCES `revisions`(`position`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `citations` (
	`sha256` text NOT NULL,
	`spec_id` text NOT NULL,
	`held` integer NOT NULL,
	PRIMARY KEY(`sha256`, `spec_id`),
	FOREIGN KEY (`spec_id`) REFERENCES `specs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `clues` (
	`provider` text NOT NULL,
	`clue` text NOT NULL,
	`spec_id` text NOT NULL,
	PRIMARY KEY(`provider`, `clue`, `spec_id`),
	FOREIGN KEY (`spec_id`) REFERENCES `specs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `events` (
	`position` integer PRIMARY KEY NOT NULL,
	`type` text NOT NULL,
	`provider` text NOT NULL,
	`spec_id` text NOT NULL,
	`content_position` integer NOT NULL,
	`draft_rank` integer NOT NULL,
	`verified_rank` integer NOT NULL,
	`at` text NOT NULL,
	`reason` text,
	`head` text NOT NULL,
	FOREIGN KEY (`spec_id`) REFERENCES `specs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `events_by_provider` ON `events` (`provider`,`position`,`verified_rank`,`draft_rank`);--> statement-breakpoint
CREATE INDEX `events_by_spec` ON `events` (`spec_id`);--> statement-breakpoint
CREATE TABLE `feed_heads` (
	`provider` text PRIMARY KEY NOT NULL,
	`position` integer NOT NULL,
	`verified_position` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `audit` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` text NOT NULL,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`subject` text NOT NULL,
	`reason` text,
	`detail` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `audit_by_subject` ON `audit` (`subject`,`id`);--> statement-breakpoint
CREATE TABLE `subscriptions` (
	`id` text PRIMARY KEY NOT NULL,
	`repository` text NOT NULL,
	`providers` text NOT NULL,
	`min_severity` text NOT NULL,
	`include_drafts` integer NOT NULL,
	`created_at` text NOT NULL,
	`read_at` text,
	`read_position` integer
);
--> statement-breakpoint
CREATE INDEX `subscriptions_by_repository` ON `subscriptions` (`repository`);--> statement-breakpoint
CREATE TABLE `tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`name` text NOT NULL,
	`scope` text NOT NULL,
	`subscription_id` text,
	`created_at` text NOT NULL,
	`revoked_at` text,
	FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_by_hash` ON `tokens` (`hash`);--> statement-breakpoint
CREATE INDEX `tokens_by_subscription` ON `tokens` (`subscription_id`);--> statement-breakpoint
CREATE TABLE `signing_keys` (
	`generation` integer PRIMARY KEY NOT NULL,
	`published` text NOT NULL,
	`private_key` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`subscription_id` text,
	`name` text NOT NULL,
	`format` text NOT NULL,
	`url` text NOT NULL,
	`secret` text NOT NULL,
	`former_secrets` text NOT NULL,
	`topics` text NOT NULL,
	`providers` text NOT NULL,
	`min_severity` text NOT NULL,
	`turn` integer NOT NULL,
	`created_at` text NOT NULL,
	`failing_since` text,
	`quiet_until` text,
	`disabled_at` text,
	`disabled_reason` text,
	FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `webhooks_by_subscription` ON `webhooks` (`subscription_id`,`name`);--> statement-breakpoint
CREATE TABLE `interests` (
	`provider` text NOT NULL,
	`webhook_id` text NOT NULL,
	`weakest_rank` integer NOT NULL,
	`include_drafts` integer NOT NULL,
	PRIMARY KEY(`provider`, `webhook_id`),
	FOREIGN KEY (`webhook_id`) REFERENCES `webhooks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `interests_by_webhook` ON `interests` (`webhook_id`);--> statement-breakpoint
CREATE TABLE `marks` (
	`webhook_id` text NOT NULL,
	`subject` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`webhook_id`, `subject`),
	FOREIGN KEY (`webhook_id`) REFERENCES `webhooks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `messages` (
	`id` text PRIMARY KEY NOT NULL,
	`at` text NOT NULL,
	`notice` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`message_id` text NOT NULL,
	`webhook_id` text NOT NULL,
	`state` text NOT NULL,
	`due_at` text,
	`lease` text,
	`failures` integer NOT NULL,
	`attempts` text NOT NULL,
	FOREIGN KEY (`webhook_id`) REFERENCES `webhooks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `deliveries_due` ON `deliveries` (`due_at`,`id`) WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX `deliveries_by_webhook` ON `deliveries` (`webhook_id`,`id`);--> statement-breakpoint
CREATE TABLE `read_keys` (
	`subscription_id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`created_at` text NOT NULL,
	FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `read_keys_by_hash` ON `read_keys` (`hash`);--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `github_syncs` (
	`installation_id` text PRIMARY KEY NOT NULL,
	`due_at` text NOT NULL,
	`turn` integer NOT NULL,
	`failures` integer NOT NULL,
	`leased_until` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `github_repositories` (
	`id` text PRIMARY KEY NOT NULL,
	`installation_id` text NOT NULL,
	`name` text NOT NULL,
	`subscription_id` text,
	`needs_token` integer NOT NULL,
	FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `github_repositories_by_installation` ON `github_repositories` (`installation_id`);--> statement-breakpoint
CREATE TABLE `github_webhooks` (
	`webhook_id` text PRIMARY KEY NOT NULL,
	`repository_id` text NOT NULL,
	FOREIGN KEY (`webhook_id`) REFERENCES `webhooks`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`repository_id`) REFERENCES `github_repositories`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `github_webhooks_by_repository` ON `github_webhooks` (`repository_id`);--> statement-breakpoint
CREATE TABLE `reports` (
	`subscription_id` text PRIMARY KEY NOT NULL,
	`reported_at` text NOT NULL,
	`position` integer NOT NULL,
	`providers` text NOT NULL,
	`silence_told` integer NOT NULL,
	FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `reports_by_age` ON `reports` (`silence_told`,`reported_at`);--> statement-breakpoint
CREATE TABLE `passes` (
	`hash` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`bond` text NOT NULL,
	`expires_at` text NOT NULL
);
