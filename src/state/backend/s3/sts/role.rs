//! The roles to assume, as the backend's arguments and the environment describe them.

use std::path::PathBuf;

use crate::state::backend::Arguments;
use crate::state::backend::s3::aws::AwsResult;

const SESSION_NAME: &str = "reconcile";

/// What both ways of assuming a role ask for.
#[derive(Default)]
pub struct Session {
    pub role_arn: Option<String>,
    pub name: String,
    pub policy: Option<String>,
    pub policy_arns: Vec<String>,
    pub duration_seconds: Option<i32>,
}

/// A role that is assumed with other credentials.
#[derive(Default)]
pub struct Role {
    pub session: Session,
    pub external_id: Option<String>,
    pub source_identity: Option<String>,
    pub tags: Vec<(String, String)>,
    pub transitive_tag_keys: Vec<String>,
}

/// A role that is assumed with a token from an identity provider.
pub struct WebIdentity {
    pub session: Session,
    token: Token,
}

enum Token {
    Text(String),
    /// Read at each use, since whoever issues the token renews it.
    File(PathBuf),
}

impl Session {
    fn new(arguments: &mut Arguments, arn_variables: &[&str], name_variables: &[&str]) -> Self {
        Self {
            role_arn: Some(arguments.required("role_arn", arn_variables)),
            name: session_name(arguments, name_variables),
            policy: arguments.string("policy", &[]),
            policy_arns: arguments.strings("policy_arns"),
            duration_seconds: duration_seconds(arguments),
        }
    }
}

fn session_name(arguments: &mut Arguments, variables: &[&str]) -> String {
    arguments
        .string("session_name", variables)
        .unwrap_or_else(|| SESSION_NAME.into())
}

fn duration_seconds(arguments: &mut Arguments) -> Option<i32> {
    let text = arguments.string("duration", &[])?;
    let Ok(duration) = text.parse::<jiff::SignedDuration>() else {
        arguments.invalid("duration", "It must be a duration, such as `1h30m`.");
        return None;
    };
    // STS knows the range that the role allows, and refuses a number outside it.
    Some(duration.as_secs().try_into().unwrap_or(i32::MAX))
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
        let older = Self::from_older_arguments(arguments);
        let role = arguments.nested("assume_role", |it| Self {
            session: Session::new(it, &[], &[]),
            external_id: it.string("external_id", &[]),
            source_identity: it.string("source_identity", &[]),
            tags: it.string_map("tags"),
            transitive_tag_keys: it.strings("transitive_tag_keys"),
        });
        role.or(older)
    }

    /// Older configurations give the role at the top level of the block.
    fn from_older_arguments(arguments: &mut Arguments) -> Option<Self> {
        let session = Session {
            role_arn: arguments.string("role_arn", &[]),
            name: session_name(arguments, &[]),
            ..Session::default()
        };
        let external_id = arguments.string("external_id", &[]);
        session.role_arn.is_some().then(|| Self {
            session,
            external_id,
            ..Self::default()
        })
    }
}

impl WebIdentity {
    /// The one that a Kubernetes service account or a pipeline puts in the environment.
    pub fn ambient(arguments: &Arguments) -> Option<Self> {
        let file = arguments.variable(&["AWS_WEB_IDENTITY_TOKEN_FILE"])?;
        let name = arguments.variable(&["AWS_ROLE_SESSION_NAME"]);
        let session = Session {
            role_arn: arguments.variable(&["AWS_ROLE_ARN"]),
            name: name.unwrap_or_else(|| SESSION_NAME.into()),
            ..Session::default()
        };
        let token = Token::File(arguments.working_dir.resolve(file));
        Some(Self { session, token })
    }

    pub fn new(arguments: &mut Arguments) -> Option<Self> {
        arguments.nested("assume_role_with_web_identity", |it| {
            let session = Session::new(it, &["AWS_ROLE_ARN"], &["AWS_ROLE_SESSION_NAME"]);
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
                session,
                token: token?,
            })
        })?
    }

    pub fn token(&self) -> AwsResult<String> {
        let token = match &self.token {
            Token::Text(token) => token.clone(),
            Token::File(path) => std::fs::read_to_string(path)
                .map_err(|error| format!("Cannot read {}: {error}", path.display()))?,
        };
        Ok(token.trim().into())
    }
}
