//! The calls to AWS STS: assuming a role, and asking whose credentials these are.

use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use aws_credential_types::Credentials;
use reqwest::Method;
use serde::Deserialize;

use super::aws::{self, Call, Called, Service};
use crate::state::backend::Arguments;
use crate::state::backend::transport::Transport;

const SESSION_NAME: &str = "reconcile";

/// The parameters of a request to assume a role.
#[derive(Default)]
pub struct Role(Vec<(String, String)>);

pub struct WebIdentity {
    role: Role,
    token: Token,
}

enum Token {
    Text(String),
    /// Read at each use, since whoever issues the token renews it.
    File(PathBuf),
}

impl Role {
    pub fn new(arguments: &mut Arguments) -> Option<Self> {
        for name in [
            "assume_role_duration_seconds",
            "assume_role_policy",
            "assume_role_policy_arns",
            "assume_role_tags",
            "assume_role_transitive_tag_keys",
        ] {
            arguments.unsupported(name, "Give it inside `assume_role = { … }`.");
        }
        let mut older = Self::default();
        let arn = arguments.string("role_arn", &[]);
        older.set("RoleSessionName", Some(session_name(arguments, &[])));
        older.set("ExternalId", arguments.string("external_id", &[]));
        older.set("RoleArn", arn.clone());
        let role = arguments.nested("assume_role", |it| {
            let mut role = Self::common(it, &[], &[]);
            role.set("ExternalId", it.string("external_id", &[]));
            role.set("SourceIdentity", it.string("source_identity", &[]));
            let (keys, values): (Vec<_>, Vec<_>) = it.string_map("tags").into_iter().unzip();
            role.set_all("Tags", ".Key", keys);
            role.set_all("Tags", ".Value", values);
            role.set_all("TransitiveTagKeys", "", it.strings("transitive_tag_keys"));
            role
        });
        role.or(arn.map(|_| older))
    }

    fn common(arguments: &mut Arguments, arn_variables: &[&str], name_variables: &[&str]) -> Self {
        let mut role = Self::default();
        role.set(
            "RoleArn",
            Some(arguments.required("role_arn", arn_variables)),
        );
        role.set(
            "RoleSessionName",
            Some(session_name(arguments, name_variables)),
        );
        role.set("Policy", arguments.string("policy", &[]));
        role.set_all("PolicyArns", ".arn", arguments.strings("policy_arns"));
        match arguments
            .string("duration", &[])
            .map(|text| text.parse::<jiff::SignedDuration>())
        {
            Some(Ok(time)) => role.set("DurationSeconds", Some(time.as_secs().to_string())),
            Some(Err(_)) => {
                arguments.invalid("duration", "It must be a duration, such as `1h30m`.")
            }
            None => {}
        }
        role
    }

    fn set(&mut self, name: &str, value: Option<String>) {
        self.0.extend(value.map(|value| (name.to_owned(), value)));
    }

    fn set_all(&mut self, list: &str, field: &str, values: Vec<String>) {
        let names = (1..).map(|number| format!("{list}.member.{number}{field}"));
        self.0.extend(names.zip(values));
    }
}

fn session_name(arguments: &mut Arguments, variables: &[&str]) -> String {
    arguments
        .string("session_name", variables)
        .unwrap_or_else(|| SESSION_NAME.into())
}

impl WebIdentity {
    /// The one that a Kubernetes service account or a pipeline puts in the environment.
    pub fn ambient(arguments: &Arguments) -> Option<Self> {
        let file = arguments.variable(&["AWS_WEB_IDENTITY_TOKEN_FILE"])?;
        let name = arguments.variable(&["AWS_ROLE_SESSION_NAME"]);
        let mut role = Role::default();
        role.set("RoleArn", arguments.variable(&["AWS_ROLE_ARN"]));
        role.set("RoleSessionName", name.or(Some(SESSION_NAME.into())));
        let token = Token::File(file.into());
        Some(Self { role, token })
    }

    pub fn new(arguments: &mut Arguments) -> Option<Self> {
        arguments.nested("assume_role_with_web_identity", |it| {
            let role = Role::common(it, &["AWS_ROLE_ARN"], &["AWS_ROLE_SESSION_NAME"]);
            let text = it.string("web_identity_token", &["AWS_WEB_IDENTITY_TOKEN"]);
            let file = it.path("web_identity_token_file", &["AWS_WEB_IDENTITY_TOKEN_FILE"]);
            let token = text.map(Token::Text).or(file.map(Token::File));
            if token.is_none() {
                it.invalid(
                    "web_identity_token",
                    "It or `web_identity_token_file` is needed.",
                );
            }
            Some(Self {
                role,
                token: token?,
            })
        })?
    }
}

#[derive(Deserialize)]
struct Response {
    #[serde(
        rename = "AssumeRoleResult",
        alias = "AssumeRoleWithWebIdentityResult",
        alias = "GetCallerIdentityResult"
    )]
    result: Outcome,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Outcome {
    credentials: Option<Issued>,
    account: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Issued {
    access_key_id: String,
    secret_access_key: String,
    session_token: String,
    expiration: String,
}

const UNREADABLE: &str = "The answer of sts cannot be read";

pub struct Sts<'a> {
    pub service: &'a Service,
    pub transport: &'a Transport,
}

impl Sts<'_> {
    pub async fn assume(&self, role: &Role, caller: &Credentials) -> Called<Credentials> {
        issued(self.call("AssumeRole", &role.0, Some(caller)).await?)
    }

    pub async fn assume_web_identity(&self, identity: &WebIdentity) -> Called<Credentials> {
        let token = match &identity.token {
            Token::Text(token) => token.clone(),
            Token::File(path) => std::fs::read_to_string(path)
                .map_err(|error| format!("Cannot read {}: {error}", path.display()))?,
        };
        let mut parameters = identity.role.0.clone();
        parameters.push(("WebIdentityToken".into(), token.trim().into()));
        issued(
            self.call("AssumeRoleWithWebIdentity", &parameters, None)
                .await?,
        )
    }

    pub async fn account(&self, caller: &Credentials) -> Called<String> {
        let outcome = self.call("GetCallerIdentity", &[], Some(caller)).await?;
        Ok(outcome.account.ok_or(UNREADABLE)?)
    }

    async fn call(
        &self,
        action: &str,
        parameters: &[(String, String)],
        caller: Option<&Credentials>,
    ) -> Called<Outcome> {
        let body = url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("Action", action), ("Version", "2011-06-15")])
            .extend_pairs(parameters)
            .finish();
        let call = Call {
            service: self.service,
            method: Method::POST,
            url: self.service.url.clone(),
            headers: vec![("content-type", "application/x-www-form-urlencoded".into())],
            body: body.into(),
        };
        let reply = call.send(self.transport, caller).await?;
        if !reply.status.is_success() {
            return Err(format!(
                "{action} failed: {}",
                aws::refusal(self.service, &reply)
            ));
        }
        let response: Response =
            quick_xml::de::from_reader(&*reply.body).map_err(|_| UNREADABLE)?;
        Ok(response.result)
    }
}

fn issued(outcome: Outcome) -> Called<Credentials> {
    let issued = outcome.credentials.ok_or(UNREADABLE)?;
    let expiry: jiff::Timestamp = issued.expiration.parse().map_err(|_| UNREADABLE)?;
    let expiry = UNIX_EPOCH + Duration::from_secs(expiry.as_second().max(0).unsigned_abs());
    let (id, secret, token) = (
        issued.access_key_id,
        issued.secret_access_key,
        issued.session_token,
    );
    Ok(Credentials::new(
        id,
        secret,
        Some(token),
        Some(expiry),
        "sts",
    ))
}
