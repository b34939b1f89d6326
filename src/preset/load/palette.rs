//! `[palette]` and `[palette_b]`.

use glam::Vec3;
use strum::VariantNames;

use super::{Node, Reader};
use crate::preset::{Gradient, NamedGradient, Slot, Stop};

pub fn gradient(reader: &mut Reader<'_>, root: &Node<'_>, slot: Slot) -> Option<Gradient> {
    let table = reader.table(root, slot.key())?;
    match (table.get("name"), table.get("stops")) {
        (Some(_), None) => reader.word(&table, "name", NamedGradient::VARIANTS)?.parse().ok().map(Gradient::Named),
        (None, Some(list)) => stops(reader, &list).map(Gradient::Stops),
        _ => {
            reader.refuse(table.key_span(), format!("[{}] needs exactly one of `name` and `stops`.", table.key));
            None
        }
    }
}

fn stops(reader: &mut Reader<'_>, list: &Node<'_>) -> Option<Vec<Stop>> {
    let items = reader.expect(list, list.items().filter(|items| items.len() >= 2), "a list of two or more stops")?;
    let mut stops: Vec<Stop> = Vec::new();
    for item in &items {
        let (at, color) = match item.items().as_deref() {
            // The engine also takes a stop as a pair.
            Some([at, color]) => (Some(at.clone()), Some(color.clone())),
            _ => (reader.required(item, "at"), reader.required(item, "color")),
        };
        let srgb = color.and_then(|color| {
            reader.expect(&color, srgb(&color), "six hex digits, as in \"#ffaa00\", or three numbers")
        });
        let Some(node) = at else { continue };
        let at = reader.expect(&node, node.as_number().filter(|at| (0.0..=1.0).contains(at)), "a number from 0 to 1");
        let (Some(at), Some(srgb)) = (at, srgb) else { continue };
        if let Some(previous) = stops.last().filter(|previous| previous.at > at) {
            reader.refuse(node.span(), format!("Stops must be in order, and {at} comes after {}.", previous.at));
        }
        stops.push(Stop { at, srgb });
    }
    Some(stops)
}

fn srgb(node: &Node<'_>) -> Option<Vec3> {
    if let Some(text) = node.value().as_str() {
        let digits = Some(text.trim_prefix('#')).filter(|hex| hex.len() == 6 && !hex.starts_with('+'))?;
        let [_, bytes @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        return Some(crate::preset::srgb_from_bytes(bytes));
    }
    let channels: Vec<f32> = node.items()?.iter().map(Node::as_number).collect::<Option<_>>()?;
    let color = Vec3::from(<[f32; 3]>::try_from(channels).ok()?);
    color.is_finite().then(|| color.clamp(Vec3::ZERO, Vec3::ONE))
}
