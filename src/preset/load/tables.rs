//! The smaller tables: the engine's, then the two that only the studio reads.

use serde::Deserialize;

use super::ProblemKind::{BadSource, EngineWarning, Misplaced, OverLimit};
use super::{Node, Reader, Verdict, bindings};
use crate::expr::{Salt, nearest};
use crate::preset::table::{LAYER, PARAMS};
use crate::preset::{Choice, Edit, Emitter, Join, Preset};
use crate::shape::{MAX_POINTS, SourceTable};

/// Other scenes own these names, so they must be tables even here.
const OTHER_SCENES: [&str; 11] =
    ["curve", "particles", "path", "spectrum", "mesh", "milk", "field", "cellular", "plexus", "waterfall", "voxel"];

pub fn read(reader: &mut Reader<'_>, root: &Node<'_>, system: Option<&str>, preset: &mut Preset) {
    preset.salt = Salt::from_seed(scene_tables(reader, root, system).unwrap_or(0));
    if let Some(feedback) = reader.table(root, "feedback") {
        [Choice::Warp, Choice::TrailBlend].into_iter().for_each(|choice| _ = choose(reader, &feedback, choice, preset));
    }
    if let Some(layer) = reader.table(root, LAYER) {
        read_layer(reader, &layer, preset);
    }
    if let Some(exempt) = reader.table(root, "occupancy").and_then(|table| table.get("exempt")) {
        for (index, item) in
            reader.expect(&exempt, exempt.items(), "a list of param names").into_iter().flatten().enumerate()
        {
            let is_unbound = |name: &&str| root.get(PARAMS).is_none_or(|params| params.get(name).is_none());
            let name = reader.string(&item);
            preset.exempt.extend(name.map(str::to_owned));
            if let Some(name) = name.filter(is_unbound) {
                let path = vec!["occupancy".to_owned(), "exempt".to_owned(), index.to_string()];
                reader
                    .note(EngineWarning, item.span(), format!("`{name}` is exempt, but is not in [params]."))
                    .remedy("Remove it from the list", vec![Edit::Remove(path)]);
            }
        }
    }
}

/// Checks the tables that give scenes their structure, and returns the seed.
fn scene_tables(reader: &mut Reader<'_>, scene: &Node<'_>, system: Option<&str>) -> Option<u64> {
    for name in OTHER_SCENES.into_iter().chain(["generator"]) {
        let Some(table) = reader.table(scene, name) else { continue };
        if let Some(family) =
            ["curve", "particles"].contains(&name).then(|| reader.required(&table, "family")).flatten()
        {
            reader.string(&family);
        }
        if table.entries().any(|entry| (name, entry.key) != ("generator", "seed")) {
            reader.doubt(format!("the keys of [{name}], which belong to another scene"), Verdict::Error);
        }
    }
    if let Some(system @ ("lsystem" | "star_pattern")) = system {
        if scene.get("generator").is_none() {
            let span = scene.get("system").map_or(scene.key_span(), |system| system.span());
            reader.refuse(span, format!("The `{system}` scene needs a [generator] table."));
        }
        reader.doubt(format!("the [generator] of the `{system}` scene"), Verdict::Error);
    }
    if let Some(table) = reader.table(scene, "per_vertex").filter(|table| table.entries().next().is_some()) {
        table.entries().for_each(|entry| drop(reader.expression(&entry)));
        if system == Some("warp_mesh") {
            reader.doubt("the names in [per_vertex]".to_owned(), Verdict::Warning);
        } else {
            reader.note(EngineWarning, table.key_span(), "[per_vertex] does nothing in this scene.");
        }
    }
    // The engine's own offline renders also take "random" as 0.
    let seed = scene.get("generator")?.get("seed").filter(|seed| seed.value().as_str() != Some("random"))?;
    let value = seed.as_integer().and_then(|value| u64::try_from(value).ok());
    reader.expect(&seed, value, "a whole number, 0 or more and without quotes, or \"random\"")
}

/// Returns whether it is written.
fn choose(reader: &mut Reader<'_>, table: &Node<'_>, choice: Choice, preset: &mut Preset) -> bool {
    reader.word(table, choice.path()[1], choice.words()).inspect(|word| preset.routing.choose(choice, word)).is_some()
}

fn read_layer(reader: &mut Reader<'_>, layer: &Node<'_>, preset: &mut Preset) {
    let system = super::system(reader, layer);
    preset.layer_system = system;
    choose(reader, layer, Choice::Join, preset);
    if choose(reader, layer, Choice::Blend, preset) && preset.routing.join != Join::Over {
        reader.note(EngineWarning, layer.key_span(), "The layer's `blend` does nothing without `join = \"over\"`.");
    }
    let mut bindings = bindings::scene(reader, layer, system, Emitter::Layer);
    if system == Some(super::EMITTER) {
        preset.bindings.append(&mut bindings);
    }
    scene_tables(reader, layer, system);
}

pub fn read_ours(reader: &mut Reader<'_>, root: &Node<'_>, preset: &mut Preset) {
    // Each key stands alone, and one that is malformed counts as absent.
    let studio = |key| root.get("studio").and_then(|studio| studio.get(key)).map(|node| node.deserializer());
    preset.allowed = studio("allow").and_then(|list| Vec::deserialize(list).ok()).unwrap_or_default();
    preset.modoki_id = studio("modoki_id").and_then(|id| String::deserialize(id).ok());

    if let Some(display) = root.get("studio").and_then(|studio| studio.get("display")) {
        match display.value().as_str().unwrap_or_default().parse() {
            Ok(size) => preset.display = Some(size),
            Err(cause) => {
                _ = reader.note(Misplaced, display.span(), format!("`display` does nothing: {cause}, in quotes."))
            }
        }
    }
    let Some(source) = root.get("source") else { return };
    match SourceTable::deserialize(source.deserializer()) {
        Ok(table) if table.point_count() > MAX_POINTS => {
            let span = source.get("points").map_or(source.key_span(), |points| points.key_span());
            reader.note(
                OverLimit,
                span,
                format!("The polyline has {} points, and the limit is {MAX_POINTS}.", table.point_count()),
            );
        }
        Ok(table) => preset.source = Some(table.resolve()),
        Err(error) => bad_source(reader, &source, &error),
    }
}

fn bad_source(reader: &mut Reader<'_>, source: &Node<'_>, error: &toml::de::Error) {
    let at = error.span().unwrap_or_default().start;
    let culprit = source.entries().find(|entry| (entry.key_span().start..entry.span().end).contains(&at));
    let node = culprit.as_ref().unwrap_or(source);
    let cause = if error.message().starts_with("unknown field") {
        let hint = nearest(node.key, SourceTable::keys()).map(|near| format!(" (did you mean `{near}`?)"));
        format!("shapes have no such key{}", hint.unwrap_or_default())
    } else {
        error.message().to_owned()
    };
    reader.note(
        BadSource,
        node.key_span(),
        format!("`{}`: {cause}. The plain line is drawn in place of the shape.", node.key),
    );
}
