CREATE TABLE "past_addresses" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"source_id" text NOT NULL,
	"provider" text NOT NULL,
	"kind" text NOT NULL,
	"location" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "draft_checks" (
	"subscription_id" text PRIMARY KEY NOT NULL,
	"cleared" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "findings" (
	"subscription_id" text NOT NULL,
	"spec_id" text NOT NULL,
	"change_id" text NOT NULL,
	"provider" text NOT NULL,
	"position" bigint NOT NULL,
	"summary" text NOT NULL,
	"severity" text NOT NULL,
	"retired" text,
	"verdict" text NOT NULL,
	"sites" bigint NOT NULL,
	"due" text,
	"exposure" text NOT NULL,
	"snoozed" boolean NOT NULL,
	"places" text NOT NULL,
	"owners" text NOT NULL,
	"urgency" text NOT NULL,
	"raised_at" bigint NOT NULL,
	CONSTRAINT "findings_subscription_id_spec_id_change_id_pk" PRIMARY KEY("subscription_id","spec_id","change_id")
);
--> statement-breakpoint
ALTER TABLE "draft_checks" ADD CONSTRAINT "draft_checks_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "findings" ADD CONSTRAINT "findings_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "findings_by_spec" ON "findings" USING btree ("spec_id");--> statement-breakpoint
CREATE INDEX "findings_by_provider" ON "findings" USING btree ("provider","raised_at");