//! Reads addresses back from the text that they print as.

use std::str::FromStr;

use super::{
    ConfigResource, Instance, Key, Mode, ModuleInstance, ProviderAddr, ProviderConfigAddr,
    Resource, Target,
};
use crate::diagnostic::Diagnostic;
use crate::value::{Name, Value};

/// Says what is wrong with the text.
type Parsed<T> = Result<T, &'static str>;

/// A name and the key after it. Every address is a row of these, joined by dots.
type Part<'a> = (&'a str, Key);

fn parts(text: &str) -> Parsed<Vec<Part<'_>>> {
    let mut parts = Vec::new();
    let mut rest = text.trim();
    loop {
        let continues = |c: char| c == '-' || unicode_ident::is_xid_continue(c);
        let (name, after) = rest.split_at(rest.find(|c| !continues(c)).unwrap_or(rest.len()));
        if !name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
            return Err("A name must start with a letter or an underscore.");
        }
        let (key, after) = match after.strip_prefix('[') {
            Some(inside) => key(inside.trim_start())?,
            None => (Key::None, after),
        };
        parts.push((name, key));
        match after.strip_prefix('.') {
            Some(next) => rest = next,
            None if after.is_empty() => return Ok(parts),
            None => return Err("Only a dot, or one key in brackets, may follow a name."),
        }
    }
}

/// Reads a key and its closing bracket.
fn key(text: &str) -> Parsed<(Key, &str)> {
    let (key, rest) = if let Some(inside) = text.strip_prefix('"') {
        let (string, rest) = quoted(inside)?;
        (Key::from_value(&Value::from(string)), rest)
    } else {
        let end = text.find(|c: char| !c.is_ascii_digit());
        let (digits, rest) = text.split_at(end.unwrap_or(text.len()));
        (digits.parse().ok().map(Key::Int), rest)
    };
    let key = key.ok_or(
        "A key is a whole number or a string in double quotes. \
         A shell removes those quotes unless the whole address is in single quotes.",
    )?;
    let rest = rest.trim_start().strip_prefix(']');
    Ok((key, rest.ok_or("A key must end with `]`.")?))
}

/// Reads a string and its closing quote.
fn quoted(text: &str) -> Parsed<(String, &str)> {
    let mut string = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next().ok_or("A string has no closing quote.")? {
            '"' => return Ok((string, chars.as_str())),
            '\\' => string.push(escaped(&mut chars).ok_or("A string has an invalid escape.")?),
            sign @ ('$' | '%') => {
                let after = chars.as_str().strip_prefix(sign);
                if after.is_some_and(|after| after.starts_with('{')) {
                    chars.next();
                }
                string.push(sign);
            }
            other => string.push(other),
        }
    }
}

fn escaped(chars: &mut std::str::Chars) -> Option<char> {
    let digits = match chars.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        literal @ ('"' | '\\') => return Some(literal),
        'u' => 4,
        'U' => 8,
        _ => return None,
    };
    let code = (0..digits).try_fold(0, |code, _| Some(code << 4 | chars.next()?.to_digit(16)?));
    char::from_u32(code?)
}

/// Splits off the leading `module.NAME[KEY]` pairs.
fn module<'a, 'b>(mut parts: &'a [Part<'b>]) -> (ModuleInstance, &'a [Part<'b>]) {
    let mut steps = Vec::new();
    while let [("module", Key::None), (call, key), rest @ ..] = parts {
        steps.push((Name::from(*call), key.clone()));
        parts = rest;
    }
    (steps.into_iter().collect(), parts)
}

fn target(text: &str) -> Parsed<Target> {
    let parts = parts(text)?;
    let (module, rest) = module(&parts);
    let (mode, rest) = match rest {
        [] => return Ok(Target::Module(module)),
        [("data", Key::None), rest @ ..] => (Mode::Data, rest),
        [("ephemeral", Key::None), rest @ ..] => (Mode::Ephemeral, rest),
        [("resource", Key::None), rest @ ..] if rest.len() == 2 => (Mode::Managed, rest),
        _ => (Mode::Managed, rest),
    };
    let [(type_name, Key::None), (name, key)] = rest else {
        return Err("A resource is named by its type and its name, with nothing after its key.");
    };
    let resource = Resource {
        mode,
        type_name: (*type_name).into(),
        name: (*name).into(),
    };
    Ok(Target::Resource(Instance {
        module,
        resource,
        key: key.clone(),
    }))
}

fn instance(text: &str) -> Parsed<Instance> {
    match target(text)? {
        Target::Resource(instance) => Ok(instance),
        Target::Module(_) => Err("This names a module, not a resource."),
    }
}

fn has_keys(module: &ModuleInstance) -> bool {
    module.steps().iter().any(|(_, key)| *key != Key::None)
}

fn config_resource(text: &str) -> Parsed<ConfigResource> {
    let instance = instance(text)?;
    if instance.key != Key::None || has_keys(&instance.module) {
        return Err("This must name a whole block, without instance keys.");
    }
    Ok(instance.config())
}

fn module_instance(text: &str) -> Parsed<ModuleInstance> {
    if text.is_empty() {
        return Ok(ModuleInstance::default());
    }
    match target(text)? {
        Target::Module(module) => Ok(module),
        Target::Resource(_) => Err("This names a resource, not a module."),
    }
}

fn provider(text: &str) -> Parsed<ProviderAddr> {
    let is_name = |part: &str| {
        let allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        part.starts_with(char::is_alphanumeric) && part.chars().all(allowed)
    };
    let is_host = |host: &str| {
        let (name, port) = host.split_once(':').unwrap_or((host, "443"));
        name.split('.').all(is_name) && port.parse::<u16>().is_ok()
    };
    let address = match text.split('/').collect::<Vec<_>>()[..] {
        [name] => ProviderAddr::public("hashicorp", name),
        [namespace, name] => ProviderAddr::public(namespace, name),
        [host, namespace, name] if is_host(host) => {
            ProviderAddr::new(host.strip_suffix(":443").unwrap_or(host), namespace, name)
        }
        [_, _, _] => return Err("The first of three parts must be a host name."),
        _ => return Err("A source has at most three parts."),
    };
    if !is_name(&address.namespace) || !is_name(&address.name) {
        return Err("A namespace and a type hold only letters, digits, dashes and underscores.");
    }
    Ok(address)
}

fn provider_config(text: &str) -> Parsed<ProviderConfigAddr> {
    let parts = parts(text)?;
    let (module, rest) = module(&parts);
    let (source, alias, key) = match rest {
        _ if has_keys(&module) => return Err("A provider's module has no instance keys."),
        [("provider", Key::Str(source))] => (source, None, Key::None),
        [("provider", Key::Str(source)), (alias, key)] => {
            (source, Some(Name::from(*alias)), key.clone())
        }
        _ => return Err("The provider's source must be in brackets."),
    };
    Ok(ProviderConfigAddr {
        module: module.path(),
        provider: provider(source)?,
        alias,
        key,
    })
}

macro_rules! from_str {
    ($($ty:ty: $parse:ident, $what:literal, $example:literal;)*) => {$(
        impl FromStr for $ty {
            type Err = Diagnostic;

            fn from_str(text: &str) -> Result<Self, Diagnostic> {
                $parse(text).map_err(|why| invalid(text, $what, why, $example))
            }
        }
    )*};
}

from_str! {
    Target: target, "address", r#"`module.app`, `aws_vpc.main` or `aws_subnet.private["a"]`"#;
    Instance: instance, "resource address", r#"`aws_vpc.main` or `module.app.aws_subnet.private["a"]`"#;
    ConfigResource: config_resource, "resource address", "`aws_vpc.main` or `module.app.aws_subnet.private`";
    ModuleInstance: module_instance, "module address", r#"`module.app` or `module.app["a"].module.db`"#;
    ProviderAddr: provider, "provider source", "`hashicorp/aws` or `example.com/acme/cloud`";
    ProviderConfigAddr: provider_config, "provider address", r#"`provider["registry.terraform.io/hashicorp/aws"].west`"#;
}

fn invalid(text: &str, what: &str, why: &str, example: &str) -> Diagnostic {
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let shown: String = text.chars().take(200).map(printable).collect();
    Diagnostic::error(format!("Invalid {what} `{shown}`"))
        .detail(why)
        .help(format!("Write it like {example}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reprinted<T: FromStr + ToString>(text: &str) -> Option<String> {
        text.parse::<T>().ok().map(|address| address.to_string())
    }

    #[test]
    fn addresses_parse_back_from_what_they_print() {
        for text in [
            "a.b",
            "data.a.b[0]",
            "ephemeral.a.b",
            "module.m",
            "resource.module.m[0]",
            "resource.data.a",
            "resource.ephemeral.a",
            "resource.a",
            r#"module.m["x.y]"].module.n[2].a_1.é-b["q\"\\\n$${x}%%{y}\u001b"]"#,
        ] {
            assert_eq!(reprinted::<Target>(text).as_deref(), Some(text));
        }
        let config = r#"module.a.provider["example.com:8443/acme/cloud"].west["k"]"#;
        assert_eq!(reprinted::<ProviderConfigAddr>(config).unwrap(), config);
    }

    #[test]
    fn any_key_survives_printing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut address: Instance = "a.b".parse().unwrap();
        for _ in 0..2000 {
            let key: String = (0..6)
                .filter_map(|_| rng.choice("$%{}\"\\]\nu0".chars().collect::<Vec<_>>()))
                .collect();
            address.key = Key::Str(key.into());
            assert_eq!(address.to_string().parse::<Instance>().unwrap(), address);
        }
    }

    #[test]
    fn provider_sources_are_completed() {
        for text in [
            "aws",
            "HashiCorp/AWS",
            "registry.terraform.io:443/hashicorp/aws",
        ] {
            let full = reprinted::<ProviderAddr>(text).unwrap();
            assert_eq!(full, "registry.terraform.io/hashicorp/aws");
        }
        for text in ["", "a/b/c/d", "../a/b", "a/..", "a//b", "h:x/a/b", "a b"] {
            assert_eq!(reprinted::<ProviderAddr>(text), None, "{text}");
        }
    }

    #[test]
    fn malformed_addresses_are_refused() {
        for text in [
            "",
            "a",
            "a.",
            "a.b.c",
            "a[0].b",
            "a.b[x]",
            "a.b[-1]",
            "a.b[0][1]",
            "a.b[\"x]",
            "data.a",
            "module.m",
            "1.b",
            "a.b[\"\\q\"]",
        ] {
            assert_eq!(reprinted::<Instance>(text), None, "{text}");
        }
        assert_eq!(reprinted::<ConfigResource>("module.m[0].a.b"), None);
    }
}
