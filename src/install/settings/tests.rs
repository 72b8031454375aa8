use super::*;
use crate::install::files::write;

/// Settings for a home folder with these files.
fn load(files: &[(&str, &str)], env: &[(&str, &str)]) -> Result<Settings> {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in files {
        write(&home.path().join(name), text).unwrap();
    }
    let home = home.path().to_str().unwrap();
    let base = [("HOME", home), ("XDG_DATA_DIRS", home)];
    let env = base.iter().chain(env);
    let env = env.map(|(name, value)| (name.to_string(), value.to_string()));
    Settings::from_environment(&Default::default(), &env.collect(), &[])
}

/// For each method, the hosts under which it is asked for a provider.
fn hosts(settings: &Settings, source: &str) -> Vec<String> {
    let address = source.parse().unwrap();
    let hosts = |method: &Method| {
        let addresses = method.addresses(&address);
        let hosts: Vec<_> = addresses.iter().map(|address| &*address.host).collect();
        hosts.join(" ").replace("registry.", "")
    };
    settings.methods.iter().map(hosts).collect()
}

#[test]
fn include_and_exclude_choose_methods_and_hosts() {
    let text = r#"
        provider_installation {
          filesystem_mirror {
            path    = "/mirror"
            include = ["hashicorp/*", "example.com/*/*"]
            exclude = ["registry.opentofu.org/hashicorp/aws"]
          }
          direct { include = ["registry.opentofu.org/*/*"] }
        }"#;
    let settings = load(&[(".terraformrc", text)], &[]).unwrap();
    for (source, expected) in [
        (
            "hashicorp/tls",
            ["terraform.io opentofu.org", "opentofu.org"],
        ),
        ("hashicorp/aws", ["", "opentofu.org"]),
        ("example.com/a/b", ["example.com", ""]),
    ] {
        assert_eq!(hosts(&settings, source), expected, "{source}");
    }
}

#[test]
fn an_implied_mirror_keeps_its_providers_from_the_registry() {
    let package = ".terraform.d/plugins/registry.opentofu.org/acme/x/1.0.0/linux_amd64/file";
    let settings = load(&[(package, "")], &[]).unwrap();
    assert_eq!(hosts(&settings, "acme/x")[1], "");
    assert_eq!(hosts(&settings, "acme/y")[1], "terraform.io");
}

#[test]
fn gathers_tokens_and_lets_the_environment_win() {
    let main = r#"
        plugin_cache_dir = "${BASE}/$NAME"
        credentials "A.example:443" { token = "file" }
        credentials "my-b.example" { token = "file" }"#;
    let login = r#"{"credentials": {"c.example": {"token": "login"}}}"#;
    let files = [
        (".tofurc", main),
        (".terraform.d/credentials.tfrc.json", login),
    ];
    let env = [
        ("TF_TOKEN_my__b_example", "variable"),
        ("BASE", "/base"),
        ("NAME", "cache"),
    ];
    let settings = load(&files, &env).unwrap();
    assert_eq!(settings.tokens["a.example"], "file");
    assert_eq!(settings.tokens["my-b.example"], "variable");
    assert_eq!(settings.tokens["c.example"], "login");
    assert_eq!(settings.plugin_cache.unwrap(), Path::new("/base/cache"));
}

#[test]
fn refuses_a_block_that_it_cannot_follow() {
    for (method, message) in [
        ("filesystem_miror {}", "Unknown installation method"),
        ("filesystem_mirror {}", "needs `path`"),
        (r#"network_mirror { url = "http://a.example" }"#, "https"),
        (
            r#"direct { exclude = ["aws"] }"#,
            "Invalid provider pattern",
        ),
        (r#"direct { exclude = "a/b" }"#, "a list of strings"),
    ] {
        let text = format!("provider_installation {{\n{method}\n}}");
        let error = load(&[(".terraformrc", &text)], &[]).err().unwrap();
        let error = error.to_string();
        assert!(error.contains(".terraformrc:2: "), "{error}");
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn patience_comes_from_the_file_and_then_the_environment() {
    let text = "registry_protocols { retry_count = 5 request_timeout_seconds = 7 }";
    let env = [("TF_REGISTRY_DISCOVERY_RETRY", "0")];
    let settings = load(&[(".tofurc", text)], &env).unwrap();
    assert_eq!((settings.retries, settings.timeout.as_secs()), (0, 7));
}

#[test]
fn names_what_it_would_otherwise_ignore() {
    let text = r#"provider_installation { direct { exlude = ["a/b"] download_retry_count = 1 } }"#;
    let warnings = load(&[(".tofurc", text)], &[]).unwrap().warnings;
    let helps: Vec<_> = warnings.iter().map(|w| w.help.as_deref()).collect();
    assert_eq!(helps, [Some("Did you mean `exclude`?")]);

    let error = load(&[], &[(REATTACH, "{}")]).err().unwrap().to_string();
    assert!(error.contains("TF_REATTACH_PROVIDERS is not supported"));
}

#[test]
fn terraforms_registry_is_asked_only_where_the_user_named_it() {
    let direct =
        |include| format!("provider_installation {{ direct {{ include = [{include:?}] }} }}");
    let proxied = r#"host "registry.terraform.io" { services = { "providers.v1" = "/p/" } }"#;
    for (text, is_chosen, expected) in [
        ("", false, OPENTOFU_REGISTRY),
        (&direct("hashicorp/*"), false, OPENTOFU_REGISTRY),
        (
            &direct("registry.terraform.io/*/*"),
            false,
            TERRAFORM_REGISTRY,
        ),
        (proxied, false, TERRAFORM_REGISTRY),
        ("", true, TERRAFORM_REGISTRY),
    ] {
        let settings = load(&[(".terraformrc", text)], &[]).unwrap();
        let default = (!is_chosen).then(|| settings.default_registry());
        let asked = settings.methods[0]
            .addresses_preferring(&ProviderAddr::public("hashicorp", "tls"), default);
        assert_eq!(
            asked,
            [ProviderAddr::new(expected, "hashicorp", "tls")],
            "{text}"
        );
    }
}
