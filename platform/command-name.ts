/** What to type to run Headwater again. Started through npm or npx, it is not on the user's own PATH. */
export function commandName(): string {
  return process.env.npm_command ? 'npx headwater' : 'headwater';
}
