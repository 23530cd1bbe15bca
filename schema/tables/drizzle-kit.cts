// drizzle-kit reads a module's exports, and CommonJS lets those be computed.
const { sqliteColumns } = require('./columns.ts');
const { postgresColumns } = require('./postgres-columns.ts');
const { defineTables } = require('./tables.ts');

module.exports = defineTables(process.env.DIALECT === 'postgresql' ? postgresColumns : sqliteColumns);
