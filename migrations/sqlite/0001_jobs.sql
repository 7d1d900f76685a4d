-- Times are microseconds since 1970 on the machine's clock. '' and 0 mean none.

-- oldest_reader is the lowest schema version whose release can still use the store.
CREATE TABLE pawl_migrations (
    version       integer PRIMARY KEY,
    oldest_reader integer NOT NULL
);
INSERT INTO pawl_migrations VALUES (1, 1);

-- One row. It rises whenever a queue's settings or the graphs change.
CREATE TABLE pawl_revision (revision integer PRIMARY KEY);
INSERT INTO pawl_revision VALUES (1);

-- Live jobs. No indexed column changes while a node takes a job from state to state.
CREATE TABLE pawl_jobs (
    id         text NOT NULL UNIQUE,
    seq        integer PRIMARY KEY AUTOINCREMENT,
    created_at integer NOT NULL,
    updated_at integer NOT NULL,
    ready_at   integer NOT NULL,
    wake_at    integer NOT NULL,
    version    integer NOT NULL DEFAULT 0,
    mail       integer NOT NULL DEFAULT 0,
    priority   integer NOT NULL,
    type       text NOT NULL,
    queue      text NOT NULL,
    status     text NOT NULL,
    phase      text NOT NULL,
    mark       text NOT NULL DEFAULT '', -- 'suspect' for a job that may be crashing nodes
    owner      text NOT NULL DEFAULT '',
    home       text NOT NULL DEFAULT '',
    order_key  text NOT NULL,
    lane       text NOT NULL GENERATED ALWAYS AS (
        phase || char(9) || queue || char(9) || type || char(9) ||
        CASE WHEN phase = 'running' THEN char(9) ELSE status || char(9) || mark END) STORED,
    origin     text NOT NULL,
    walk       text NOT NULL,
    inbox      text NOT NULL DEFAULT '[]',
    history    text NOT NULL DEFAULT '',
    data       text NOT NULL,
    CONSTRAINT pawl_jobs_owned_while_running CHECK ((phase = 'running') = (owner <> ''))
);
CREATE INDEX pawl_jobs_lane ON pawl_jobs (lane, priority DESC, ready_at, seq);
CREATE INDEX pawl_jobs_listed ON pawl_jobs (lane, id) WHERE owner = '';
CREATE INDEX pawl_jobs_wake ON pawl_jobs (wake_at) WHERE wake_at > 0;
CREATE INDEX pawl_jobs_blocked ON pawl_jobs (order_key, seq) WHERE phase = 'blocked';

-- A job moves here in the commit that ends it.
CREATE TABLE pawl_ended (
    id         text PRIMARY KEY,
    seq        integer NOT NULL,
    created_at integer NOT NULL,
    updated_at integer NOT NULL,
    kept_at    integer NOT NULL, -- retention counts from here
    version    integer NOT NULL,
    mail       integer NOT NULL,
    priority   integer NOT NULL,
    type       text NOT NULL,
    queue      text NOT NULL,
    status     text NOT NULL,
    mark       text NOT NULL, -- why a dead letter died
    home       text NOT NULL,
    order_key  text NOT NULL,
    lane       text NOT NULL GENERATED ALWAYS AS (
        'done' || char(9) || queue || char(9) || type || char(9) || status || char(9) || mark) STORED,
    origin     text NOT NULL,
    walk       text NOT NULL,
    inbox      text NOT NULL,
    history    text NOT NULL,
    data       text NOT NULL
);
CREATE INDEX pawl_ended_lane ON pawl_ended (lane, id);
CREATE INDEX pawl_ended_kept ON pawl_ended (type, kept_at) WHERE status <> 'FAILED';
CREATE INDEX pawl_ended_dead ON pawl_ended (type, kept_at) WHERE status = 'FAILED';

-- History that has outgrown its job's row.
CREATE TABLE pawl_pages (
    job_id  text NOT NULL,
    number  integer NOT NULL,
    entries text NOT NULL,
    PRIMARY KEY (job_id, number)
);

-- Finds jobs by label, key, parent and schedule.
CREATE TABLE pawl_tags (
    tag    text NOT NULL,
    job_id text NOT NULL,
    PRIMARY KEY (tag, job_id)
);

-- Unique keys and order keys, while they are held.
CREATE TABLE pawl_keys (
    name       text PRIMARY KEY,
    job_id     text NOT NULL,
    expires_at integer NOT NULL DEFAULT 0
);

-- The first ending of each spawned job.
CREATE TABLE pawl_children (
    parent_id text NOT NULL,
    round     integer NOT NULL,
    job_id    text NOT NULL,
    ending    text NOT NULL DEFAULT '',
    error     text NOT NULL DEFAULT '',
    PRIMARY KEY (parent_id, round, job_id)
);
CREATE INDEX pawl_children_live ON pawl_children (parent_id, round) WHERE ending = '';

-- Reminders to look at a key, a join or a child once a transaction has committed.
CREATE TABLE pawl_chores (
    id      integer PRIMARY KEY AUTOINCREMENT,
    kind    text NOT NULL,
    subject text NOT NULL
);

CREATE TABLE pawl_nodes (
    id         text PRIMARY KEY,
    about      text NOT NULL,
    started_at integer NOT NULL,
    expires_at integer NOT NULL
);

CREATE TABLE pawl_graphs (
    hash     text PRIMARY KEY,
    type     text NOT NULL,
    spec     text NOT NULL,
    revision integer NOT NULL -- when a process last began to use it
);

CREATE TABLE pawl_queues (
    name        text PRIMARY KEY,
    description text NOT NULL DEFAULT '',
    paused      boolean NOT NULL DEFAULT false,
    max_running integer NOT NULL DEFAULT 0,
    rate        real NOT NULL DEFAULT 0,
    max_length  integer NOT NULL DEFAULT 0,
    ttl_ns      integer NOT NULL DEFAULT 0,
    next_start  integer NOT NULL DEFAULT 0
);

CREATE TABLE pawl_schedules (
    name     text PRIMARY KEY,
    spec     text NOT NULL,
    paused   boolean NOT NULL,
    next_at  integer NOT NULL,
    last_at  integer NOT NULL,
    last_job text NOT NULL
);
CREATE INDEX pawl_schedules_next ON pawl_schedules (next_at) WHERE next_at > 0;

-- Totals by the minute, for charts.
CREATE TABLE pawl_activity (
    minute   integer PRIMARY KEY,
    steps    integer NOT NULL,
    failures integer NOT NULL,
    finished integer NOT NULL,
    dead     integer NOT NULL,
    canceled integer NOT NULL
);
