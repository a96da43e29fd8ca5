export { objectLinksMigrations } from './migrations.js';
export { objectLinksTables } from './tables.js';
export { ObjectLinks, ObjectLinksModule } from './object-links.js';
export { serveObjectLinks } from './routes.js';
