//! Params and tables written where the engine drops them without a word.

use super::ProblemKind::Misplaced;
use super::{Node, Reader};
use crate::preset::table::{HOLD, LAYER, PARAMS, SMOOTHING};
use crate::preset::{Edit, Emitter, Param};

/// Top-level names that are lost if their case is wrong.
pub const HEADINGS: [&str; 12] = [
    PARAMS,
    SMOOTHING,
    HOLD,
    "latch",
    "palette",
    "palette_b",
    "name",
    "generator",
    "feedback",
    LAYER,
    "source",
    "studio",
];
/// Tables under which a line added at the end of a file may land, with no error.
const LENIENT_TABLES: [&str; 6] = ["palette", "palette_b", "generator", "feedback", "occupancy", "studio"];

pub fn find(reader: &mut Reader<'_>, root: &Node<'_>) {
    for node in root.entries().filter(|node| !HEADINGS.contains(&node.key) || LENIENT_TABLES.contains(&node.key)) {
        let is_params =
            node.value().is_table() && [PARAMS, "param", "parameters"].contains(&node.key.to_lowercase().as_str());
        let meant =
            HEADINGS.into_iter().find(|name| name.eq_ignore_ascii_case(node.key)).or(is_params.then_some(PARAMS));
        match meant.filter(|meant| root.get(meant).is_none()) {
            Some(meant) => reader
                .note(
                    Misplaced,
                    node.key_span(),
                    format!("`{}` is ignored, with all that it holds: the name must be exactly `{meant}`.", node.key),
                )
                .remedy(
                    format!("Rename to {meant}"),
                    vec![Edit::Rename { path: vec![node.key.to_owned()], to: meant.to_owned() }],
                ),
            None if is_params || LENIENT_TABLES.contains(&node.key) => {
                node.entries().for_each(|entry| stray_param(reader, root, Some(node.key), &entry));
            }
            None => stray_param(reader, root, None, &node),
        }
    }
}

fn stray_param(reader: &mut Reader<'_>, root: &Node<'_>, table: Option<&str>, node: &Node<'_>) {
    let Some(param) = Param::from_key(&node.key.to_lowercase()).filter(|_| !node.value().is_table()) else { return };
    let place = table.map_or("outside [params]".to_owned(), |table| format!("under [{table}], not [params]"));
    let expression = node.value().as_str().map(str::to_owned).or(node.as_number().map(crate::expr::number::write));
    let problem =
        reader.note(Misplaced, node.key_span(), format!("`{}` is {place}, so Ritmolux drops it in silence.", node.key));
    let remove = Edit::Remove(table.into_iter().chain([node.key]).map(str::to_owned).collect());
    if root.get(PARAMS).is_some_and(|params| params.get(param.key()).is_some()) {
        problem.remedy("Remove it; [params] has its own", vec![remove]);
    } else if let Some(expression) = expression {
        problem.remedy("Move it into [params]", vec![remove, Edit::Expression(param.of(Emitter::Main), expression)]);
    }
}
