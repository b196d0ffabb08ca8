//! Generates `page/types.d.ts` from the messages' types, and fails if the committed file differs.

use std::collections::BTreeMap;
use std::{env, fs};

use regex::Regex;
use ts_rs::{Config, TS, TypeVisitor};

use super::exploring::{ExploreRequest, GatherRequest};
use super::files::{ListRequest, OpenRequest};
use super::play::PlayRequest;
use super::reply::{Refusal, Reply};
use super::request::PageRequest;
use super::room::{Greeting, RoomMessage, RoomView};
use super::solving::SolveRequest;
use super::study::{ExportRequest, StudyRequest};
use super::thinking::{AnalyzeRequest, AttemptRequest, DecideRequest, ReviewRequest, ThinkRequest};
use crate::Engine;
use crate::web::assets::PageConfiguration;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page/types.d.ts");
const COMMAND: &str = "WRITE_TYPES=1 cargo test --lib page_types";

type Cancelled<'a> = &'a dyn Fn() -> bool;
type Answering<Request, Progress, Output> =
    fn(Request, Engine, Cancelled, &dyn Fn(Progress)) -> Result<Output, Refusal>;

struct TypeScript {
    config: Config,
    /// By the type's name.
    declarations: BTreeMap<String, String>,
    /// The members of `Answers`, one for each request.
    answers: String,
}

impl TypeVisitor for TypeScript {
    fn visit<Type: TS + 'static + ?Sized>(&mut self) {
        Type::visit_generics(self);
        // Only a type that derives `TS` has a path, and a declaration.
        if Type::output_path().is_none() {
            return;
        }
        let name = Type::ident(&self.config);
        let text = format!("export {}\n", Type::decl(&self.config));
        match self.declarations.insert(name.clone(), text.clone()) {
            Some(other) => assert_eq!(other, text, "two types are named {name}"),
            None => Type::visit_dependencies(self),
        }
    }
}

// These take the types from the signature of the function that answers, so they cannot differ.
impl TypeScript {
    fn with_progress<Request, Progress: TS + 'static, Output: TS + 'static>(
        &mut self,
        name: &str,
        _: Answering<Request, Progress, Output>,
    ) {
        self.add_answer::<Progress, Output>(name);
    }

    fn search<Request, Output: TS + 'static>(
        &mut self,
        name: &str,
        _: fn(Request, Engine, Cancelled) -> Result<Output, Refusal>,
    ) {
        self.add_answer::<(), Output>(name);
    }

    fn quick<Request, Output: TS + 'static>(
        &mut self,
        name: &str,
        _: fn(Request) -> Result<Output, Refusal>,
    ) {
        self.add_answer::<(), Output>(name);
    }

    fn add_answer<Progress: TS + 'static, Output: TS + 'static>(&mut self, name: &str) {
        self.visit::<(Progress, Output)>();
        let (progress, result) = (Progress::name(&self.config), Output::name(&self.config));
        self.answers += &format!("  {name}: {{ progress: {progress}, result: {result} }},\n");
    }
}

fn generate() -> String {
    let mut types = TypeScript {
        // JSON has no `bigint`.
        config: Config::new().with_large_int("number"),
        declarations: BTreeMap::new(),
        answers: String::new(),
    };
    types.visit::<(PageRequest, Greeting, RoomMessage, Reply<RoomView>)>();
    types.visit::<PageConfiguration>();
    types.quick("play", PlayRequest::answer);
    types.quick("study", StudyRequest::answer);
    types.quick("open", OpenRequest::answer);
    types.quick("list", ListRequest::answer);
    types.quick("gather", GatherRequest::answer);
    types.quick("explore", ExploreRequest::answer);
    types.quick("export", ExportRequest::answer);
    types.search("think", ThinkRequest::answer);
    types.search("decide", DecideRequest::answer);
    types.with_progress("analyze", AnalyzeRequest::answer);
    types.with_progress("review", ReviewRequest::answer);
    types.search("attempt", AttemptRequest::answer);
    types.search("solve", SolveRequest::answer);
    let declarations: String = types.declarations.into_values().collect();
    // Without comments, so that rewording one does not make the file stale.
    let comment = Regex::new(r"(?s)\n/\*\*.*?\*/\n").unwrap();
    let declarations = comment.replace_all(&declarations, "");
    format!(
        "// Generated from src/web/messages by `{COMMAND}`. Do not edit.\n\n\
         /** The replies to each type of request. */\n\
         export type Answers = {{\n{}}};\n{declarations}",
        types.answers
    )
}

#[test]
fn page_types_are_up_to_date() {
    let generated = generate();
    if env::var_os("WRITE_TYPES").is_some() {
        fs::write(PATH, &generated).unwrap();
    }
    let is_current = fs::read_to_string(PATH).is_ok_and(|committed| committed == generated);
    assert!(
        is_current,
        "{PATH} is stale. Write it again with: {COMMAND}"
    );
}
