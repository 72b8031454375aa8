//! The selected profile of the shared AWS files, found from the backend's arguments and environment.

use std::collections::HashMap;

use aws_runtime::env_config::EnvConfigValue;
use aws_runtime::env_config::file::{EnvConfigFileKind, EnvConfigFiles};
use aws_runtime::env_config::section::EnvConfigSections;
use aws_types::os_shim_internal::{Env, Fs};

use crate::diagnostic::{Diagnostic, Result};
use crate::net::with_causes;
use crate::state::backend::Arguments;

const DEFAULT: &str = "default";

pub struct Profile {
    pub name: String,
    /// The block names it, so credentials in the environment do not count.
    pub is_given: bool,
    pub files: EnvConfigFiles,
    sections: EnvConfigSections,
    env: Env,
}

impl Profile {
    pub async fn load(arguments: &mut Arguments<'_>) -> Result<Self> {
        let given = arguments.string("profile", &[]);
        let is_given = given.is_some();
        let name = given.or_else(|| arguments.variable(&["AWS_PROFILE", "AWS_DEFAULT_PROFILE"]));
        let name = name.unwrap_or_else(|| DEFAULT.into());
        let env = Env::from(HashMap::<_, _>::from_iter(arguments.env.clone()));
        let files = files(arguments);
        let loaded =
            aws_config::profile::load(&Fs::real(), &env, &files, Some(name.clone().into())).await;
        let sections = loaded.map_err(|error| {
            Diagnostic::error("Cannot read the shared AWS files")
                .detail(with_causes(&error))
                .help("They may name the backend's endpoint and credentials, so repair them.")
        })?;
        Ok(Self {
            name,
            is_given,
            files,
            sections,
            env,
        })
    }

    /// Whether someone asked for it by name, and no file has it.
    pub fn is_missing(&self) -> bool {
        self.name != DEFAULT && self.sections.get_profile(&self.name).is_none()
    }

    pub fn setting(&self, name: &str) -> Option<&str> {
        self.sections.get(name).filter(|value| !value.is_empty())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.setting(name)
            .is_some_and(|it| it.eq_ignore_ascii_case("true"))
    }

    /// `AWS_ENDPOINT_URL`, or the `endpoint_url` of the profile's `services` or of the profile.
    pub fn endpoint(&self, service: &str) -> Option<String> {
        let find = |value: EnvConfigValue| {
            let (text, _) = value.load(&self.env, Some(&self.sections))?;
            Some(text.into_owned())
        };
        let ignored = EnvConfigValue::new()
            .env("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS")
            .profile("ignore_configured_endpoint_urls");
        if find(ignored).is_some_and(|it| it.eq_ignore_ascii_case("true")) {
            return None;
        }
        let url = EnvConfigValue::new().env("AWS_ENDPOINT_URL");
        find(url.profile("endpoint_url").service_id(service))
    }
}

/// As in the other tools, a file that does not exist is an empty one.
fn files(arguments: &mut Arguments) -> EnvConfigFiles {
    let config = arguments.paths("shared_config_files");
    let mut credentials = arguments.paths("shared_credentials_files");
    credentials.extend(arguments.path("shared_credentials_file", &[]));
    // The builder panics if it is given no file at all.
    let mut files = EnvConfigFiles::builder().with_contents(EnvConfigFileKind::Config, "");
    for (kind, mut paths, variables, default) in [
        (
            EnvConfigFileKind::Config,
            config,
            &["AWS_SHARED_CONFIG_FILE", "AWS_CONFIG_FILE"][..],
            "~/.aws/config",
        ),
        (
            EnvConfigFileKind::Credentials,
            credentials,
            &["AWS_SHARED_CREDENTIALS_FILE"],
            "~/.aws/credentials",
        ),
    ] {
        if paths.is_empty() {
            let path = arguments.variable(variables);
            paths.push(arguments.resolve_path(path.unwrap_or_else(|| default.into())));
        }
        for path in paths.into_iter().filter(|path| path.exists()) {
            files = files.with_file(kind, path);
        }
    }
    files.build()
}
