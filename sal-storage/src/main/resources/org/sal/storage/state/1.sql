CREATE TABLE users (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  role TEXT NOT NULL,
  password_hash TEXT NOT NULL,
  one_time INTEGER NOT NULL
);
CREATE TABLE tokens (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  role TEXT NOT NULL,
  secret_hash TEXT NOT NULL UNIQUE,
  created INTEGER NOT NULL,
  created_by TEXT NOT NULL
);
CREATE TABLE audit (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  time INTEGER NOT NULL,
  who TEXT NOT NULL,
  address TEXT NOT NULL,
  action TEXT NOT NULL,
  status INTEGER NOT NULL,
  detail TEXT
);
CREATE TABLE rejected (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    source TEXT NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    reason TEXT NOT NULL,
    text TEXT NOT NULL
);

CREATE INDEX rejected_by_source ON rejected (source, id);

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);
CREATE TABLE incidents (
  id TEXT PRIMARY KEY,
  serial INTEGER NOT NULL,
  status TEXT NOT NULL,
  verdict TEXT,
  assignee TEXT,
  version INTEGER NOT NULL,
  events_when_closed INTEGER NOT NULL,
  announced INTEGER NOT NULL,
  pinned_events INTEGER NOT NULL,
  portrait BLOB NOT NULL
);
CREATE TABLE redirects (
  id TEXT PRIMARY KEY,
  target TEXT NOT NULL
);
CREATE INDEX redirects_by_target ON redirects (target);
CREATE TABLE verdicts (
  incident TEXT PRIMARY KEY,
  json TEXT NOT NULL
);
CREATE TABLE history (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  incident TEXT NOT NULL,
  time INTEGER NOT NULL,
  who TEXT NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL
);
CREATE INDEX history_by_incident ON history (incident);
CREATE TABLE suppressions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  query TEXT NOT NULL,
  since INTEGER NOT NULL,
  until INTEGER NOT NULL,
  reason TEXT NOT NULL,
  created INTEGER NOT NULL,
  created_by TEXT NOT NULL,
  undone_by TEXT
);
CREATE TABLE webhook (
  url TEXT NOT NULL,
  score REAL NOT NULL,
  secret TEXT
);
CREATE TABLE announcements (
  incident TEXT PRIMARY KEY,
  body TEXT NOT NULL,
  attempts INTEGER NOT NULL,
  due INTEGER NOT NULL
);
