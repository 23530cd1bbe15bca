import type { WebhookFormat } from '../../schema/notice.ts';
import { discord } from './discord.ts';
import type { MessageFormat } from './format.ts';
import { github } from './github.ts';
import { slack } from './slack.ts';
import { standard } from './standard.ts';

export const MESSAGE_FORMATS: Record<WebhookFormat, MessageFormat> = { standard, slack, discord, github };
