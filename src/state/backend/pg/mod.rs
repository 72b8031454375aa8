//! A state in a row of a PostgreSQL table, locked by an advisory lock on the row's ID.
//!
//! The lock belongs to one connection, and writes go through that connection, so there is no way to
//! write after losing it.

mod connection;
mod password_file;
mod tls;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, Error, Row};

use super::{
    Arguments, Backend, Condition, HeldLock, LockInfo, LockOutcome, StoredBytes, WriteOutcome,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::net::{Retries, with_causes};
use connection::Server;

const TIMEOUT: Duration = Duration::from_secs(300);
/// PostgreSQL takes no value or message of 1 GiB, and drops the connection that sends one.
const MAX_BYTES: u64 = 1023 << 20;
/// A write compares this many characters of the row. They hold a state's serial and lineage.
const HEAD_CHARS: usize = 256;
const SEQUENCE: &str = "public.global_states_id_seq";

type PgResult<T> = std::result::Result<T, Error>;

#[derive(Clone)]
pub(super) struct Pg(Arc<StateRow>);

struct StateRow {
    server: Server,
    schema: String,
    table: String,
    index: String,
    workspace: String,
    create_schema: bool,
    create_table: bool,
    create_index: bool,
}

impl Pg {
    pub fn open(mut arguments: Arguments, workspace: &str) -> Result<Self> {
        let it = &mut arguments;
        let text = it.string("conn_str", &["PG_CONN_STR"]).unwrap_or_default();
        let mut name = |name, variable, default: &str| {
            it.string(name, &[variable])
                .unwrap_or_else(|| default.into())
        };
        let schema = name("schema_name", "PG_SCHEMA_NAME", "terraform_remote_state");
        let table = name("table_name", "PG_TABLE_NAME", "states");
        let index = name("index_name", "PG_INDEX_NAME", "states_by_name");
        let create_schema = !it.flag("skip_schema_creation", &["PG_SKIP_SCHEMA_CREATION"]);
        let create_table = !it.flag("skip_table_creation", &["PG_SKIP_TABLE_CREATION"]);
        let create_index = !it.flag("skip_index_creation", &["PG_SKIP_INDEX_CREATION"]);
        let server = Server::new(&text, it.working_dir, it.env);
        arguments.finish()?;
        let invalid = |why| Diagnostic::error("Invalid `conn_str` for the pg backend").detail(why);
        Ok(Self(Arc::new(StateRow {
            server: server.map_err(invalid)?,
            schema,
            table,
            index,
            workspace: workspace.into(),
            create_schema,
            create_table,
            create_index,
        })))
    }

    async fn run<T>(&self, action: &str, work: impl Future<Output = PgResult<T>>) -> Result<T> {
        let why = match tokio::time::timeout(TIMEOUT, work).await {
            Ok(Ok(result)) => return Ok(result),
            // The server's further details may quote the row, which is the state.
            Ok(Err(error)) => error
                .as_db_error()
                .map_or_else(|| with_causes(&error), |it| it.message().into()),
            Err(_) => "The server did not answer in time".into(),
        };
        let error = Diagnostic::error(format!("Cannot {action} the state at {}", self.location()));
        let help =
            "Check the server and `conn_str`. TLS is required unless it says `sslmode=disable`.";
        Err(Diagnostics::from(
            error.detail(format!("{why}.")).help(help),
        ))
    }

    /// Does `work` on a new connection, and again on another if that one breaks.
    async fn connected<T, F>(&self, action: &str, work: impl Fn(Client) -> F) -> Result<T>
    where
        F: Future<Output = PgResult<T>>,
    {
        let attempt = || async { work(self.0.server.connect().await?).await };
        let is_transient = |outcome: &PgResult<T>| outcome.as_ref().is_err_and(is_transient);
        self.run(action, Retries::default().run(attempt, is_transient))
            .await
    }
}

fn is_transient(error: &Error) -> bool {
    let busy = [
        SqlState::CANNOT_CONNECT_NOW,
        SqlState::TOO_MANY_CONNECTIONS,
        SqlState::ADMIN_SHUTDOWN,
    ];
    // A certificate that is refused comes as invalid data, and would be refused again.
    let cause = std::error::Error::source(error).and_then(|it| it.downcast_ref::<io::Error>());
    error.is_closed()
        || cause.is_some_and(|cause| cause.kind() != io::ErrorKind::InvalidData)
        || error.code().is_some_and(|code| busy.contains(code))
}

/// Before the first run there is no table, which reads as an empty one.
fn or_no_rows(rows: PgResult<Vec<Row>>) -> PgResult<Vec<Row>> {
    match rows {
        Err(error) if error.code() == Some(&SqlState::UNDEFINED_TABLE) => Ok(Vec::new()),
        rows => rows,
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

async fn try_lock(client: &Client, key: i64) -> PgResult<bool> {
    client
        .query_one("SELECT pg_try_advisory_lock($1)", &[&key])
        .await?
        .try_get(0)
}

async fn unlock_all(client: &Client) -> PgResult<()> {
    client
        .batch_execute("SELECT pg_advisory_unlock_all()")
        .await
}

impl StateRow {
    fn relation(&self) -> String {
        format!("{}.{}", quoted(&self.schema), quoted(&self.table))
    }

    /// The locks that stand in for that of a row which is yet to exist: Terraform's and OpenTofu's.
    fn creation_locks(&self) -> [i64; 2] {
        let name = format!("{}\0{}", self.schema, self.table);
        let fnv1 = name.bytes().fold(0x811c_9dc5, |hash: u32, byte| {
            hash.wrapping_mul(0x0100_0193) ^ u32::from(byte)
        });
        [-1, -i64::from(fnv1)]
    }

    async fn lock(&self, client: &Client) -> PgResult<bool> {
        for key in self.creation_locks() {
            if !try_lock(client, key).await? {
                return Ok(false);
            }
        }
        self.create_table(client).await?;
        let query = format!("SELECT id::bigint FROM {} WHERE name = $1", self.relation());
        let Some(row) = client.query_opt(&query, &[&self.workspace]).await? else {
            return Ok(true);
        };
        let taken = try_lock(client, row.try_get(0)?).await?;
        for key in self.creation_locks() {
            client
                .execute("SELECT pg_advisory_unlock($1)", &[&key])
                .await?;
        }
        Ok(taken)
    }

    /// Looks first, since even `IF NOT EXISTS` takes the right to create.
    async fn create_table(&self, client: &Client) -> PgResult<()> {
        let (schema, relation, index) =
            (quoted(&self.schema), self.relation(), quoted(&self.index));
        let query = "SELECT to_regnamespace($1::text) IS NULL, to_regclass($2::text) IS NULL";
        let missing = client.query_one(query, &[&schema, &relation]).await?;
        let (no_schema, no_table): (bool, bool) = (missing.try_get(0)?, missing.try_get(1)?);
        let columns = format!(
            "id bigint NOT NULL DEFAULT nextval('{SEQUENCE}') PRIMARY KEY, name text UNIQUE, data text"
        );
        for (wanted, statement) in [
            (
                no_schema && self.create_schema,
                format!("SCHEMA IF NOT EXISTS {schema}"),
            ),
            (
                no_table && self.create_table,
                format!("SEQUENCE IF NOT EXISTS {SEQUENCE} AS bigint"),
            ),
            (
                no_table && self.create_table,
                format!("TABLE IF NOT EXISTS {relation} ({columns})"),
            ),
            (
                no_table && self.create_index,
                format!("UNIQUE INDEX IF NOT EXISTS {index} ON {relation} (name)"),
            ),
        ] {
            if wanted {
                client.batch_execute(&format!("CREATE {statement}")).await?;
            }
        }
        Ok(())
    }
}

#[async_trait]
impl Backend for Pg {
    fn location(&self) -> String {
        let StateRow {
            server,
            schema,
            table,
            workspace,
            ..
        } = &*self.0;
        format!("{} ({schema}.{table}, {workspace})", server.name())
    }

    fn max_bytes(&self) -> u64 {
        MAX_BYTES
    }

    async fn read(&self) -> Result<StoredBytes> {
        let query = &format!("SELECT data FROM {} WHERE name = $1", self.0.relation());
        let read = |client: Client| async move {
            let rows = or_no_rows(client.query(query, &[&self.0.workspace]).await)?;
            rows.first()
                .map_or(Ok(None), |row| row.try_get::<_, Option<String>>(0))
        };
        let text = self.connected("read", read).await?.unwrap_or_default();
        Ok(StoredBytes {
            condition: Condition::Matches(text.chars().take(HEAD_CHARS).collect()),
            bytes: text.into(),
        })
    }

    async fn lock(&self, _: &LockInfo) -> Result<LockOutcome> {
        let lock = |client: Client| async move {
            if !self.0.lock(&client).await? {
                return unlock_all(&client)
                    .await
                    .map(|()| LockOutcome::Refused(None));
            }
            Ok(LockOutcome::Acquired(Box::new(PgHold {
                pg: self.clone(),
                client,
            })))
        };
        self.connected("lock", lock).await
    }

    async fn force_unlock(&self, _: &str) -> Result<()> {
        Err(
            Diagnostic::error("The lock of the pg backend cannot be forced")
                .detail("It ends with the connection that took it.")
                .help("Find that session in `pg_locks`, and end it with `pg_terminate_backend`.")
                .into(),
        )
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        let query = &format!(
            "SELECT name FROM {} WHERE name IS NOT NULL",
            self.0.relation()
        );
        let list = |client: Client| async move {
            let rows = or_no_rows(client.query(query, &[]).await)?;
            rows.iter().map(|row| row.try_get(0)).collect()
        };
        self.connected("list the workspaces of", list).await
    }
}

struct PgHold {
    pg: Pg,
    client: Client,
}

#[async_trait]
impl HeldLock for PgHold {
    fn seems_held(&self) -> bool {
        !self.client.is_closed()
    }

    async fn is_held(&self) -> Result<bool> {
        Ok(self
            .pg
            .run("reach", self.client.batch_execute("SELECT 1"))
            .await
            .is_ok())
    }

    async fn write(&self, state: Bytes, previous: &StoredBytes) -> Result<WriteOutcome> {
        let (place, text) = (&self.pg.0, String::from_utf8_lossy(&state));
        let head = match &previous.condition {
            Condition::Always => None,
            Condition::Absent => Some(""),
            Condition::Matches(head) => Some(head.as_str()),
        };
        let query = format!(
            "INSERT INTO {} AS stored (name, data) VALUES ($1, $2) \
             ON CONFLICT (name) DO UPDATE SET data = $2 \
             WHERE $3::text IS NULL OR left(coalesce(stored.data, ''), {HEAD_CHARS}) = $3",
            place.relation()
        );
        let write = async {
            let name = &place.workspace;
            self.client.execute(&query, &[name, &text, &head]).await
        };
        match self.pg.run("write", write).await? {
            0 => Ok(WriteOutcome::ConditionRefused),
            _ => Ok(WriteOutcome::Done),
        }
    }

    async fn delete(&self) -> Result<()> {
        let query = format!("DELETE FROM {} WHERE name = $1", self.pg.0.relation());
        self.pg
            .run(
                "delete",
                self.client.execute(&query, &[&self.pg.0.workspace]),
            )
            .await
            .map(drop)
    }

    async fn release(&self) -> Result<()> {
        // If this fails the connection is broken, and the lock has gone with it.
        let _ = self.pg.run("unlock", unlock_all(&self.client)).await;
        Ok(())
    }
}
