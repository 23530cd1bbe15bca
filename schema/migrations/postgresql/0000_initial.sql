CREATE TABLE "sources" (
	"id" text PRIMARY KEY NOT NULL,
	"provider" text NOT NULL,
	"kind" text NOT NULL,
	"location" text NOT NULL,
	"options" text NOT NULL,
	"schedule" text NOT NULL,
	"since" text,
	"installed" text NOT NULL,
	"paused" boolean NOT NULL,
	"created_at" text NOT NULL,
	"next_run_at" text NOT NULL,
	"last_success_at" text,
	"last_error" text,
	"last_error_at" text,
	"failures" bigint NOT NULL,
	"news_days" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "baselines" (
	"source_id" text PRIMARY KEY NOT NULL,
	"state" text,
	"artifacts" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"source_id" text PRIMARY KEY NOT NULL,
	"run_at" text NOT NULL,
	"queued_at" text NOT NULL,
	"tries" bigint NOT NULL,
	"attempt_id" bigint,
	"again" boolean NOT NULL,
	"activity" text
);
--> statement-breakpoint
CREATE TABLE "attempts" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"source_id" text NOT NULL,
	"started_at" text NOT NULL,
	"finished_at" text,
	"outcome" text NOT NULL,
	"error" text,
	"drafted" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "captures" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"source_id" text NOT NULL,
	"sha256" text NOT NULL,
	"url" text NOT NULL,
	"captured_at" text NOT NULL,
	"etag" text,
	"last_modified" text
);
--> statement-breakpoint
CREATE TABLE "specs" (
	"id" text PRIMARY KEY NOT NULL,
	"provider" text NOT NULL,
	"source_id" text,
	"collected_digest" text,
	"release_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "revisions" (
	"position" bigint PRIMARY KEY NOT NULL,
	"spec_id" text NOT NULL,
	"revision" bigint NOT NULL,
	"provider" text NOT NULL,
	"status" text NOT NULL,
	"latest" boolean NOT NULL,
	"in_force" boolean NOT NULL,
	"rank" bigint NOT NULL,
	"breaking" bigint NOT NULL,
	"risky" bigint NOT NULL,
	"info" bigint NOT NULL,
	"headline" text NOT NULL,
	"dated_on" text NOT NULL,
	"last_sunset_on" text,
	"created_at" text NOT NULL,
	"head" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "contents" (
	"position" bigint PRIMARY KEY NOT NULL,
	"bytes" bigint NOT NULL,
	"changes" text NOT NULL,
	"reach" text
);
--> statement-breakpoint
CREATE TABLE "citations" (
	"sha256" text NOT NULL,
	"spec_id" text NOT NULL,
	"held" boolean NOT NULL,
	CONSTRAINT "citations_sha256_spec_id_pk" PRIMARY KEY("sha256","spec_id")
);
--> statement-breakpoint
CREATE TABLE "clues" (
	"provider" text NOT NULL,
	"clue" text NOT NULL,
	"spec_id" text NOT NULL,
	CONSTRAINT "clues_provider_clue_spec_id_pk" PRIMARY KEY("provider","clue","spec_id")
);
--> statement-breakpoint
CREATE TABLE "events" (
	"position" bigint PRIMARY KEY NOT NULL,
	"type" text NOT NULL,
	"provider" text NOT NULL,
	"spec_id" text NOT NULL,
	"content_position" bigint NOT NULL,
	"draft_rank" bigint NOT NULL,
	"verified_rank" bigint NOT NULL,
	"at" text NOT NULL,
	"reason" text,
	"head" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "feed_heads" (
	"provider" text PRIMARY KEY NOT NULL,
	"position" bigint NOT NULL,
	"verified_position" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "audit" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"at" text NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"subject" text NOT NULL,
	"reason" text,
	"detail" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "subscriptions" (
	"id" text PRIMARY KEY NOT NULL,
	"repository" text NOT NULL,
	"providers" text NOT NULL,
	"min_severity" text NOT NULL,
	"include_drafts" boolean NOT NULL,
	"created_at" text NOT NULL,
	"read_at" text,
	"read_position" bigint
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"hash" text NOT NULL,
	"name" text NOT NULL,
	"scope" text NOT NULL,
	"subscription_id" text,
	"created_at" text NOT NULL,
	"revoked_at" text
);
--> statement-breakpoint
CREATE TABLE "signing_keys" (
	"generation" bigint PRIMARY KEY NOT NULL,
	"published" text NOT NULL,
	"private_key" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "webhooks" (
	"id" text PRIMARY KEY NOT NULL,
	"subscription_id" text,
	"name" text NOT NULL,
	"format" text NOT NULL,
	"url" text NOT NULL,
	"secret" text NOT NULL,
	"former_secrets" text NOT NULL,
	"topics" text NOT NULL,
	"providers" text NOT NULL,
	"min_severity" text NOT NULL,
	"turn" bigint NOT NULL,
	"created_at" text NOT NULL,
	"failing_since" text,
	"quiet_until" text,
	"disabled_at" text,
	"disabled_reason" text
);
--> statement-breakpoint
CREATE TABLE "interests" (
	"provider" text NOT NULL,
	"webhook_id" text NOT NULL,
	"weakest_rank" bigint NOT NULL,
	"include_drafts" boolean NOT NULL,
	CONSTRAINT "interests_provider_webhook_id_pk" PRIMARY KEY("provider","webhook_id")
);
--> statement-breakpoint
CREATE TABLE "marks" (
	"webhook_id" text NOT NULL,
	"subject" text NOT NULL,
	"value" text NOT NULL,
	CONSTRAINT "marks_webhook_id_subject_pk" PRIMARY KEY("webhook_id","subject")
);
--> statement-breakpoint
CREATE TABLE "messages" (
	"id" text PRIMARY KEY NOT NULL,
	"at" text NOT NULL,
	"notice" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deliveries" (
	"id" text PRIMARY KEY NOT NULL,
	"message_id" text NOT NULL,
	"webhook_id" text NOT NULL,
	"state" text NOT NULL,
	"due_at" text,
	"lease" text,
	"failures" bigint NOT NULL,
	"attempts" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "read_keys" (
	"subscription_id" text PRIMARY KEY NOT NULL,
	"hash" text NOT NULL,
	"created_at" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "github_syncs" (
	"installation_id" text PRIMARY KEY NOT NULL,
	"due_at" text NOT NULL,
	"turn" bigint NOT NULL,
	"failures" bigint NOT NULL,
	"leased_until" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "github_repositories" (
	"id" text PRIMARY KEY NOT NULL,
	"installation_id" text NOT NULL,
	"name" text NOT NULL,
	"subscription_id" text,
	"needs_token" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "github_webhooks" (
	"webhook_id" text PRIMARY KEY NOT NULL,
	"repository_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "reports" (
	"subscription_id" text PRIMARY KEY NOT NULL,
	"reported_at" text NOT NULL,
	"position" bigint NOT NULL,
	"providers" text NOT NULL,
	"silence_told" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "passes" (
	"hash" text PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"bond" text NOT NULL,
	"expires_at" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "baselines" ADD CONSTRAINT "baselines_source_id_sources_id_fk" FOREIGN KEY ("source_id") REFERENCES "public"."sources"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_source_id_sources_id_fk" FOREIGN KEY ("source_id") REFERENCES "public"."sources"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attempts" ADD CONSTRAINT "attempts_source_id_sources_id_fk" FOREIGN KEY ("source_id") REFERENCES "public"."sources"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "revisions" ADD CONSTRAINT "revisions_spec_id_specs_id_fk" FOREIGN KEY ("spec_id") REFERENCES "public"."specs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "contents" ADD CONSTRAINT "contents_position_revisions_position_fk" FOREIGN KEY ("position") REFERENCES "public"."revisions"("position") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "citations" ADD CONSTRAINT "citations_spec_id_specs_id_fk" FOREIGN KEY ("spec_id") REFERENCES "public"."specs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "clues" ADD CONSTRAINT "clues_spec_id_specs_id_fk" FOREIGN KEY ("spec_id") REFERENCES "public"."specs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_spec_id_specs_id_fk" FOREIGN KEY ("spec_id") REFERENCES "public"."specs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "interests" ADD CONSTRAINT "interests_webhook_id_webhooks_id_fk" FOREIGN KEY ("webhook_id") REFERENCES "public"."webhooks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "marks" ADD CONSTRAINT "marks_webhook_id_webhooks_id_fk" FOREIGN KEY ("webhook_id") REFERENCES "public"."webhooks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_webhook_id_webhooks_id_fk" FOREIGN KEY ("webhook_id") REFERENCES "public"."webhooks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "read_keys" ADD CONSTRAINT "read_keys_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "github_repositories" ADD CONSTRAINT "github_repositories_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "github_webhooks" ADD CONSTRAINT "github_webhooks_webhook_id_webhooks_id_fk" FOREIGN KEY ("webhook_id") REFERENCES "public"."webhooks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "github_webhooks" ADD CONSTRAINT "github_webhooks_repository_id_github_repositories_id_fk" FOREIGN KEY ("repository_id") REFERENCES "public"."github_repositories"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reports" ADD CONSTRAINT "reports_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "sources_identity" ON "sources" USING btree ("provider","kind","location");--> statement-breakpoint
CREATE INDEX "sources_due" ON "sources" USING btree ("next_run_at");--> statement-breakpoint
CREATE INDEX "jobs_due" ON "jobs" USING btree ("run_at");--> statement-breakpoint
CREATE INDEX "attempts_by_source" ON "attempts" USING btree ("source_id","id");--> statement-breakpoint
CREATE INDEX "captures_by_artifact" ON "captures" USING btree ("sha256");--> statement-breakpoint
CREATE INDEX "captures_by_source" ON "captures" USING btree ("source_id","id");--> statement-breakpoint
CREATE INDEX "specs_by_release" ON "specs" USING btree ("release_id");--> statement-breakpoint
CREATE INDEX "revisions_by_spec" ON "revisions" USING btree ("spec_id","revision");--> statement-breakpoint
CREATE INDEX "revisions_by_status" ON "revisions" USING btree ("status","position");--> statement-breakpoint
CREATE INDEX "revisions_by_provider" ON "revisions" USING btree ("provider","status","position");--> statement-breakpoint
CREATE INDEX "events_by_provider" ON "events" USING btree ("provider","position","verified_rank","draft_rank");--> statement-breakpoint
CREATE INDEX "events_by_spec" ON "events" USING btree ("spec_id");--> statement-breakpoint
CREATE INDEX "audit_by_subject" ON "audit" USING btree ("subject","id");--> statement-breakpoint
CREATE INDEX "subscriptions_by_repository" ON "subscriptions" USING btree ("repository");--> statement-breakpoint
CREATE UNIQUE INDEX "tokens_by_hash" ON "tokens" USING btree ("hash");--> statement-breakpoint
CREATE INDEX "tokens_by_subscription" ON "tokens" USING btree ("subscription_id");--> statement-breakpoint
CREATE INDEX "webhooks_by_subscription" ON "webhooks" USING btree ("subscription_id","name");--> statement-breakpoint
CREATE INDEX "interests_by_webhook" ON "interests" USING btree ("webhook_id");--> statement-breakpoint
CREATE INDEX "deliveries_due" ON "deliveries" USING btree ("due_at","id") WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX "deliveries_by_webhook" ON "deliveries" USING btree ("webhook_id","id");--> statement-breakpoint
CREATE UNIQUE INDEX "read_keys_by_hash" ON "read_keys" USING btree ("hash");--> statement-breakpoint
CREATE INDEX "github_repositories_by_installation" ON "github_repositories" USING btree ("installation_id");--> statement-breakpoint
CREATE INDEX "github_webhooks_by_repository" ON "github_webhooks" USING btree ("repository_id");--> statement-breakpoint
CREATE INDEX "reports_by_age" ON "reports" USING btree ("silence_told","reported_at");