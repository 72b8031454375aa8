//! The engine against an in-process provider, so that these tests need no lab.

mod cloud;
mod project;
mod safety;
mod scenario;
