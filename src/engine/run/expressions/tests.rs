use std::collections::BTreeMap;
use std::sync::Arc;

use super::*;
use crate::adopt::{Adopter, Policy};
use crate::config::{self, Config};
use crate::diagnostic::Source;
use crate::engine::graph::Graph;
use crate::engine::run::Run;
use crate::engine::{Engine, Settings};
use crate::rules::Rules;
use crate::syntax;

fn engine(text: &str) -> Engine {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.tf"), text).unwrap();
    let dir = crate::platform::WorkingDir::at(folder.path());
    let root = config::load_root(&dir, &mut Default::default()).unwrap();
    let config = Config {
        modules: [(ModulePath::default(), Arc::clone(&root))].into(),
        settings: config::Settings::load(&dir, &[]).unwrap(),
    };
    let adopter = Adopter::new(
        Rules::load(&config.settings).unwrap().into(),
        Policy::default(),
    );
    let settings = Settings {
        workspace: "default".into(),
        working_dir: folder.path().into(),
        home: None,
        parallelism: 1,
        interrupt: Default::default(),
    };
    Engine::new(config, BTreeMap::new(), adopter, settings, |_| {})
}

#[tokio::test]
async fn a_missing_value_is_an_error_unless_it_was_left_unknown() {
    let engine = engine("variable v {}\nlocals { l = 1 }\nresource a_b c {}");
    let (graph, inputs) = (Graph::build(&engine.config, []).unwrap(), BTreeMap::new());
    let phase = (Purpose::Converge, Phase::Plan);
    let run = Run::new(&engine, &graph, &inputs, phase, None);
    let evaluate = async |text: &str| {
        let expr = syntax::parse_expression(&Source::new("test", text)).unwrap();
        run.expressions.value(&EvalContext::default(), &expr).await
    };
    for text in ["var.v", "local.l", "a_b.c.id", "try(local.l, 2)"] {
        let error = evaluate(text).await.unwrap_err().to_string();
        assert!(error.contains("before it was evaluated"), "{text}: {error}");
    }
    run.values.leave_unknown(&"a_b.c".parse().unwrap());
    assert!(!evaluate("a_b.c.id").await.unwrap().is_known());
}
