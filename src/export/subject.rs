//! What an export shows: one preset, a pair, or a sheet of many.

use crate::preset::{Address, Hold, Preset};
use crate::sim::Scene;

#[derive(Clone, Debug)]
pub enum Subject {
    One(Scene),
    /// A beside B under their labels, each at its display's full size.
    Pair([(String, Scene); 2]),
    /// The same with any number, in rows and with no letters. It must not be empty.
    Sheet(Vec<(String, Scene)>),
}

impl Subject {
    /// Labels the sides by the params that differ if that is all, and if they are few; otherwise by `names`.
    /// B is drawn on the display of A, whatever its own.
    pub fn pair(names: [String; 2], [a, b]: [Scene; 2]) -> Self {
        let [a_label, b_label] = labels(names, [&a.preset, &b.preset]);
        let b = Scene { display: a.display, ..b };
        Self::Pair([(a_label, a), (b_label, b)])
    }

    /// They all have one drive and one display.
    pub fn scenes(&self) -> Vec<&Scene> {
        match self {
            Self::One(scene) => vec![scene],
            _ => self.captioned().iter().map(|(_, scene)| scene).collect(),
        }
    }

    pub fn captioned(&self) -> &[(String, Scene)] {
        match self {
            Self::One(_) => &[],
            Self::Pair(sides) => sides,
            Self::Sheet(tiles) => tiles,
        }
    }

    pub fn captions_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let captioned: &mut [_] = match self {
            Self::One(_) => &mut [],
            Self::Pair(sides) => sides,
            Self::Sheet(tiles) => tiles,
        };
        captioned.iter_mut().map(|(caption, _)| caption)
    }
}

/// What differs, if that is only a few params. Otherwise the `names`.
fn labels(names: [String; 2], [a, b]: [&Preset; 2]) -> [String; 2] {
    let params = a.differing_params(b);
    if !(1..=3).contains(&params.len()) || (Preset { bindings: b.bindings.clone(), ..a.clone() }) != *b {
        return names;
    }
    let facts = |preset: &Preset, param: Address| {
        let (key, (smoothing, hold)) = (param.key(), preset.timing(param));
        let hold = match hold {
            None => "not held".to_owned(),
            Some(Hold::Beat) => "held for a hit".to_owned(),
            Some(Hold::Bar) => "held for a bar".to_owned(),
            Some(Hold::Seconds(seconds)) => format!("held for {seconds} s"),
        };
        let written = preset.expr(param).map_or(format!("{key} not set"), |expr| format!("{key} = {}", expr.text()));
        [
            format!("{key} = {}", preset.show(param)),
            format!("{key} attack {} s, release {} s", smoothing.attack, smoothing.release),
            format!("{key} {hold}"),
            written,
        ]
    };
    let mut labels = [Vec::new(), Vec::new()];
    for param in params {
        let differing = facts(a, param).into_iter().zip(facts(b, param)).enumerate().filter(|(_, (a, b))| a != b);
        // The last, the spelling, is worth saying only if nothing else differs.
        for (_, (_, (a, b))) in differing.enumerate().filter(|(found, (index, _))| *index < 3 || *found == 0) {
            labels[0].push(a);
            labels[1].push(b);
        }
    }
    labels.map(|facts| facts.join(", "))
}
