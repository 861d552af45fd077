//! What only a real `cargo` run can show. `scripts/test-builds` provides the compilers that these need.
#![cfg(unix)]

mod checks;
mod committed;
mod compilers;
mod constants;
mod dependency;
mod doc_pages;
mod limits;
mod rebuilds;
mod registers;
mod reloading;
mod remedies;
mod user;
mod variants;
mod wgsl;
