//! HCL and its JSON form, with spans. Knows nothing of Terraform.

mod ast;

pub use ast::*;
