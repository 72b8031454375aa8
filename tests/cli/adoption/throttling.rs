//! A request that is throttled must not turn a real difference into none.

use std::sync::{Arc, Mutex};

use serde_json::json;

use super::aws_beyond_moto::PROVIDER;
use crate::support::{Project, Response, Server, import_block};

const CLIENT: &str = "aws_cognito_user_pool_client.web";

const CONFIG: &str = r#"
resource "aws_cognito_user_pool_client" "web" {
  name         = "web"
  user_pool_id = "us-east-1_pool"
}
"#;

#[test]
#[ignore = "needs the lab"]
fn a_client_that_has_a_secret_is_never_unchanged_against_a_block_without_one() {
    // Whether each of the coming requests is throttled.
    let script = Arc::new(Mutex::new(Vec::<bool>::new().into_iter()));
    let coming = script.clone();
    let cognito = Server::http(move |_| match coming.lock().unwrap().next() {
        Some(true) => Response::status(429),
        _ => Response::json(json!({"UserPoolClient": {
            "UserPoolId": "us-east-1_pool",
            "ClientId": "client",
            "ClientName": "web",
            "ClientSecret": "made-by-cognito",
        }})),
    });
    let import = import_block(CLIENT, "us-east-1_pool/client");
    let mut project = Project::with_config(&format!("{PROVIDER}{CONFIG}{import}"));
    project.set_env("AWS_ENDPOINT_URL", cognito.url());
    let plan = |answered: usize, throttled: usize| {
        let requests = [vec![false; answered], vec![true; throttled]].concat();
        *script.lock().unwrap() = requests.into_iter();
        project.reconcile("plan --json")
    };

    let replace = json!(["delete", "create"]);
    assert_eq!(
        plan(1, 1).success().change(CLIENT)["change"]["actions"],
        replace
    );
    assert_eq!(
        plan(2, 1).success().change(CLIENT)["change"]["actions"],
        replace
    );
    plan(1, 100)
        .fails_with("The live value of `generate_secret` could not be checked")
        .says(&format!("--assume {CLIENT}.generate_secret"))
        .never_says("made-by-cognito");
}
