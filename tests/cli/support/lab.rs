//! The real peers, providers and servers that `tests/lab/install` sets up.

use std::collections::BTreeMap;
use std::env;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

/// The lab's folder, if it is installed.
pub fn lab() -> Option<&'static Path> {
    static LAB: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let default = || Some(env::home_dir()?.join(".cache/reconcile-lab"));
        let folder = env::var_os("RECONCILE_LAB").map(PathBuf::from);
        let folder = folder.or_else(default)?;
        folder.join("installed").exists().then_some(folder)
    });
    LAB.as_deref()
}

fn installed_lab() -> &'static Path {
    lab().expect("this test needs the lab; run tests/lab/install")
}

/// The version and the executable of one of the lab's providers, such as `hashicorp/random`.
pub fn lab_provider(source: &str) -> (String, PathBuf) {
    let only_child = |folder: &Path| folder.read_dir().unwrap().next().unwrap().unwrap().path();
    let plugins = installed_lab().join("env/plugins/registry.terraform.io");
    let version = only_child(&plugins.join(source));
    let executable = only_child(&only_child(&version));
    let version = version.file_name().unwrap().to_str().unwrap();
    (version.to_owned(), executable)
}

/// The lab's programs, then the system's.
pub(super) fn search_path() -> String {
    let system = "/usr/local/bin:/usr/bin:/bin";
    match lab().map(Path::display) {
        Some(lab) => format!("{lab}/env/bin:{lab}/venv/bin:{system}"),
        None => system.to_owned(),
    }
}

/// A fresh server on loopback. It stops when this is dropped, or when the test process dies.
pub struct Service {
    script: Child,
    env: BTreeMap<String, String>,
}

impl Service {
    /// `name` is a script in `tests/lab/services`, such as `aws` or `postgres`.
    pub fn start(name: &str) -> Self {
        Self::start_with(name, &[])
    }

    /// `settings` are environment variables for the script.
    pub fn start_with(name: &str, settings: &[(&str, &str)]) -> Self {
        let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lab/services");
        let mut script = Command::new(scripts.join(name))
            // The server lives as long as this command, which lives as long as its input is open.
            .args(["sh", "-c", "env; echo; exec cat"])
            .env_clear()
            .envs(settings.iter().copied())
            .env("PATH", search_path())
            .env("RECONCILE_LAB", installed_lab())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(script.stdout.take().unwrap());
        let env: BTreeMap<_, _> = output
            .lines()
            .map_while(|line| {
                let line = line.ok()?;
                let (name, value) = line.split_once('=')?;
                Some((name.to_owned(), value.to_owned()))
            })
            .filter(|(name, _)| !matches!(&**name, "PATH" | "PWD" | "OLDPWD" | "SHLVL" | "_"))
            .collect();
        let service = Self { script, env };
        assert!(!service.env.is_empty(), "{name} did not start");
        service
    }

    /// The variables that lead a client to this server.
    pub fn env(&self) -> &BTreeMap<String, String> {
        &self.env
    }

    pub fn var(&self, name: &str) -> &str {
        &self.env[name]
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        // Waiting closes the script's input first.
        let _ = self.script.wait();
    }
}
