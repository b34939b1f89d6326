//! `[params]`, `[smoothing]`, `[hold]` and `[latch]`.

use std::collections::{BTreeMap, HashMap};

use super::ProblemKind::{self, EngineWarning, UnknownParam, UnknownSmoothing};
use super::{EMITTER, Node, Reader, Verdict};
use crate::expr::{Expr, MAX_LATCHES, Variable, is_builtin, is_name};
use crate::preset::table::{HOLD, PARAMS, SMOOTHING};
use crate::preset::{Address, Binding, Edit, Emitter, Hold, Latch, Param, Sharing, Smoothing};

/// The bindings in the tables of `emitter`, whose place is taken by `system`.
pub fn scene(
    reader: &mut Reader<'_>,
    scene: &Node<'_>,
    system: Option<&str>,
    emitter: Emitter,
) -> BTreeMap<Address, Binding> {
    let is_layer = emitter == Emitter::Layer;
    let is_shared = |param: Param| param.spec().sharing == Sharing::Shared;
    let mut entries = |table| reader.table(scene, table).map_or_default(|table| table.entries().collect::<Vec<_>>());
    let (params, smoothings, holds) = (entries(PARAMS), entries(SMOOTHING), entries(HOLD));
    let path =
        |table, key: &str| emitter.table_path(table).into_iter().chain([key]).map(str::to_owned).collect::<Vec<_>>();
    let is_unknown =
        |key| system == Some(EMITTER) && Param::from_key(key).is_none_or(|param| is_layer && is_shared(param));
    let is_mix = |key: &str| is_layer && key == "mix";
    let is_bound = |key| {
        scene.get(PARAMS).is_some_and(|params| params.get(key).is_some()) || is_mix(key) && scene.get(key).is_some()
    };
    let note_unknown = |reader: &mut Reader<'_>, kind: ProblemKind, node: &Node<'_>, tables: &[&'static str]| {
        // Nobody reads that many suggestions, and each takes a search.
        let near = (reader.problems.len() < 100)
            .then(|| Param::nearest(node.key))
            .flatten()
            .map(Param::key)
            .filter(|near| *near != node.key);
        let hint = match near {
            Some(near) if near.eq_ignore_ascii_case(node.key) => format!(" Names are case-sensitive: write `{near}`."),
            Some(near) => format!(" Did you mean `{near}`?"),
            None => String::new(),
        };
        let (message, near) = match node.key {
            key if is_mix(key) => ("`mix` does nothing here. It belongs straight under [layer].".to_owned(), None),
            key if Param::from_key(key).is_some_and(is_shared) => (
                format!("`{key}` does nothing here. Both emitters share it, so it belongs in the top-level tables."),
                None,
            ),
            key => (format!("`{key}` is not a param of an emitter, so it does nothing.{hint}"), near),
        };
        let problem = reader.note(kind, node.key_span(), message);
        if let Some(near) = near {
            let rename = |table: &&'static str| Edit::Rename { path: path(table, node.key), to: near.to_owned() };
            problem.remedy(format!("Rename to {near}"), tables.iter().map(rename).collect());
        }
    };

    // Every scene shares the stage params, except in a layer. We do not know the other scenes' own.
    let is_of_stages = |node: &Node<'_>| !is_layer && Param::from_key(node.key).is_some_and(is_shared);
    if let Some(other) = system.filter(|system| *system != EMITTER && !params.iter().all(is_of_stages)) {
        reader.doubt(format!("the params of the `{other}` scene"), Verdict::Warning);
    }

    let mut bound: HashMap<&str, Binding> = HashMap::new();
    if let Some(expr) = scene.get("mix").filter(|_| is_layer).and_then(|mix| reader.expression(&mix)) {
        bound.insert("mix", Binding { expr, hold: None, smoothing: Smoothing::default() });
    }
    for node in &params {
        if is_unknown(node.key) {
            note_unknown(reader, UnknownParam, node, &[PARAMS, SMOOTHING, HOLD]);
        }
        let Some(expr) = reader.expression(node) else { continue };
        if let Some(variable) = Variable::PER_VERTEX.into_iter().find(|variable| expr.mentions(*variable)) {
            reader.note(
                EngineWarning,
                node.span(),
                format!("`{}` belongs to other scenes and is always 0 here.", variable.name()),
            );
        }
        // Among the params, it is a stranger that must not take the real one's place.
        if !is_mix(node.key) {
            bound.insert(node.key, Binding { expr, hold: None, smoothing: Smoothing::default() });
        }
    }
    for node in &smoothings {
        if is_unknown(node.key) && !is_bound(node.key) && !is_mix(node.key) {
            note_unknown(reader, UnknownSmoothing, node, &[SMOOTHING]);
        }
        let (Some(smoothing), Some(binding)) = (smoothing(reader, node), bound.get_mut(node.key)) else { continue };
        if binding.expr.mentions(Variable::Index) {
            reader
                .note(
                    EngineWarning,
                    node.key_span(),
                    format!("`{}` mentions `index`, so it is not smoothed.", node.key),
                )
                .remedy("Remove the smoothing", vec![Edit::Remove(path(SMOOTHING, node.key))]);
        } else {
            binding.smoothing = smoothing;
        }
    }
    for node in &holds {
        let hold = reader.expect(node, hold(node), "\"beat\", \"bar\" or a number of seconds above 0");
        match bound.get_mut(node.key) {
            Some(binding) if binding.expr.mentions(Variable::Index) => {
                reader.refuse(node.key_span(), format!("`{}` mentions `index`, so it cannot be held.", node.key));
            }
            Some(binding) => binding.hold = hold,
            None if is_bound(node.key) => {}
            None => reader
                .note(
                    EngineWarning,
                    node.key_span(),
                    format!("`{}` is held, but is not in [{}].", node.key, emitter.table_path(PARAMS).join(".")),
                )
                .remedy("Remove the hold", vec![Edit::Remove(path(HOLD, node.key))]),
        }
    }
    let address = |key| {
        let param = Param::from_key(key).or(is_mix(key).then_some(Param::Mix));
        param.map(|param| param.of(emitter)).filter(|address| address.written_with() == emitter)
    };
    bound.into_iter().filter_map(|(key, binding)| Some((address(key)?, binding))).collect()
}

fn smoothing(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<Smoothing> {
    if !node.value().is_table() {
        return reader.seconds(node).map(|seconds| Smoothing { attack: seconds, release: seconds });
    }
    const KEYS: [&str; 2] = ["attack", "release"];
    reader.only_keys(node, &KEYS);
    let [attack, release] = KEYS.map(|key| reader.required(node, key).and_then(|time| reader.seconds(&time)));
    Some(Smoothing { attack: attack?, release: release? })
}

fn hold(node: &Node<'_>) -> Option<Hold> {
    let seconds = match node.value().as_str() {
        Some("beat") => return Some(Hold::Beat),
        Some("bar") => return Some(Hold::Bar),
        Some(quoted) => quoted.parse().ok()?,
        None => node.as_number()?,
    };
    (seconds.is_finite() && seconds > 0.0).then_some(Hold::Seconds(seconds))
}

/// Reads the latches, then makes their names known to the expressions read afterwards.
pub fn latches(reader: &mut Reader<'_>, root: &Node<'_>) -> Vec<Latch> {
    let Some(table) = reader.table(root, "latch") else { return Vec::new() };
    if let Some(extra) = table.entries().nth(MAX_LATCHES) {
        reader.refuse(extra.key_span(), format!("A preset can have at most {MAX_LATCHES} latches."));
    }
    let latches = table.entries().filter_map(|node| latch(reader, &node)).collect();
    // A few too many are still known, so that the one error is not followed by false ones.
    reader.latches = table.entries().take(8 * MAX_LATCHES).map(|node| node.key.to_owned()).collect();
    latches
}

fn latch(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<Latch> {
    let name = node.key;
    if !is_name(name) {
        reader.refuse(node.key_span(), super::LATCH_NAME_RULE);
    } else if is_builtin(name) {
        reader.refuse(
            node.key_span(),
            format!("`{name}` already means something in expressions, so no latch can take it."),
        );
    }
    reader.expect(node, node.value().as_table(), "a table with `arm` and `fire`")?;
    reader.only_keys(node, &["arm", "fire", "hold"]);
    let [arm, fire]: [Option<Expr>; 2] =
        ["arm", "fire"].map(|key| reader.required(node, key).and_then(|text| reader.expression(&text)));
    let hold_secs = node.get("hold").map_or(Some(0.0), |hold| reader.seconds(&hold));
    Some(Latch { name: name.to_owned(), arm: arm?, fire: fire?, hold_secs: hold_secs? })
}

pub fn warn_of_unused_latches(reader: &mut Reader<'_>, root: &Node<'_>) {
    // An expression that failed to parse may well have mentioned it.
    if reader.problems.iter().any(super::Problem::stops_loading) {
        return;
    }
    for (node, mentioned) in root.get("latch").iter().flat_map(Node::entries).zip(reader.mentioned) {
        if !mentioned {
            reader
                .note(EngineWarning, node.key_span(), format!("No expression uses the latch `{}`.", node.key))
                .remedy("Remove the latch", vec![Edit::Remove(vec!["latch".to_owned(), node.key.to_owned()])]);
        }
    }
}
