//! HCL and its JSON form, with spans. Knows nothing of Terraform.

mod ast;
mod body;
mod expression;
mod json;
mod json_body;
mod lexer;
pub mod mishaps;
mod parser;
pub mod print;
mod source;
mod structure;
mod template;
#[cfg(test)]
mod tests;
mod text_file;
mod tree;

pub use ast::*;
pub use body::{Attribute, Block, Body, Content, Label};
pub use json::parse_json_body;
pub use lexer::is_identifier;
pub use parser::{parse_body, parse_expression, parse_expression_at, parse_quoted, parse_template};
#[cfg(test)]
pub use source::decode_text;
pub use source::{read_secret_source, read_source, shown_name};
pub use text_file::{TextFile, changed_meanwhile};
pub use tree::{Dialect, Edit, Editor, Neighbour, format};
