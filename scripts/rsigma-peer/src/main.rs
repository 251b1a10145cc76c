//! Runs rsigma-eval on every core, for measure_sigma.py, and prints "RULE LINE" for each match.
//!
//!     rsigma-peer ROUTES EVENTS one|split plain|cross-rule|bloom
//!
//! ROUTES is JSON: all rule files, and for each "Channel EventID" its log source and its rules' files.
//! With "one", a single engine has all rules and prunes them by log source, as the crate documents.
//! With "split", each kind of event has an engine with only its rules, which is quicker.

use rayon::prelude::*;
use rsigma_eval::{event::JsonEvent, Engine};
use rsigma_parser::{LogSource, SigmaRule};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::sync::Arc;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const LINES_AT_ONCE: usize = 16_384;

struct Route {
    engine: Arc<Engine>,
    source: LogSource,
    ids: HashSet<String>,
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn parse(file: &str) -> Vec<SigmaRule> {
    let text = std::fs::read_to_string(file).expect("a rule cannot be read");
    rsigma_parser::parse_sigma_yaml(&text).expect("a rule cannot be parsed").rules
}

fn engine_of<'a>(rules: impl Iterator<Item = &'a SigmaRule>, prefilter: &str) -> Arc<Engine> {
    let mut engine = Engine::new();
    engine.set_cross_rule_ac(prefilter == "cross-rule");
    engine.set_bloom_prefilter(prefilter == "bloom");
    for (index, error) in engine.add_rules(rules) {
        eprintln!("rule {index}: {error}");
    }
    Arc::new(engine)
}

fn routes_of(plan: &Value, one: bool, prefilter: &str) -> HashMap<String, Route> {
    let rules: HashMap<&str, _> = texts(&plan["files"]).into_par_iter().map(|file| (file, parse(file))).collect();
    let shared = one.then(|| engine_of(rules.values().flatten(), prefilter));
    let routes: Vec<_> = plan["routes"].as_object().into_iter().flatten().collect();
    let route_of = |route: &Value| {
        let own: Vec<_> = texts(&route["files"]).into_iter().flat_map(|file| &rules[file]).collect();
        Route {
            engine: shared.clone().unwrap_or_else(|| engine_of(own.iter().copied(), prefilter)),
            source: serde_json::from_value(route["source"].clone()).expect("a log source is wrong"),
            ids: own.iter().filter_map(|rule| rule.id.clone()).collect(),
        }
    };
    routes.into_par_iter().map(|(kind, route)| (kind.clone(), route_of(route))).collect()
}

fn rules_matching(line: &str, routes: &HashMap<String, Route>) -> Vec<String> {
    let event: Value = serde_json::from_str(line).expect("an event is not JSON");
    let route = &routes[&format!("{} {}", event["Channel"].as_str().unwrap_or(""), event["EventID"])];
    let results = route.engine.evaluate_pruned(&JsonEvent::borrow(&event), &route.source);
    results.into_iter().filter_map(|result| result.header.rule_id).filter(|id| route.ids.contains(id)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().collect();
    let [_, plan, events, engines, prefilter] = &args[..] else {
        return Err("usage: rsigma-peer ROUTES EVENTS one|split plain|cross-rule|bloom".into());
    };
    let routes = routes_of(&serde_json::from_slice(&std::fs::read(plan)?)?, engines == "one", prefilter);

    let mut lines = BufReader::with_capacity(1 << 20, std::fs::File::open(events)?).lines();
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut number = 0;
    loop {
        let part = lines.by_ref().take(LINES_AT_ONCE).collect::<Result<Vec<_>, _>>()?;
        if part.is_empty() {
            return Ok(out.flush()?);
        }
        let matches: Vec<_> = part.par_iter().map(|line| rules_matching(line, &routes)).collect();
        for rules in matches {
            number += 1;
            for rule in rules {
                writeln!(out, "{rule} {number}")?;
            }
        }
    }
}
