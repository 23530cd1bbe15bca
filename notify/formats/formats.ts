import type { WebhookFormat } from '../../schema/notice.ts';
import { discord } from './discord.ts';
import type { Format } from './format.ts';
import { github } from './github.ts';
import { slack } from './slack.ts';
import { standard } from './standard.ts';

export const FORMATS: Record<WebhookFormat, Format> = { standard, slack, discord, github };
