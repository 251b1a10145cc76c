//! Runs rsigma-eval on every core, for measure_sigma.py, and prints "RULE LINE" for each match.
//!
//!     rsigma-peer ROUTES EVENTS plain|cross-rule|bloom
//!
//! ROUTES is JSON: for each "Channel EventID", the files of the rules whose log source covers it.
//! Each gets an engine of its own, so that no event meets a rule for another log source.

use rayon::prelude::*;
use rsigma_eval::{event::JsonEvent, Engine};
use serde_json::Value;
use std::collections::HashMap;
use std::error::Error;
use std::io::{BufRead, BufReader, BufWriter, Write};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const LINES_AT_ONCE: usize = 16_384;

fn engine_of(files: &[String], prefilter: &str) -> Engine {
    let mut rules = Vec::new();
    for file in files {
        let text = std::fs::read_to_string(file).expect("a rule cannot be read");
        match rsigma_parser::parse_sigma_yaml(&text) {
            Ok(collection) => rules.extend(collection.rules),
            Err(error) => eprintln!("{file}: {error}"),
        }
    }
    let mut engine = Engine::new();
    engine.set_cross_rule_ac(prefilter == "cross-rule");
    engine.set_bloom_prefilter(prefilter == "bloom");
    for (index, error) in engine.add_rules(&rules) {
        eprintln!("{}: {error}", rules[index].title);
    }
    engine
}

fn rules_matching(line: &str, engines: &HashMap<String, Engine>) -> Vec<String> {
    let event: Value = serde_json::from_str(line).expect("an event is not JSON");
    let route = format!("{} {}", event["Channel"].as_str().unwrap_or(""), event["EventID"]);
    let results = engines.get(&route).map(|engine| engine.evaluate(&JsonEvent::borrow(&event)));
    results.into_iter().flatten().filter_map(|result| result.header.rule_id).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().collect();
    let [_, routes, events, prefilter] = &args[..] else {
        return Err("usage: rsigma-peer ROUTES EVENTS plain|cross-rule|bloom".into());
    };
    let routes: HashMap<String, Vec<String>> = serde_json::from_slice(&std::fs::read(routes)?)?;
    let engines: HashMap<String, Engine> =
        routes.into_par_iter().map(|(route, files)| (route, engine_of(&files, prefilter))).collect();

    let mut lines = BufReader::with_capacity(1 << 20, std::fs::File::open(events)?).lines();
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut number = 0;
    loop {
        let part = lines.by_ref().take(LINES_AT_ONCE).collect::<Result<Vec<_>, _>>()?;
        if part.is_empty() {
            return Ok(out.flush()?);
        }
        let matches: Vec<_> = part.par_iter().map(|line| rules_matching(line, &engines)).collect();
        for rules in matches {
            number += 1;
            for rule in rules {
                writeln!(out, "{rule} {number}")?;
            }
        }
    }
}
