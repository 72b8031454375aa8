//! A working folder with a home and an environment of its own.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;
use tokio::net::TcpSocket;

use super::lab::{lab, search_path};
use super::{Run, Service};

pub const PEERS: [&str; 2] = ["tofu", "terraform"];

/// Command lines are split as a shell would split them, so quote what holds spaces or quotes.
pub struct Project {
    /// Holds `project` and `home`.
    _scratch: TempDir,
    root: PathBuf,
    env: BTreeMap<OsString, OsString>,
}

impl Project {
    /// An empty folder named `project`. It finds the lab's providers, if the lab is installed.
    pub fn new() -> Self {
        let scratch = TempDir::with_prefix("reconcile-").unwrap();
        let root = scratch.path().canonicalize().unwrap();
        for folder in ["project", "home"] {
            fs::create_dir(root.join(folder)).unwrap();
        }
        // Shared, so that each provider's schema is fetched once for the whole suite.
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        let mut project = Self {
            _scratch: scratch,
            root,
            env: BTreeMap::new(),
        };
        project.set_env("HOME", project.home());
        project.set_env("PATH", search_path());
        project.set_env("XDG_CACHE_HOME", cache);
        project.set_env("HTTP_PROXY", dead_proxy());
        project.set_env("HTTPS_PROXY", dead_proxy());
        project.set_env("NO_PROXY", "127.0.0.1,localhost");
        project.set_env("AWS_EC2_METADATA_DISABLED", "true");
        project.set_env(
            "GCE_METADATA_HOST",
            dead_proxy().trim_start_matches("http://"),
        );
        project.set_env("CHECKPOINT_DISABLE", "1");
        project.set_env("GIT_CONFIG_NOSYSTEM", "1");
        if let Some(lab) = lab() {
            project.set_env("TF_CLI_CONFIG_FILE", lab.join("terraformrc"));
        }
        project
    }

    /// A project with this `main.tf`.
    pub fn with_config(text: &str) -> Self {
        let project = Self::new();
        project.write("main.tf", text);
        project
    }

    /// A copy of a folder of the repository, such as `tests/estates/first/config`.
    pub fn from_fixture(folder: &str) -> Self {
        let project = Self::new();
        project.copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), ".");
        project
    }

    /// Points every later command at the server.
    pub fn using(mut self, service: &Service) -> Self {
        for (name, value) in service.env() {
            self.set_env(name, value);
        }
        self
    }

    pub fn set_env(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.env.insert(name.into(), value.as_ref().into());
    }

    pub fn remove_env(&mut self, name: &str) {
        self.env.remove(OsStr::new(name));
    }

    pub fn dir(&self) -> PathBuf {
        self.root.join("project")
    }

    pub fn home(&self) -> PathBuf {
        self.root.join("home")
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.dir().join(file)
    }

    pub fn exists(&self, file: impl AsRef<Path>) -> bool {
        self.path(file).exists()
    }

    /// Makes the folders on the way.
    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, file: impl AsRef<Path>) -> String {
        let path = self.path(file);
        match fs::read_to_string(&path) {
            Ok(text) => text,
            Err(error) => panic!("{}: {error}", path.display()),
        }
    }

    #[track_caller]
    pub fn read_json(&self, file: impl AsRef<Path>) -> serde_json::Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    /// Replaces `old`, which must be there.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) -> &Self {
        let text = self.read(file);
        assert!(text.contains(old), "{file} does not contain {old:?}");
        self.write(file, text.replace(old, new))
    }

    /// Removes a file or a folder.
    #[track_caller]
    pub fn remove(&self, file: impl AsRef<Path>) -> &Self {
        let path = self.path(file);
        if path.is_dir() {
            fs::remove_dir_all(path).unwrap();
        } else {
            fs::remove_file(path).unwrap();
        }
        self
    }

    /// Copies a file, or a folder's contents, into the project.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> &Self {
        let (from, to) = (from.as_ref(), self.path(to));
        if from.is_dir() {
            for entry in from.read_dir().unwrap() {
                let entry = entry.unwrap();
                self.copy(entry.path(), to.join(entry.file_name()));
            }
        } else {
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::copy(from, to).unwrap();
        }
        self
    }

    /// For a test that spawns, signals or feeds a program. `reconcile` is the binary under test.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(match program {
            "reconcile" => env!("CARGO_BIN_EXE_reconcile"),
            other => other,
        });
        command
            .args(shlex::split(arguments).expect("balanced quotes"))
            .current_dir(self.dir())
            .env_clear()
            .envs(&self.env)
            .stdin(Stdio::null());
        // A test run that is started in the background ignores these, and a command would inherit that.
        // SAFETY: the closure only makes system calls.
        unsafe {
            command.pre_exec(|| {
                for signal in [libc::SIGHUP, libc::SIGINT] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                Ok(())
            })
        };
        if PEERS.contains(&program) {
            command.env("TF_CLI_ARGS", "-no-color");
        }
        command
    }

    /// Runs any program to its end. The caller checks how it ended.
    #[track_caller]
    pub fn run(&self, program: &str, arguments: &str) -> Run {
        let line = format!("{program} {arguments}");
        match self.command(program, arguments).output() {
            Ok(output) => Run::new(line, &self.root, output),
            Err(error) => panic!("{line}: {error}"),
        }
    }

    #[track_caller]
    pub fn reconcile(&self, arguments: &str) -> Run {
        self.run("reconcile", arguments)
    }

    #[track_caller]
    pub fn tofu(&self, arguments: &str) -> Run {
        self.run("tofu", arguments)
    }

    #[track_caller]
    pub fn terraform(&self, arguments: &str) -> Run {
        self.run("terraform", arguments)
    }

    /// A successful plan as JSON, by `reconcile` or by a peer, which this initialises first.
    #[track_caller]
    pub fn plan(&self, tool: &str) -> Run {
        if !PEERS.contains(&tool) {
            return self.run(tool, "plan --json").success();
        }
        self.run(tool, "init").success();
        self.run(tool, "plan -out=../peer.plan").success();
        self.run(tool, "show -json ../peer.plan").success()
    }
}

/// A loopback port that refuses every connection: bound, so that it stays ours, but not listening.
fn dead_proxy() -> String {
    static SOCKET: LazyLock<TcpSocket> = LazyLock::new(|| {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        socket
    });
    format!("http://{}", SOCKET.local_addr().unwrap())
}
