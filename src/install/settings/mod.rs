//! What the environment and the CLI configuration say about installing.

mod method;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use regex::{Captures, Regex};
use url::Url;

use super::files::children;
use super::literal::{self, Item};
use crate::address::{OPENTOFU_REGISTRY, ProviderAddr, TERRAFORM_REGISTRY};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::WorkingDir;

pub(super) use method::{Location, Method};

const DEFAULT_RETRIES: u16 = 2;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// Names providers that are already running, for a debugger or a test harness.
const REATTACH: &str = "TF_REATTACH_PROVIDERS";

/// Holds tokens, so it has no `Debug`.
#[derive(Default)]
pub struct Settings {
    pub(super) working_dir: WorkingDir,
    pub home: Option<PathBuf>,
    /// `.terraform`, or `TF_DATA_DIR`.
    pub data_dir: PathBuf,
    /// Our own cache, shared by all projects.
    pub cache_dir: Option<PathBuf>,
    /// What the user should hear before anything runs.
    pub warnings: Diagnostics,
    /// The cache that the peers use.
    pub(super) plugin_cache: Option<PathBuf>,
    /// Where providers may come from, in order of preference.
    pub(super) methods: Vec<Method>,
    pub(super) dev_overrides: BTreeMap<ProviderAddr, PathBuf>,
    /// By host, with any port.
    pub(super) tokens: BTreeMap<String, String>,
    /// `host` blocks, which stand in for service discovery: by host, then by service.
    pub(super) services: BTreeMap<String, BTreeMap<String, Url>>,
    pub(super) retries: u16,
    /// How long a server may stay silent.
    pub(super) timeout: Duration,
    pub(super) env: BTreeMap<String, String>,
}

impl Settings {
    /// `plugin_dirs`, if there are any, replace every other source of providers.
    pub fn from_environment(
        working_dir: &WorkingDir,
        env: &BTreeMap<String, String>,
        plugin_dirs: &[PathBuf],
    ) -> Result<Self> {
        let mut settings = Self {
            working_dir: working_dir.clone(),
            env: env.clone(),
            retries: DEFAULT_RETRIES,
            timeout: DEFAULT_TIMEOUT,
            ..Self::default()
        };
        settings.home = settings.path("HOME");
        settings.data_dir = working_dir.resolve(settings.relative_data_dir());
        let caches = settings.xdg("XDG_CACHE_HOME", ".cache");
        settings.cache_dir = caches.map(|caches| caches.join("reconcile"));

        let mut errors = Diagnostics::default();
        let mut methods = None;
        for file in settings.configuration_files()? {
            for item in errors.absorb(literal::read(&file)).unwrap_or_default() {
                errors.absorb(settings.apply(&item, &mut methods));
            }
        }
        settings.methods = match methods {
            _ if !plugin_dirs.is_empty() => plugin_dirs
                .iter()
                .map(|dir| Method::folder(working_dir.resolve(dir)))
                .collect(),
            Some(methods) => methods,
            None => Method::implied(settings.implied_mirrors())?,
        };
        errors.absorb(settings.apply_variables());
        errors.or(settings)
    }

    /// They win over the CLI configuration.
    fn apply_variables(&mut self) -> Result<()> {
        if self.variable(REATTACH).is_some() {
            let error = Diagnostic::error(format!("{REATTACH} is not supported"));
            let help = "Unset it. To run a provider that you built, use `dev_overrides` in the CLI configuration.";
            return Err(error.help(help).into());
        }
        let number = |name| {
            self.variable(name)
                .map(|text| number(name, text))
                .transpose()
        };
        let retries = number("TF_REGISTRY_DISCOVERY_RETRY")?;
        let timeout = number("TF_REGISTRY_CLIENT_TIMEOUT")?;
        self.set_patience(retries, timeout);
        let plugin_cache = self.path("TF_PLUGIN_CACHE_DIR");
        self.plugin_cache = plugin_cache.or(self.plugin_cache.take());
        self.tokens.extend(self.env.iter().filter_map(token));
        Ok(())
    }

    fn set_patience(&mut self, retries: Option<u16>, seconds: Option<u16>) {
        self.retries = retries.unwrap_or(self.retries);
        self.timeout = seconds.map_or(self.timeout, |seconds| {
            Duration::from_secs(seconds.max(1).into())
        });
    }

    fn variable(&self, name: &str) -> Option<&str> {
        let value = self.env.get(name).filter(|value| !value.is_empty());
        value.map(String::as_str)
    }

    /// As the user gave it, which is how `path.module` and the list of installed modules have it.
    pub(super) fn relative_data_dir(&self) -> &Path {
        Path::new(self.variable("TF_DATA_DIR").unwrap_or(".terraform"))
    }

    fn path(&self, variable: &str) -> Option<PathBuf> {
        Some(self.working_dir.resolve(self.variable(variable)?))
    }

    fn in_home(&self, path: &str) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(path))
    }

    fn xdg(&self, variable: &str, default: &str) -> Option<PathBuf> {
        let given = self
            .variable(variable)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute());
        given.or_else(|| self.in_home(default))
    }

    fn configuration_files(&mut self) -> Result<Vec<PathBuf>> {
        let named = self.path("TF_CLI_CONFIG_FILE");
        if let Some(file) = named.or_else(|| self.path("TERRAFORM_CONFIG")) {
            if file.exists() {
                return Ok(vec![file]);
            }
            let summary = format!("The CLI configuration {} does not exist", file.display());
            self.warnings.push(Diagnostic::warning(summary));
            return Ok(Vec::new());
        }
        let tofu = self.xdg("XDG_CONFIG_HOME", ".config");
        let tofu = tofu.map(|folder| folder.join("opentofu"));
        let main = [
            self.in_home(".tofurc"),
            self.in_home(".terraformrc"),
            tofu.as_ref().map(|folder| folder.join("tofurc")),
        ];
        let mut files = Vec::from_iter(main.into_iter().flatten().find(|file| file.exists()));
        for folder in [tofu, self.in_home(".terraform.d")].iter().flatten() {
            let extra = children(folder)?.into_iter().filter_map(|(name, path)| {
                (name.ends_with(".tfrc") || name.ends_with(".tfrc.json")).then_some(path)
            });
            files.extend(extra);
        }
        Ok(files)
    }

    fn implied_mirrors(&self) -> Vec<PathBuf> {
        let mut mirrors = vec![self.working_dir.resolve("terraform.d/plugins")];
        mirrors.extend(self.in_home(".terraform.d/plugins"));
        let shared = self.variable("XDG_DATA_DIRS");
        let shared = shared.unwrap_or("/usr/local/share:/usr/share");
        let own = self.xdg("XDG_DATA_HOME", ".local/share");
        for data in own.into_iter().chain(std::env::split_paths(shared)) {
            let data = self.working_dir.resolve(data);
            mirrors.extend(["terraform/plugins", "opentofu/plugins"].map(|path| data.join(path)));
        }
        mirrors
    }

    fn apply(&mut self, item: &Item, methods: &mut Option<Vec<Method>>) -> Result<()> {
        match item.key.as_str() {
            "plugin_cache_dir" => {
                self.plugin_cache = Some(self.working_dir.resolve(self.expand(item.text()?)))
            }
            "credentials" => {
                for host in item.items()? {
                    let token = host.require("token")?.text()?;
                    self.tokens.insert(host_key(&host.key), token.to_owned());
                }
            }
            "host" => {
                for host in item.items()? {
                    self.add_services(host)?;
                }
            }
            "registry_protocols" => {
                let number = |name| {
                    let parse =
                        |item: &Item| number(name, item.text()?).map_err(|e| e.or_at(&item.span));
                    item.get(name)?.map(parse).transpose()
                };
                self.set_patience(number("retry_count")?, number("request_timeout_seconds")?);
            }
            "provider_installation" if methods.is_some() => {
                let error = item.error("Only one `provider_installation` block is allowed");
                return Err(error.into());
            }
            "provider_installation" => {
                let methods = methods.insert(Vec::new());
                for block in item.items()? {
                    match block.key.as_str() {
                        "dev_overrides" => self.add_overrides(block)?,
                        _ => methods.push(Method::parse(
                            block,
                            &self.working_dir,
                            &mut self.warnings,
                        )?),
                    }
                }
            }
            "credentials_helper" => self.warnings.push(
                Diagnostic::warning("Credentials helpers are not supported")
                    .at(&item.span)
                    .help("Give a registry's token in a `credentials` block or in TF_TOKEN_*."),
            ),
            // The file belongs to the peers, and the rest of it is about features of theirs.
            _ => {}
        }
        Ok(())
    }

    fn add_services(&mut self, host: &Item) -> Result<()> {
        let services = self.services.entry(host_key(&host.key)).or_default();
        for service in host.require("services")?.items()? {
            if !matches!(service.key.as_str(), "providers.v1" | "modules.v1") {
                continue;
            }
            let text = service.text()?;
            let url = Url::parse(&format!("https://{}/", host.key)).and_then(|url| url.join(text));
            let url = url.map_err(|error| service.error("Invalid service URL").detail(error))?;
            services.insert(service.key.clone(), url);
        }
        Ok(())
    }

    fn add_overrides(&mut self, block: &Item) -> Result<()> {
        for entry in block.items()? {
            let address = entry.key.parse::<ProviderAddr>();
            let address = address.map_err(|error| error.at(&entry.span))?;
            let folder = entry.text()?;
            let summary = format!("A development override takes {address} from {folder}");
            let warning = Diagnostic::warning(summary).at(&entry.span);
            let detail = "Neither its version nor its checksum is checked.";
            self.warnings.push(warning.detail(detail));
            self.dev_overrides
                .insert(address, self.working_dir.resolve(folder));
        }
        Ok(())
    }

    /// Fills in `$NAME` and `${NAME}`.
    fn expand(&self, text: &str) -> String {
        static VARIABLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\$(?:(\w+)|\{(\w+)\})").expect("a valid pattern"));
        let value = |found: &Captures| {
            let (_, [name]) = found.extract();
            self.env.get(name).cloned().unwrap_or_default()
        };
        VARIABLE.replace_all(text, value).into_owned()
    }

    /// The registry to ask for a source that names no host. HashiCorp offers its own for use with
    /// Terraform, so that is asked only where the user has named it, as a `host` block does.
    pub(super) fn default_registry(&self) -> &'static str {
        if self.services.contains_key(TERRAFORM_REGISTRY) {
            TERRAFORM_REGISTRY
        } else {
            OPENTOFU_REGISTRY
        }
    }

    /// Many publishers have given OpenTofu's registry no key, so OpenTofu asks none of that host.
    pub(super) fn allows_unsigned(&self, host: &str) -> bool {
        host == OPENTOFU_REGISTRY
            && self.variable("OPENTOFU_ENFORCE_GPG_VALIDATION") != Some("true")
    }

    pub(super) fn dev_override(&self, address: &ProviderAddr) -> Option<&Path> {
        let mut overrides = self.dev_overrides.iter();
        let (_, folder) = overrides.find(|(known, _)| known.is_same_provider(address))?;
        Some(folder)
    }
}

fn number(name: &str, text: &str) -> Result<u16> {
    text.parse().map_err(|_| {
        Diagnostic::error(format!("{name} must be a whole number up to {}", u16::MAX)).into()
    })
}

/// Hosts compare in lower case and without the default port.
pub(super) fn host_key(host: &str) -> String {
    host.strip_suffix(":443").unwrap_or(host).to_lowercase()
}

/// In a variable's name, `__` stands for a dash and `_` for a dot.
fn token((variable, token): (&String, &String)) -> Option<(String, String)> {
    let host = variable.strip_prefix("TF_TOKEN_")?;
    let host = host.replace("__", "-").replace('_', ".");
    (!token.is_empty()).then(|| (host_key(&host), token.clone()))
}
