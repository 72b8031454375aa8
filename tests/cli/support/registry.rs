//! A registry on loopback, made of documents that a test can replace.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Cursor, Write};
use std::sync::{Arc, LazyLock, Mutex};

use aws_lc_rs::digest::{SHA256, digest};
use pgp::composed::{DetachedSignature, KeyType, SecretKeyParamsBuilder, SignedSecretKey};
use pgp::crypto::hash::HashAlgorithm;
use pgp::ser::Serialize;
use pgp::types::Password;
use rand::rngs::OsRng;
use serde_json::{Value, json};

use super::{Project, Response, Server};

static KEY: LazyLock<SignedSecretKey> = LazyLock::new(|| {
    let mut parameters = SecretKeyParamsBuilder::default();
    parameters
        .key_type(KeyType::Ed25519Legacy)
        .can_certify(true)
        .can_sign(true)
        .primary_user_id("test key".into());
    parameters.build().unwrap().generate(OsRng).unwrap()
});

pub struct Registry {
    pub server: Server,
    /// By path. Each answer is given once, except the last, which stays.
    answers: Arc<Mutex<BTreeMap<String, VecDeque<Response>>>>,
}

impl Registry {
    pub fn start() -> Self {
        let answers = Arc::<Mutex<BTreeMap<String, VecDeque<Response>>>>::default();
        let served = answers.clone();
        let server =
            Server::https(
                move |request| match served.lock().unwrap().get_mut(&request.path) {
                    Some(queue) if queue.len() > 1 => queue.pop_front().unwrap(),
                    Some(queue) => queue[0].clone(),
                    None => Response::status(404),
                },
            );
        let registry = Self { server, answers };
        let services = json!({"providers.v1": "/providers/", "modules.v1": "/modules/"});
        registry.put("/.well-known/terraform.json", Response::json(services));
        registry
    }

    /// A project that has no mirror and an empty cache, so that it must download what it needs.
    pub fn client(&self, config: &str) -> Project {
        let config = config.replace("REGISTRY", &self.server.host());
        let mut project = Project::with_config(&config).trusting_servers();
        project.remove_env("TF_CLI_CONFIG_FILE");
        project.remove_env("XDG_CACHE_HOME");
        project
    }

    /// A block for the CLI configuration, by which this answers for `host`.
    pub fn standing_in_for(&self, host: &str) -> String {
        let url = self.server.url();
        let services =
            format!(r#""providers.v1" = "{url}/providers/", "modules.v1" = "{url}/modules/""#);
        format!("host {host:?} {{ services = {{ {services} }} }}\n")
    }

    pub fn put(&self, path: &str, response: Response) {
        let mut answers = self.answers.lock().unwrap();
        answers.insert(path.to_owned(), [response].into());
    }

    /// Answers the next request for `path` with this, and later ones as before.
    pub fn once(&self, path: &str, response: Response) {
        let mut answers = self.answers.lock().unwrap();
        answers.get_mut(path).unwrap().push_front(response);
    }

    pub fn hits(&self, path: &str) -> usize {
        let requests = self.server.requests();
        requests.iter().filter(|r| r.path == path).count()
    }

    /// Lists the versions of the provider `acme/NAME`.
    pub fn list(&self, name: &str, versions: &[&str]) {
        let (os, arch) = platform();
        let platforms = json!([{"os": os, "arch": arch}]);
        let entry = |v| json!({"version": v, "protocols": ["5.0"], "platforms": platforms});
        let versions: Vec<_> = versions.iter().map(entry).collect();
        let path = format!("/providers/acme/{name}/versions");
        self.put(&path, Response::json(json!({"versions": versions})));
    }

    /// Makes `zip` the only version of `acme/NAME`, signed, with files under `/NAME/VERSION/`.
    pub fn publish(&self, name: &str, version: &str, zip: &[u8]) -> Release {
        let (os, arch) = platform();
        let (files, shasum) = (format!("/{name}/{version}"), sha256(zip));
        let filename = format!("terraform-provider-{name}_{version}_{os}_{arch}.zip");
        let sums = format!(
            "{shasum}  {filename}\n{}  other_platform.zip\n",
            sha256(b"")
        );
        let key = KEY.to_public_key().to_armored_string(Default::default());
        let release = Release {
            path: format!("/providers/acme/{name}/{version}/download/{os}/{arch}"),
            document: json!({
                "protocols": ["5.0"], "os": os, "arch": arch,
                "filename": filename,
                "shasum": shasum,
                "download_url": format!("{files}/zip"),
                "shasums_url": format!("{files}/sums"),
                "shasums_signature_url": format!("{files}/signature"),
                "signing_keys": {"gpg_public_keys": [{"ascii_armor": key.unwrap()}]},
            }),
        };
        self.list(name, &[version]);
        self.put(&release.path, Response::json(release.document.clone()));
        self.put(&format!("{files}/zip"), Response::ok(zip));
        self.put(&format!("{files}/signature"), Response::ok(sign(&sums)));
        self.put(&format!("{files}/sums"), Response::ok(sums));
        release
    }
}

/// What the registry says about one package, and where it says it.
pub struct Release {
    pub path: String,
    pub document: Value,
}

fn sign(text: &str) -> Vec<u8> {
    let (key, hash) = (&KEY.primary_key, HashAlgorithm::Sha256);
    let signature =
        DetachedSignature::sign_binary_data(OsRng, key, &Password::empty(), hash, text.as_bytes());
    signature.unwrap().to_bytes().unwrap()
}

/// The system and the processor, as releases name them.
pub fn platform() -> (&'static str, &'static str) {
    let pick = |first: bool, [a, b]: [&'static str; 2]| if first { a } else { b };
    (
        pick(cfg!(target_os = "macos"), ["darwin", "linux"]),
        pick(cfg!(target_arch = "aarch64"), ["arm64", "amd64"]),
    )
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(digest(&SHA256, bytes))
}

/// Uncompressed, since compressing a real provider takes long in a debug build.
pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let options = zip::write::SimpleFileOptions::default()
        .compression_method(zip::CompressionMethod::Stored)
        .unix_permissions(0o755);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, options).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
